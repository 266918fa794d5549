"""What is needed by the steps that begin, end and wake effects, and by time passing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zerohp.odds.needs import cell
from zerohp.odds.needs.cell import Cells, Fork, Need
from zerohp.odds.needs.durations import surely_lasts
from zerohp.rules import steps as s
from zerohp.rules.basics import ENDED, EXPIRED, RAISED, TICK, TIME_UP
from zerohp.rules.model import HARM, MAIMING, EffectRule

if TYPE_CHECKING:
    from zerohp.odds.needs.pruning import Needs

_OF_AN_EFFECT = frozenset(("part", "cause"))
"""The names that every effect binds for its own steps."""


def marks(live_groups: Cells) -> Need | None:
    """All that is left of an effect when the question is only whether there is any maiming, or any harm."""
    if not live_groups:
        return None
    return Need(cell.NONE, tuple(s.Apply(group) for group in (MAIMING, HARM) if cell.effect(group) in live_groups))


def apply(needs: "Needs", step: s.Apply, live: Cells) -> Need | None:
    index, rule = needs.index, needs.rules.effects[step.effect]
    if rule.level or (rule.lethal and TIME_UP in rule.when):
        return _apply_whole(needs, step, live)
    itself, live_groups = cell.effect(rule.key), live & index.groups[rule.key]
    if not (itself in live or live_groups or rule.lethal):
        return None
    given = _values_read(rule, step.given, live) if itself in live else ()
    # Of two alike the longer holds, so if their values can differ, even timers that never run out matter.
    compared = {cell.timer(rule.key)} if given and not rule.stacks else set()
    timer_read = compared or cell.timer(rule.key) in live or (rule.lethal and cell.DOOM_TIMER in live)
    duration = step.duration if timer_read or index.runs_out(step.duration) else None
    # An effect of no length leaves no mark, and a death clock of no length kills at once.
    if not (itself in live or cell.ANY_DOOM in live_groups) and surely_lasts(duration):
        return marks(live_groups)
    reads = index.read_by(duration, rule.every, step.part, *(formula for _, formula in given))
    return Need(reads | (live & {itself}) | compared, (replace(step, given=given, duration=duration),))


def _apply_whole(needs: "Needs", step: s.Apply, live: Cells) -> Need | None:
    """Such an effect may take steps of its own as it begins, so it is kept as it is or not at all."""
    index, rule = needs.index, needs.rules.effects[step.effect]
    itself = frozenset([cell.effect(rule.key), cell.timer(rule.key), *rule.counts])
    woken = _woken(needs, [rule.key], (RAISED, TIME_UP), live)
    if not (woken or rule.lethal or live & (itself | index.groups[rule.key])):
        return None
    formulas = (step.duration, step.levels, rule.every, step.part, *(formula for _, formula in step.given))
    return Need(woken | itself | index.read_by(*formulas), (step,))


def _values_read(rule: EffectRule, given: s.Given, live: Cells) -> s.Given:
    """Those of an effect's own values that its steps, modifiers, penalties or caps can use."""
    sizes = (*rule.modifiers.values(), *rule.penalties.values(), *rule.caps.values())
    return tuple(
        (name, formula)
        for name, formula in given
        if name in live or cell.own(rule.key, name) in live or any(name in size.names for size in sizes)
    )


def end(needs: "Needs", step: s.End, live: Cells) -> Need | None:
    keys = needs.index.ended_by.get(step.event, ()) if step.event else [step.effect]
    reads = _lifted(needs, keys, live, step.events)
    if not reads:
        return None
    level = {needs.rules.effects[step.effect].level} if step.levels else set()
    return Need(reads | level | needs.index.read_by(step.part, step.levels), (step,))


def tick(needs: "Needs", step: s.Tick, live: Cells) -> Need | None:
    reads = _woken(needs, [step.effect], (TICK,), live) | (live & {cell.effect(step.effect)})
    return Need(reads | needs.index.read_by(needs.rules.effects[step.effect].every), (step,)) if reads else None


def fire(needs: "Needs", step: s.Fire, live: Cells) -> Need | None:
    reads = announced(needs, step.event, live)
    if reads is None:
        return None
    answering = reads & cell.effects(needs.index.answering(step.event))
    return Need(reads, (step,), Fork(answering), () if answering else needs.rules.when.get(step.event, ()))


