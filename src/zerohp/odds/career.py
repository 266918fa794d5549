"""Careers: what becomes of characters who go down again and again, tended and rested between."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Unpack

from msgspec import Struct

from zerohp.engine import Blow, Call
from zerohp.errors import ZerohpError
from zerohp.formula import parse
from zerohp.odds.cohort import Cohort
from zerohp.odds.comparison import Comparison, Point
from zerohp.odds.course import Leg, Probe, Spare, with_rows
from zerohp.odds.documents import Bound
from zerohp.odds.exact import Chances
from zerohp.odds.figures import Figure, chance_figure
from zerohp.odds.inquiry import EXACT_STEPS, Asking, Inquiry, Weighing, moves_of
from zerohp.rules import Ruleset
from zerohp.rules import steps as s
from zerohp.rules.model import MAIMING

MOST_TIMES = 100
_USUAL_TIMES = 5
FATES = ("dead", "retired", "maimed", "whole")
_BOUNDS: dict[str, Bound] = {"dead": "at least", "whole": "at most"}
_ONE_FURTHER, _LOSSES_IN_FULL, _SAMPLED = 0.5, 0.3, 0.15
"""Shares of the usual patience. The kinds of loss are many, and matter less than the fates."""

Reading = tuple[Chances, int]
"""The chances after one fall, and the samples behind them."""


class _Column(Struct, frozen=True):
    key: str
    label: str
    formula: str
    score: str = ""
    """A score whose starting value fills the braces of the formula."""

    def probe(self, blow: Blow) -> Probe:
        return Probe(parse(self.formula.format(blow.sheet.values.get(self.score))))


_FATE = _Column("fate", "Fate", "if(dead, 'dead', if(retired, 'retired', if(maimed, 'maimed', 'whole')))")
_LEFT_PLAY = _Column("left", "Left play", "if(dead, 'dead', if(retired, 'retired', 'playing'))")
_WHOLE = _Column("whole", "Whole", "not dead and not retired and not maimed")


def career(blow: Blow | Cohort, times: int, *, with_losses: bool = True, **asking: Unpack[Asking]) -> Comparison:
    """After each time: the share dead, retired, maimed and whole, then the share alive with each kind of loss."""
    if not 1 <= times <= MOST_TIMES:
        raise ZerohpError(f"A career has from 1 to {MOST_TIMES} falls.", field="times")
    inquiry = Inquiry(blow, **asking)
    if inquiry.given:
        raise ZerohpError("A career is of everyone. Leave out what is given, or ask about one blow.", field="given")
    rules, cohort, losses = inquiry.rules, inquiry.cohort, _losses(inquiry.rules) if with_losses else []
    fates, *lost = _weighed(inquiry, times, losses)
    unread = inquiry.unread(lambda blow: [*_fall(blow), with_rows(), *_fall(blow) * (times - 1)], ["hp"])
    suffered = [(loss, each) for loss, each in zip(losses, lost, strict=True) if any(True in c for c, _ in each)]

    def figures(time: int) -> Iterable[Figure]:
        for fate in FATES:
            yield _figure(fate, fate.capitalize(), fates[time], fate).but_for(unread, _BOUNDS.get(fate, "either way"))
        for loss, readings in suffered:
            yield _figure(loss.key, loss.label, readings[time], True).but_for(unread)

    points = tuple(Point(rules.name, time + 1, {each.key: each for each in figures(time)}) for time in range(times))
    hp = cohort.rolled.get("hp", cohort.blow.sheet.values["hp"])
    title = f"{rules.name}: {', '.join(cohort.steps)} at {hp} HP, again and again"
    assumed, warnings, notes = inquiry.concluded(unread)
    return Comparison(title, "times down", points, {rules.name: assumed}, warnings, notes=notes)


def _losses(rules: Ruleset) -> list[_Column]:
    losable = {kind for step in rules.all_steps if isinstance(step, s.LosePart) for kind in step.kinds}
    lowered = {name for step in rules.all_steps for name in _lowered_by(step)}
    scores = [
        _Column(f"less_{name}", f"Less {rules.values[name].label}", f"not dead and {name} < {{}}", name)
        for name in rules.scores
        if name in lowered or name in rules.capped
    ]
    parts = [kind for kind in rules.parts if kind in losable]
    return scores + [_Column(f"lost_{kind}", f"Lost {kind}", f"not dead and has(lost-{kind}) > 0") for kind in parts]


def _lowered_by(step: s.Step) -> list[str]:
    if isinstance(step, s.Lose):
        return [score for score, _ in step.effects]
    return [step.name] if isinstance(step, s.Set) else []


def _weighed(inquiry: Inquiry, times: int, losses: list[_Column]) -> list[list[Reading]]:
    """The fates and each loss, fall by fall: exactly for as many falls as can be afforded, and sampled from there."""
    columns = [_FATE, *losses]
    exact = [_exact_fates(inquiry, times)]
    # Each kind of loss takes at least as much work as the fates did, but the first fall takes little.
    affordable = len(exact[0]) == times and inquiry.spent * len(losses) < _LOSSES_IN_FULL * EXACT_STEPS
    queries = [_query([loss], times if affordable else 1, inquiry.cohort) for loss in losses]
    exact += inquiry.exactly(queries, _LOSSES_IN_FULL)
    readings = {column: [(chances, 0) for chances in found] for column, found in zip(columns, exact, strict=True)}
    if unfinished := [column for column in columns if len(readings[column]) < times]:
        sampled, samples = inquiry.sampled(
            _query(unfinished, times, inquiry.cohort), _SAMPLED * max(1, times / _USUAL_TIMES)
        )
        for place, column in enumerate(unfinished):
            own = sampled[place :: len(unfinished)]
            readings[column] += [(chances, samples) for chances in own[len(readings[column]) :]]
    return list(readings.values())


def _exact_fates(inquiry: Inquiry, times: int) -> list[Chances]:
    """A last fall is far less work than one that others follow, so a career that ends there may get one further."""
    fates = _fates(inquiry, times, max(1, times / _USUAL_TIMES))
    if len(fates) < min(times - 1, _USUAL_TIMES):
        return max(fates, _fates(inquiry, len(fates) + 1, _ONE_FURTHER), key=len)
    return fates


def _fates(inquiry: Inquiry, times: int, share: float) -> list[Chances]:
    """Who leaves play can be told without knowing who is maimed, and who is whole without following the maimed."""
    queries = [_query([column], times, inquiry.cohort) for column in (_LEFT_PLAY, _WHOLE)]
    fates = []
    for left, whole in zip(*inquiry.exactly(queries, share), strict=True):
        playing, unmaimed = left.pop("playing", Fraction()), whole.get(True, Fraction())
        fates.append(left | {"whole": unmaimed, "maimed": playing - unmaimed})
    return fates


def _query(columns: Sequence[_Column], times: int, cohort: Cohort) -> Weighing:
    apart = ["hp", *(column.score for column in columns if column.score in cohort.rolled)]
    settled_by = MAIMING if columns == [_WHOLE] and cohort.rules.fallbacks["maimed"].text == f"has({MAIMING})" else ""

    def course(blow: Blow) -> list[Leg]:
        return [*_fall(blow, settled_by), *(column.probe(blow) for column in columns)] * times

    return Weighing(course, apart=apart)


def _fall(blow: Blow, settled_by: str = "") -> list[Leg]:
    """Each fall starts from the same HP, so that the same blow does fell them. The retired are left in peace."""
    refreshed = Call(_back_to(blow.sheet.values["hp"]))
    return [Spare(parse("retired"), settled_by), refreshed, *moves_of(blow, [*blow.orders, *blow.rules.aftercare])]


@lru_cache(maxsize=256)
def _back_to(hp: int) -> s.Block:
    return s.Block(s.Set("hp", parse(f"min({hp}, max_hp)")))


def _figure(key: str, label: str, reading: Reading, value: object) -> Figure:
    chances, samples = reading
    return chance_figure(key, label, chances.get(value, Fraction()), samples)
