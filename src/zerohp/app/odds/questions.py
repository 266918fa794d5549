"""Setting up a blow, a sweep, a comparison, a career or a tuning from what was typed."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from zerohp import odds
from zerohp.app.doubts import doubted, with_deaths_unread
from zerohp.app.odds.answers import OddsAnswer
from zerohp.errors import ZerohpError
from zerohp.odds import Asking, Cohort, Progress, Someone
from zerohp.odds.comparing import listed, swept
from zerohp.odds.work import Pulse
from zerohp.rules import Ruleset, Sources, from_sources

if TYPE_CHECKING:
    from zerohp.campaign import Party
    from zerohp.odds.tuning import Tuning

Pairs = tuple[tuple[str, str], ...]

_CURVES = ("dead_tended", "dead_at_once", "dead_untended", "maimed")
_HASTY: Asking = {"patience": 0.01, "fewest": 20, "sample": None}
_FALLS_IN_HASTE = 5


class OddsQuestion(Struct, frozen=True):
    rulesets: tuple[Sources, ...] = ()
    values: Pairs = ()
    """As typed: `1..20` sweeps, `long,short` compares, and `3d6` is everyone that those dice can make."""
    then: tuple[str, ...] = ()
    of: tuple[str, ...] = ()
    """Formulas to weigh in place of the usual figures."""
    given: str = ""
    why: str = ""
    """A figure's key, or a formula, to be shared out among the rows."""
    falls: int | None = None
    """The length of a career."""
    party: "Party | None" = None
    who: str = ""
    """One of the party to start from, as they are now, under the campaign's rules."""
    side_by_side: bool = False
    """Whether to answer with a comparison even if there is only one thing in it."""
    dice: str = ""
    sample: int | None = None
    seed: int = 0
    patience: float = 1.0
    hasty: bool = False

    def first_look(self) -> "OddsQuestion":
        """The start of this question, and a rough answer to it, to show while the whole is worked out."""
        values = tuple((name, _first_of(name, text)) for name, text in self.values)
        falls = self.falls and min(self.falls, _FALLS_IN_HASTE)
        return replace(self, rulesets=self.rulesets[:1], values=values, of=self.of[:1], why="", falls=falls, hasty=True)

    def run(self, progress: Progress | None = None, pulse: Pulse | None = None) -> OddsAnswer:
        asking: Asking = {"dice": self.dice, "given": self.given, "sample": self.sample, "seed": self.seed}
        asking |= {"patience": self.patience, "progress": progress, "pulse": pulse}
        if self.hasty:
            asking |= _HASTY
        several = self.side_by_side or len(self.rulesets) > 1 or odds.varies(dict(self.values))
        if self.why and (several or self.falls is not None):
            raise ZerohpError("The rows' shares are for one blow. Give each value a single number.", field="why")
        if self.falls is not None:
            return self._career(self.falls, asking)
        return self._compared(asking) if several else self._one_blow(asking)

    @property
    def _rules(self) -> list[Ruleset]:
        loaded = [self.party.rules] if self.party else map(from_sources, self.rulesets)
        return list(map(with_deaths_unread, loaded))

    @property
    def _someone(self) -> Someone | None:
        if not (party := self.party):
            return None
        return Someone(party.member(self.who).name, lambda values: doubted(party.blow(self.who, self.then, values)))

    def _characters(self) -> Cohort:
        if someone := self._someone:
            return Cohort(self._rules[0], dict(self.values), someone.blow)
        return odds.new_characters(self._rules[0], dict(self.values), self.then)

    def _one_blow(self, asking: Asking) -> OddsAnswer:
        cohort, someone = self._characters(), self._someone
        who = someone.name if someone else ""
        drivers = odds.drivers(cohort, self.why, **asking) if self.why else None
        if self.of:
            weighed = odds.weigh(cohort, self.of, **asking)
            return OddsAnswer(odds.laid_out(weighed, cohort, who), odds=weighed, drivers=drivers)
        summary = odds.summarise(cohort, **asking)
        return OddsAnswer(odds.laid_out(summary, cohort, who), (), summary, None, drivers, summary.aftercare)

    def _compared(self, asking: Asking) -> OddsAnswer:
        values = dict(self.values)
        comparison = odds.compare(self._rules, values, then=self.then, of=self.of, someone=self._someone, **asking)
        return OddsAnswer(comparison, _CURVES if comparison.over and not self.of else ())

    def _career(self, falls: int, asking: Asking) -> OddsAnswer:
        cohort = self._characters()
        if not any(order.verb == "hit" for order in cohort.blow.orders):
            raise ZerohpError(f"Give the damage that fells {self.who} each time.", field="damage")
        career = odds.career(cohort, falls, with_losses=not self.hasty, **asking)
        return OddsAnswer(career, odds.FATES, aftercare=cohort.rules.aftercare)


class TuneQuestion(Struct, frozen=True):
    sources: Sources
    values: Pairs = ()
    targets: Pairs = ()
    """Each figure's key, with what it should be: `10%`, `1 in 10`."""
    table: str = ""
    by: str = ""
    then: tuple[str, ...] = ()

    def first_look(self) -> OddsQuestion:
        """Roughly how things stand before tuning."""
        return OddsQuestion((self.sources,), self.values, self.then).first_look()

    def run(self, progress: Progress | None = None, pulse: Pulse | None = None) -> "Tuning":
        from zerohp.odds.tuning import tune  # It edits YAML, which no other question needs.

        values, targets = dict(self.values), dict(self.targets)
        how: Asking = {"progress": progress, "pulse": pulse}
        return tune(
            self.sources,
            values,
            targets,
            table=self.table,
            by=self.by,
            then=self.then,
            marked=with_deaths_unread,
            **how,
        )


def _first_of(name: str, text: str) -> str:
    span = swept(name, text)
    return str(span[0] if span else listed(text)[0])
