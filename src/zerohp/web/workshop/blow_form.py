"""The form that the quick roll and the odds share: a ruleset, a character, a blow and the steps after it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from urllib.parse import urlencode

from starlette.requests import Request

from zerohp.engine import Blow, read_order, set_up
from zerohp.errors import ZerohpError
from zerohp.formula import Value, as_text
from zerohp.rules import ValueRule, from_sources
from zerohp.rules.steps import Roll
from zerohp.rules.values import OF_A_BLOW
from zerohp.web.workshop import shelf

MOST_STEPS = 50
_OWN_FIELDS = ("ruleset", "crits", "then", "later", "who", "seed", "answers", "go", "ask", "of", "dice", "key")
_NEVER_ASKED = ("dead", "retired", "crit", *_OWN_FIELDS)


class BlowForm:
    """What the address holds. It can always be shown: `check` raises whatever is wrong with it."""

    def __init__(self, request: Request, *, for_odds: bool = False) -> None:
        self.typed = {name: text.strip() for name, text in request.query_params.items() if text.strip()}
        self.typed.pop("key", None)
        self.party = shelf.party_of(request)
        self.cards = shelf.offered(self.party)
        self.people = [member.name for member in self.party.members] if self.party and for_odds else []
        self.who = ""
        first = next(card.id for card in self.cards if card.at_zero)
        self.id, self._error = self.typed.get("ruleset", first), None
        try:
            if for_odds and "who" in self.typed:
                self._start_from(self.typed["who"])
            self.sources = shelf.sources_of(self.id, self.party, self.typed.get("crits", ""))
        except ZerohpError as error:
            self.id, self._error = self.id if error.field == "crits" else first, error
            self.sources = shelf.sources_of(self.id, self.party)
        self.own = self.party if self.id == shelf.CAMPAIGN else None
        self.rules = self.own.rules if self.own else from_sources(self.sources)
        self.fields = {name: rule for name, rule in self.rules.values.items() if _is_asked(rule, for_odds)}
        self.values = {name: self.typed[name] for name in self.fields if name in self.typed}
        self.steps = [line.strip() for line in self.typed.get("then", "").splitlines() if line.strip()]

    def _start_from(self, name: str) -> None:
        if not self.party:
            raise ZerohpError("No campaign is open, so there is nobody to start from.")
        self.who = self.typed["who"] = self.party.member(name).name
        self.id = shelf.CAMPAIGN

    @property
    def given(self) -> dict[str, str]:
        """What was typed, over the campaign's options if these are its rules."""
        options = self.own.options if self.own else {}
        return {name: as_text(value) for name, value in options.items() if name in self.rules.values} | self.values

    def check(self) -> None:
        if self._error:
            raise self._error
        self.check_steps(self.steps)

    def check_steps(self, steps: Sequence[str], field: str = "then") -> None:
        blow = self.blow()
        with shelf.blamed_on(field):
            if len(steps) > MOST_STEPS:
                raise ZerohpError(f"There are too many steps: the limit here is {MOST_STEPS}.")
            for step in steps:
                blow.moves(read_order(step))

    def blow(self, steps: Iterable[str] = ()) -> Blow:
        if self.own and self.who:
            return self.own.blow(self.who, steps, self.values)
        return set_up(self.rules, self.given, steps)

    def defaults(self) -> Mapping[str, Value]:
        """What each field means when it is left empty."""
        if self.own and self.who:
            scene = self.own.scene(self.who)
            return {name: scene.value(name) for name in self.fields} | {"damage": "none"}
        options = self.own.options if self.own else {}
        defaults: dict[str, Value] = {}
        for values in ({}, self.values):
            with suppress(ZerohpError):
                defaults |= set_up(self.rules, values).defaults
        return defaults | options

    def groups(self) -> dict[str, list[ValueRule]]:
        """The few that are always in view, the scores, then the rest under headings."""
        luck = {step.luck for step in self.rules.all_steps if isinstance(step, Roll)}
        luck |= {f"spend_{name}" for name in luck}
        headings = {"score": "Scores", "character": "More of the character", "option": "Options"}
        groups: dict[str, list[ValueRule]] = {name: [] for name in ("", *headings.values(), "Helpers and choices")}
        for rule in self.fields.values():
            in_view = rule.of in OF_A_BLOW or rule.name in ("hp", *luck)
            groups["" if in_view else headings.get(rule.of, "Helpers and choices")].append(rule)
        return groups

    def address(self, path: str, **changes: str) -> str:
        pairs = {name: text for name, text in (self.typed | {"ruleset": self.id} | changes).items() if text}
        return f"{path}?{urlencode(pairs, safe=',*')}"


def _is_asked(rule: ValueRule, for_odds: bool) -> bool:
    """In a roll, Luck is spent once the total is seen. The odds must be told beforehand."""
    if rule.name.startswith("spend_") and not for_odds:
        return False
    plain = rule.of not in ("derived", "setting") and (rule.choices or rule.kind not in ("text", "character"))
    return bool(plain) and not (rule.hidden or rule.name in _NEVER_ASKED)
