"""Careers: what becomes of characters who go down again and again, tended and rested between."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from zerohp.engine import Answer, Blow, Call, Move
from zerohp.errors import ZerohpError
from zerohp.formula import parse
from zerohp.odds.comparison import Comparison, Point
from zerohp.odds.exact import Chances
from zerohp.odds.figures import Figure, chance_figure
from zerohp.odds.inquiry import Inquiry
from zerohp.odds.plan import Probe
from zerohp.odds.sampling import Progress
from zerohp.rules import steps as s

MOST_TIMES = 100
FATES = ("dead", "retired", "maimed", "whole")
_FATE = "if(dead, 'dead', if(retired, 'retired', if(maimed, 'maimed', 'whole')))"


def career(
    blow: Blow,
    times: int,
    *,
    dice: Iterable[Answer] | str = (),
    sample: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    patience: float = 1.0,
) -> Comparison:
    """After each time: the share dead, retired, maimed and whole, then the share alive with each kind of loss."""
    if not 1 <= times <= MOST_TIMES:
        raise ZerohpError(f"A career has from 1 to {MOST_TIMES} falls.", field="times")
    inquiry = Inquiry(blow, dice=dice, sample=sample, seed=seed, progress=progress, patience=patience)
    rules, start = blow.rules, blow.sheet.values
    # Each fall starts from the same HP, so that the same blow does fell them. The retired are left in peace.
    fall = [_unless_retired(move) for move in (Call(_back_to(start["hp"])), *inquiry.moves(blow.orders))]
    once = [*fall, *inquiry.moves(rules.aftercare)]
    losses = {f"less_{name}": (f"Less {rules.values[name].label}", f"{name} < {start[name]}") for name in rules.scores}
    losable = {kind for step in rules.all_steps if isinstance(step, s.LosePart) for kind in step.kinds}
    losses |= {f"lost_{k}": (f"Lost {k}", f"has(lost-{k}) > 0") for k in rules.parts if k in losable}
    formulas = [_FATE, *(f"not dead and {test}" for _, test in losses.values())]

    answers: list[list[tuple[Chances, int]]] = []
    for formula in formulas:
        if progress:
            progress(len(answers), len(formulas))
        answers.append([(chances, 0) for chances in inquiry.exactly([*once, Probe(parse(formula))] * times)])
    if unfinished := [index for index, known in enumerate(answers) if len(known) < times]:
        readings, samples = inquiry.sampled([*once, *(Probe(parse(formulas[index])) for index in unfinished)] * times)
        for place, index in enumerate(unfinished):
            answers[index] += [(each, samples) for each in readings[place :: len(unfinished)][len(answers[index]) :]]

    def figures(time: int) -> Iterable[Figure]:
        fates, samples = answers[0][time]
        for fate in FATES:
            yield chance_figure(fate, fate.capitalize(), fates.get(fate, Fraction()), samples)
        for (key, (label, _)), lost in zip(losses.items(), answers[1:], strict=True):
            if any(True in chances for chances, _ in lost):
                yield chance_figure(key, label, lost[time][0].get(True, Fraction()), lost[time][1])

    points = tuple(Point(rules.name, time + 1, {each.key: each for each in figures(time)}) for time in range(times))
    title = f"{rules.name}: {', '.join(map(str, blow.orders))} at {start['hp']} HP, again and again"
    return Comparison(title, "times down", points, {rules.name: inquiry.assumptions()}, tuple(inquiry.warnings))


@lru_cache(maxsize=64)
def _back_to(hp: int) -> s.Block:
    return s.Block(s.Set("hp", parse(f"min({hp}, max_hp)")))


def _unless_retired(move: Move) -> Move:
    return Call(_guarded(move.block), move.given) if isinstance(move, Call) else move


@lru_cache(maxsize=256)
def _guarded(block: s.Block) -> s.Block:
    return s.Block(s.If(parse("retired"), s.Block(), block))
