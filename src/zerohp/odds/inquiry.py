"""Asking questions of one blow: exactly where that is affordable, and by sampling where it is not."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from zerohp.engine import Answer, Blow, Move, Order, read_order
from zerohp.engine.answers import left_over, split_dice
from zerohp.errors import ZerohpError, quoted
from zerohp.formula import TooLarge, Value
from zerohp.odds.assumptions import assumed_lines, values_assumed, values_in_vain
from zerohp.odds.cohort import Cohort
from zerohp.odds.course import Course, Leg, Only, Probe, Tally, each_row_once, with_rows
from zerohp.odds.exact import Chances, ExactWalk
from zerohp.odds.figures import Figure, chance_figure
from zerohp.odds.formulas import Odds
from zerohp.odds.formulas import read_formula as read_formula
from zerohp.odds.needs import Cells
from zerohp.odds.notes import Notes
from zerohp.odds.plan import Plan, Start
from zerohp.odds.sampling import Progress, Sampler
from zerohp.odds.unread import Unread, UnreadTally, unread_rows
from zerohp.odds.weigher import Weigher
from zerohp.odds.work import Budget, Noticed, Pulse

EXACT_STEPS = 800_000
"""The work that one exact answer may take; an inquiry has three times that."""
SAMPLING_STEPS = 1_200_000
SAMPLES = 20_000
FEWEST_SAMPLES = 100
MOST_SAMPLES = 10_000_000
MOST_FORMULAS = 50

_read_order = lru_cache(maxsize=256)(read_order)


class Asking(TypedDict, total=False):
    """How any question may be put."""

    dice: Iterable[Answer] | str
    """The first rolls."""
    given: str
    """A formula: only those for whom it holds after the blow and its steps are counted."""
    sample: int | None
    """That many samples, even if exact odds are in reach."""
    seed: int
    patience: float
    """Scales the work done before giving up, and then in sampling."""
    fewest: int
    """The samples taken even when patience has run out."""
    progress: Progress | None
    pulse: Pulse | None


class Weighing(Struct, frozen=True):
    """One thing to be weighed."""

    course: Course
    tally: Tally = each_row_once
    apart: Collection[str] = ()
    """The values of the starting sheet that the course is laid out from."""


class Inquiry:
    """The queries behind one answer, which share its patience."""

    places: Sequence[int] = ()
    """The points of a sweep."""

    def __init__(self, subject: Blow | Cohort, noticed: Noticed | None = None, **asking: Unpack[Asking]) -> None:
        self.cohort, self.asking = Cohort.of(subject), asking
        self.rules, self.noticed = self.cohort.rules, noticed or Noticed()
        self.dice, self.sample = split_dice(asking.get("dice", ())), asking.get("sample")
        if self.sample is not None and not 1 <= self.sample <= MOST_SAMPLES:
            raise ZerohpError(f"Ask for 1 to {MOST_SAMPLES:,} samples.", field="sample")
        self.given = asking.get("given", "").strip()
        self.only = [Only(read_formula(self.rules, self.given, "given"))] if self.given else []
        if any(only.formula.throws for only in self.only):
            raise ZerohpError(f"{quoted(self.given)} rolls dice. Ask about the sheet, as in hp <= 0.", field="given")
        self.patience = asking.get("patience", 1.0)
        self.unused_dice: tuple[Answer, ...] = ()
        self._given_share: Figure | None = None
        self.spent = 0
        """The steps of exact work so far."""
        self._exact_budget = 3 * EXACT_STEPS * self.patience
        self._sampling_budget = SAMPLING_STEPS * self.patience

    def legs(self, blow: Blow, later: Iterable[str] = ()) -> list[Leg]:
        """The blow and its steps, and then some more."""
        return [*moves_of(blow, blow.orders), *self.only, *moves_of(blow, later)]

    def exactly(self, queries: Sequence[Weighing], share: float = 0) -> list[list[Chances]]:
        """For each query, the chances at as many of its probes as are reached before it is too much work.

        `share` gives them a budget of their own, as a share of the usual one.
        """
        readings: list[list[Chances]] = [[] for _ in queries]
        if self.sample:
            return readings
        # One hard question must not leave the easy ones after it to be estimated.
        most = EXACT_STEPS * self.patience
        allowed = int(share * most if share else min(most, max(self._exact_budget, most / 25)))
        weigher = Weigher(self.rules, Budget(allowed, self.asking.get("pulse")), self.noticed)
        try:
            # They go abreast, so that all get as far as one another.
            for abreast in zip(*[self._walk(query, weigher) for query in queries], strict=True):
                for found, chances in zip(readings, abreast, strict=True):
                    found.append(chances)
            self._exact_budget -= allowed - weigher.budget.left
        except TooLarge:
            self._exact_budget = 0
        self.spent += allowed - weigher.budget.left
        return readings

    def sampled(self, query: Weighing, share: float = 1.0) -> tuple[list[Chances], int]:
        sampler = Sampler(self._starts(query), self.asking.get("seed", 0), self.noticed)
        wanted, fewest = self.sample or SAMPLES, self.asking.get("fewest", FEWEST_SAMPLES)
        budget = inf if self.sample else self._sampling_budget * share
        progress, pulse = self.asking.get("progress"), self.asking.get("pulse")
        self._sampling_budget /= 2
        while sampler.tried < wanted and (sampler.work < budget or sampler.tried < fewest):
            sampler.sample(wanted - sampler.tried)
            if progress:
                progress(sampler.tried, wanted)
            if pulse:
                pulse()
        self.unused_dice, samples = sampler.unused_dice, sampler.samples
        self.noticed.sampled = True
        if self.given:
            self._note_given(Fraction(samples, sampler.tried), sampler.tried)
        return [{value: Fraction(seen, samples) for value, seen in each.items()} for each in sampler.counts], samples

    def readings(self, query: Weighing, probes: int = 1) -> tuple[list[Chances], int]:
        """The chances at each probe, and the number of samples, which is 0 if they are exact."""
        (exact,) = self.exactly([query])
        return (exact, 0) if len(exact) == probes else self.sampled(query)

    def odds(self, formulas: Sequence[str], later: Sequence[str] = ()) -> Odds:
        probes, samples = self.probes(formulas), 0
        found = self.exactly_at(probes, later)
        if found is None:
            sampled, samples = self.sampled(self.query(probes, later))
            found = dict(zip(probes, sampled, strict=True))
        odds = {text: in_order(found[probe]) for text, probe in zip(formulas, probes, strict=True)}
        return Odds(odds, samples, notes=self.notes(self.unread(lambda blow: self.legs(blow, later))))

    def probes(self, formulas: Sequence[str], beside: str = "") -> list[Probe]:
        if len(formulas) > MOST_FORMULAS:
            raise ZerohpError(f"Ask about {MOST_FORMULAS} formulas at most.", field="of")
        return [Probe(read_formula(self.rules, text), beside) for text in formulas]

    def exactly_at(self, probes: list[Probe], later: Sequence[str]) -> dict[Probe, Chances] | None:
        """Formulas are mostly weighed alone, since together they would multiply one another's outcomes."""
        found: dict[Probe, Chances] = {}
        for alike in self._alike(probes, later):
            (exact,) = self.exactly([self.query(alike, later)])
            if len(exact) < len(alike):
                return None
            found |= zip(alike, exact, strict=True)
        return found

    def query(self, probes: Sequence[Probe], later: Sequence[str] = (), tally: Tally = each_row_once) -> Weighing:
        return Weighing(lambda blow: [*self.legs(blow, later), *probes], tally)

    def unread(self, course: Course, apart: Collection[str] = ()) -> Unread | None:
        """The unread rows that a course can reach. Their share is read at its first probe, or else at its end."""
        if not unread_rows(self.rules):
            return None
        tally = UnreadTally(self.rules)
        query = Weighing(lambda blow: [*course(blow), with_rows()], tally, apart)
        probes = sum(isinstance(leg, Probe) for leg in query.course(self.cohort.blow))
        readings, samples = self.readings(query, probes)
        if samples:
            tally.suppose_reached({key for start in self._starts(query) for key in start.plan.tables()})
        return tally.unread(readings[0])

    def notes(self, unread: Unread | None) -> Notes:
        """All but the values assumed."""
        exploding = tuple(sorted(self.noticed.exploding | self.cohort.exploding, key=str))
        return Notes(unread, self.noticed.long_run, exploding, self.given, self._given_share)

    def concluded(self, unread: Unread | None) -> tuple[dict[str, Value], tuple[str, ...], Notes]:
        """Once every query is answered: the values assumed, the warnings, and the notes."""
        assumed = values_assumed(self.cohort, self.noticed)
        warnings = (*self.dice_warnings(), *values_in_vain(self.cohort, self.noticed))
        return assumed, warnings, replace(self.notes(unread), assumed=assumed_lines(self.rules, assumed))

    def dice_warnings(self) -> list[str]:
        return [left_over(self.unused_dice)] if self.unused_dice else []

    def _walk(self, query: Weighing, weigher: Weigher) -> Iterator[Chances]:
        walks = [ExactWalk(start, weigher) for start in self._starts(query)]
        for chances, *others in zip(*[walk.readings() for walk in walks], strict=True):
            for other in others:
                for value, chance in other.items():
                    chances[value] = chances.get(value, 0) + chance
            if self.given:
                self._note_given(share := sum(chances.values(), Fraction()), 0)
                chances = {value: chance / share for value, chance in chances.items()}
            yield chances
        if self.dice:
            self.unused_dice = min((walk.unused_dice() for walk in walks if walk.anyone_left), key=len)

    def _starts(self, query: Weighing) -> list[Start]:
        # A score rolled as a first move would take one of the typed dice.
        apart = (*query.apart, *self.cohort.rolled) if self.dice else query.apart
        batches, opening = self.cohort.batches(apart), self.cohort.opening(apart)
        everyone = sum([ways for batch in batches for _, ways in batch.sheets])
        return [
            Start(
                Plan(batch.blow, [*opening, *query.course(batch.blow)], self.dice, query.tally),
                batch.sheets,
                everyone,
                self.places,
            )
            for batch in batches
        ]

    def _note_given(self, share: Fraction, samples: int) -> None:
        if not share:
            never = f"held in none of {samples:,} samples" if samples else "never holds"
            raise ZerohpError(f"{quoted(self.given)} {never}, so there is nobody to ask about.", field="given")
        if not (samples and self._given_share):
            self._given_share = chance_figure("given", self.given, share, samples)

    def _alike(self, probes: list[Probe], later: Sequence[str]) -> list[list[Probe]]:
        """Formulas go together if every move touches the same cells for them, as the work is then the same."""
        if len(probes) < 2 or self.sample:
            return [probes]
        blow = self.cohort.blow
        legs = self.legs(blow, later)
        alike: dict[tuple[Cells, ...], list[Probe]] = {}
        for probe in probes:
            stages = Plan(blow, [*legs, probe]).stages
            alike.setdefault(tuple(stage.needs.touched for stage in stages if stage.needs), []).append(probe)
        return list(alike.values())


def moves_of(blow: Blow, orders: Iterable[Order | str]) -> list[Move]:
    return [move for order in orders for move in blow.moves(_read_order(order) if isinstance(order, str) else order)]


def weigh(blow: Blow | Cohort, of: Sequence[str], **asking: Unpack[Asking]) -> Odds:
    """The odds of each formula once the blow's steps are all taken."""
    inquiry = Inquiry(blow, **asking)
    odds = inquiry.odds([of] if isinstance(of, str) else of)
    return Odds(odds.odds, odds.samples, *inquiry.concluded(odds.notes.unread))


def in_order(chances: Chances) -> Chances:
    return dict(sorted(chances.items(), key=lambda pair: (isinstance(pair[0], str), pair[0])))
