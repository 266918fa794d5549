"""Everyone that a question is about: one character, or all whom dice such as `hp=1d8 con=3d6` can make."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache, partial
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from zerohp.engine import Blow, Call, Move, Sheet, dice_among, set_up
from zerohp.errors import ZerohpError, blamed_on
from zerohp.formula import Formula, Value, as_text, parse
from zerohp.formula.evaluate import fixed_dice
from zerohp.rules import Ruleset, ValueRule
from zerohp.rules import steps as s

MOST_CHARACTERS = 5_000

Maker = Callable[[Mapping[str, object]], Blow]
"""Sets up the blow for some values, none of them dice."""


class Batch(Struct):
    """Characters who take the very same blow and steps, each with the ways of rolling them."""

    blow: Blow
    sheets: list[tuple[Sheet, int]]


class Cohort:
    def __init__(self, rules: Ruleset, values: Mapping[str, object], make: Maker) -> None:
        self.rules, self._make = rules, make
        self._values = {rules.value(name).name: value for name, value in values.items()}
        self.rolled = dice_among(rules, self._values)
        self._ways: dict[str, dict[int, int]] = {}
        for name, dice in self.rolled.items():
            with blamed_on(name):
                self._ways[name] = _within_limits(rules.values[name], dice).ways()
        throws = (fixed_dice(throw) for dice in self.rolled.values() for throw in dice.throws)
        self.exploding = {dice for dice in throws if dice and dice.explodes}
        self._batches: dict[tuple[str, ...], list[Batch]] = {}
        self._extremes = [self._made(rolled) for rolled in self._extreme_rolls()]
        self.blow = self._extremes[0]
        """One of their blows."""

    @staticmethod
    def of(subject: "Blow | Cohort") -> "Cohort":
        return subject if isinstance(subject, Cohort) else Cohort(subject.rules, {}, lambda _: subject)

    @property
    def given(self) -> dict[str, str]:
        """The values as they were typed."""
        return self.blow.given | {name: as_text(value) for name, value in self._values.items()}

    @property
    def defaults(self) -> dict[str, Value]:
        """Each value that was not given and is the same for all of them."""
        shared = self.blow.defaults
        for other in self._extremes[1:]:
            shared = {name: value for name, value in shared.items() if other.defaults[name] == value}
        return shared

    @property
    def steps(self) -> list[str]:
        """What befalls them, in words."""
        steps = []
        for alike in zip(*(blow.orders for blow in self._extremes), strict=True):
            order, words = alike[0], {each.words for each in alike}
            values = {
                name: self.rolled[name].text if name in self.rolled else text for name, text in order.values.items()
            }
            default = f"for {self.rules.values['damage'].default.text}"
            steps.append(str(replace(order, words=default if len(words) > 1 else order.words, values=values)))
        return steps

    def batches(self, apart: Collection[str] = ()) -> list[Batch]:
        """The characters, but for the scores that `opening` rolls. Those in one batch agree in the values `apart`."""
        names = tuple(name for name in self.rolled if not self._rolled_late(name, apart))
        key = (*names, "", *(name for name in apart if name in names))
        if key not in self._batches:
            self._batches[key] = self._made_in_batches(names, apart)
        return self._batches[key]

    def opening(self, apart: Collection[str] = ()) -> list[Move]:
        """Scores are rolled as a first move, which drops those that the question cannot depend on."""
        rules = self.rules.values
        late = tuple(
            (name, _within_limits(rules[name], dice))
            for name, dice in self.rolled.items()
            if self._rolled_late(name, apart)
        )
        return [Call(_rolling(late))] if late else []

    def _rolled_late(self, name: str, apart: Collection[str]) -> bool:
        return name in self.rules.scores and name not in apart and name not in _read_in_setting_up(self.rules)

    def _made_in_batches(self, names: tuple[str, ...], apart: Collection[str]) -> list[Batch]:
        if not names:
            return [Batch(self.blow, [(self.blow.sheet, 1)])]
        if (count := prod(len(self._ways[name]) for name in names)) > MOST_CHARACTERS:
            raise ZerohpError(
                f"The dice for {', '.join(names)} make {count:,} different characters, and the limit is "
                f"{MOST_CHARACTERS:,}. Give a number for one of them.",
                field=names[-1],
                code="too_large",
            )
        batches: dict[object, Batch] = {}
        highest = {name: max(ways) for name, ways in self._ways.items()}
        for rolls in product(*(self._ways[name].items() for name in names)):
            rolled = {name: total for name, (total, _) in zip(names, rolls, strict=True)}
            blow = self._made(highest | rolled)
            # A plan leaves out what rests on a value that its one sheet lacks, and a default may follow from a roll.
            lacking = frozenset(name for name, value in blow.sheet.values.items() if not value)
            alike = (*map(str, blow.orders), *blow.standing.items(), *map(rolled.get, apart), lacking)
            batches.setdefault(alike, Batch(blow, [])).sheets.append((blow.sheet, prod(ways for _, ways in rolls)))
        return list(batches.values())

    def _extreme_rolls(self) -> Iterable[dict[str, int]]:
        """Each value at one end with the rest at the other. If the rules refuse anyone, they refuse one of these."""
        if not self.rolled:
            return [{}]
        low, high = ({name: end(ways) for name, ways in self._ways.items()} for end in (min, max))
        return [high, *(rest | {name: own[name]} for name in low for own, rest in ((low, high), (high, low)))]

    def _made(self, rolled: Mapping[str, int]) -> Blow:
        try:
            return self._make(self._values | dict(rolled))
        except ZerohpError as error:
            if (name := error.field or "") in rolled:
                error.args = (f"{name}={self.rolled[name].text} can come to {rolled[name]}. {error}",)
            raise


def first_blow(rules: Ruleset, values: Mapping[str, object], then: Iterable[str] = ()) -> Blow:
    """As `set_up`, but never with the ruleset's example steps, which would spoil 'dead at once'."""
    then = [then] if isinstance(then, str) else list(then)
    blow = set_up(rules, values, then)
    return blow if values or then else replace(blow, orders=blow.orders[:1])


def new_characters(rules: Ruleset, values: Mapping[str, object], then: Iterable[str] = ()) -> Cohort:
    """As `first_blow`, where any value may be dice."""
    return Cohort(rules, values, partial(first_blow, rules, then=[then] if isinstance(then, str) else list(then)))


def _within_limits(rule: ValueRule, dice: Formula) -> Formula:
    """As in play, a roll past a value's limits stops there."""
    return parse(f"min({rule.high}, max({rule.low}, {dice.text}))")


@lru_cache(maxsize=32)
def _read_in_setting_up(rules: Ruleset) -> set[str]:
    """The values that other values' defaults, or the lengths of actions, are worked out from."""
    formulas = [rule.default for rule in rules.values.values() if rule.of != "derived"]
    formulas += [action.takes.amount for action in rules.actions.values() if action.takes]
    read: set[str] = set()
    while formulas:
        names = formulas.pop().names - read
        read |= names
        formulas += [rules.values[name].default for name in names if name in rules.values]
    return read


@lru_cache(maxsize=64)
def _rolling(dice: tuple[tuple[str, Formula], ...]) -> s.Block:
    return s.Block(*(s.Set(name, formula) for name, formula in dice))
