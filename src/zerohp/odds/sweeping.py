"""A sweep of the blow's damage as one question, so that all its points share the work."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Unpack

from zerohp.engine import Blow, Call
from zerohp.formula import Formula, TooLarge
from zerohp.formula.syntax import Name
from zerohp.odds.cohort import Cohort
from zerohp.odds.course import PLACE, Leg, Probe
from zerohp.odds.exact import Chances
from zerohp.odds.formulas import Odds
from zerohp.odds.inquiry import Asking, Inquiry, in_order
from zerohp.odds.work import Noticed
from zerohp.rules import Ruleset
from zerohp.rules import steps as s
from zerohp.rules.basics import BLOW

_DAMAGE = Formula(PLACE, Name(PLACE))


class DamageSweep(Inquiry):
    """Everyone starts once for each damage, and carries it as a mark. Later moves set the mark aside."""

    def __init__(self, cohort: Cohort, places: Sequence[int], noticed: Noticed, **asking: Unpack[Asking]) -> None:
        super().__init__(cohort, noticed, **asking)
        self.places = places

    def legs(self, blow: Blow, later: Iterable[str] = ()) -> list[Leg]:
        legs = super().legs(blow, later)
        at, first = next((at, leg) for at, leg in enumerate(legs) if isinstance(leg, Call) and "most" in leg.given)
        legs[at] = Call(_swept_blow(self.rules), first.given)
        return legs

    def odds_at_each(self, formulas: Sequence[str], later: Sequence[str] = ()) -> list[Odds]:
        """Exact odds for each place, or else `TooLarge`."""
        probes = self.probes(formulas, PLACE)
        found = self.exactly_at(probes, later)
        if found is None:
            raise TooLarge("The sweep has too many outcomes to weigh at once.")
        apart: dict[int, dict[Probe, Chances]] = {place: {probe: {} for probe in probes} for place in self.places}
        for probe, chances in found.items():
            for (value, place), chance in chances.items():
                apart[place][probe][value] = chance
        notes = self.notes(None)
        return [
            Odds({text: in_order(own[probe]) for text, probe in zip(formulas, probes, strict=True)}, 0, notes=notes)
            for own in apart.values()
        ]


@lru_cache(maxsize=32)
def _swept_blow(rules: Ruleset) -> s.Block:
    return s.Block(s.Let("damage", _DAMAGE), s.Let("most", _DAMAGE), *rules.routines[BLOW].steps)