def treat(needs: "Needs", step: s.Treat, live: Cells) -> Need | None:
    index, event = needs.index, step.event
    reads = _ruled(needs, event, live)
    treated = _lifted(needs, index.ended_by.get(event, ()), live | reads, (event, ENDED))
    treated |= _woken(needs, index.woken_by.get(event, ()), (event,), live | reads)
    if treated:
        # Which one is treated depends on all of them.
        rivals = index.answering(event)
        return Need(reads.union(treated, cell.effects(rivals), map(cell.timer, rivals)), (step,))
    return Need(reads, (step,)) if needs.keeps(*needs.rules.when.get(event, ())) else None


def elapse(needs: "Needs", step: s.Elapse, live: Cells) -> Need:
    index, rules = needs.index, needs.index.effects
    sources = [source for rule in rules.values() for source in (rule.paused_if, rule.every) if source]
    own = index.value("round") | {cell.ANY_DOOM} | index.read_by(*sources)
    own |= cell.effects(key for key, rule in rules.items() if _time_tells(needs, rule, live))
    recurring = {*index.woken_by.get(TICK, ()), *index.timed.intersection(index.woken_by.get(TIME_UP, ()))}
    reads = _woken(needs, sorted(recurring), (TICK, TIME_UP), live)
    reads |= _lifted(needs, [key for key in index.timed if not rules[key].lethal], live, (EXPIRED, ENDED))
    # What falls due is taken off the sheet at once, and gives back what it took. The rest is for its steps.
    due = [rules[key] for key in {*index.timed, *recurring} if key in rules]
    own |= reads.intersection(name for rule in due for name in (cell.effect(rule.key), rule.gives_back, *rule.counts))
    return Need(reads | own, (step,), Fork(own))


def _time_tells(needs: "Needs", rule: EffectRule, live: Cells) -> bool:
    """Whether an effect must be on the sheet as itself while time passes, and not just as a mark of its groups."""
    if cell.timer(rule.key) in live:
        return True
    if rule.paused_if or rule.every:
        return rule.lethal or cell.effect(rule.key) in live
    # The clock that kills leaves the sheet, and its harm with it.
    return rule.lethal and bool(live & needs.index.groups[rule.key] - {cell.ANY_DOOM})


def announced(needs: "Needs", event: str, live: Cells, bound: Cells = cell.NONE) -> Cells | None:
    """What is read when an event is announced; None if nothing that answers it matters."""
    reads = _ruled(needs, event, live, bound)
    ending = needs.rules.ending(event)
    if event in needs.index.ended_by:
        reads |= needs.visit(ending, live | reads)
    woken = _woken(needs, needs.index.woken_by.get(event, ()), (event,), live | reads, bound)
    return reads | woken if woken or needs.keeps(ending, *needs.rules.when.get(event, ())) else None


def _ruled(needs: "Needs", event: str, live: Cells, bound: Cells = cell.NONE) -> Cells:
    """What the ruleset's own steps for an event read."""
    reads = cell.NONE
    for block in reversed(needs.rules.when.get(event, ())):
        reads |= needs.visit(block, live | reads, bound)
    return reads


def _woken(
    needs: "Needs", keys: Iterable[str], events: tuple[str, ...], live: Cells, bound: Cells = cell.NONE
) -> Cells:
    """What these effects' own steps for these events read, taken in any order; nothing if none of them matters."""
    rules = needs.rules.effects
    answers = [(key, rules[key].when[event]) for key in keys for event in events if event in rules[key].when]
    reads = cell.NONE.union(*[_own_steps(needs, key, block, live, bound) for key, block in answers])
    if not reads <= live:
        # Any of them may come before any other, so each is visited again with what they all read.
        for key, block in answers:
            _own_steps(needs, key, block, live | reads, bound)
    return reads


def _own_steps(needs: "Needs", key: str, block: s.Block, live: Cells, bound: Cells) -> Cells:
    own_names = needs.index.own_names.get(key, ())
    reads = needs.visit(block, live, bound.union(_OF_AN_EFFECT, own_names))
    if not needs.keeps(block):
        return reads
    return reads | {cell.effect(key), *(cell.own(key, name) for name in own_names if name in needs.reads[block])}


def _lifted(needs: "Needs", keys: Iterable[str], live: Cells, events: tuple[str, ...] = (ENDED,)) -> Cells:
    """What is needed if these effects may end here; nothing if their ending changes nothing that matters."""
    keys = [key for key in keys if key in needs.index.effects]
    needs.may_end.update(keys)
    reads = _woken(needs, keys, events, live)
    live |= reads
    for key in keys:
        rule = needs.rules.effects[key]
        if changed := live.intersection((rule.gives_back, *rule.counts)):
            reads |= changed | {cell.effect(key)}
        elif cell.effect(key) in live or live & needs.index.groups[key]:
            reads |= {cell.effect(key)}
    return reads
