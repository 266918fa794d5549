"""Working back from a question to the steps that it can depend on.

A step is kept if it may write a cell that something later reads, and then what it reads is needed too. Death stops
everything, so `dead` is always needed. Each block is pruned once for all its callers, until nothing changes.
"""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from zerohp.engine.rolls import ROWS
from zerohp.odds.cells import Cells, positive, surely_lasts
from zerohp.rules import steps as s
from zerohp.rules.model import DOOM, HARM, MAIMING

Need = tuple[int, tuple[s.Step, ...]] | None
"""The cells that a step reads and the steps to take in its place, or None to skip it."""


class Needs:
    """`lean` has the steps to take for each block; `touched` the cells that those steps read or change.

    With `repeating`, the blocks may be taken any number of times in any order, as in a wait.
    """

    def __init__(self, cells: Cells, blocks: Iterable[s.Block], after: int, *, repeating: bool = False) -> None:
        self.cells, self.rules = cells, cells.rules
        self.lean: dict[s.Block, tuple[s.Step, ...]] = {}
        self.in_place_of: dict[s.Step, tuple[s.Step, ...]] = {}
        self.reads: dict[s.Block, int] = {}
        self._after: dict[s.Block, int] = {}
        self._done: set[s.Block] = set()
        self._open: set[s.Block] = set()
        self._relied_on: set[s.Block] = set()
        self._changed = True
        self.touched = 0
        blocks = list(blocks)
        while self._changed:
            self._changed = False
            self._done.clear()
            for block in blocks:
                touched = self.touched
                self.touched |= self._visit(block, after | touched if repeating else after)
                self._changed |= repeating and self.touched != touched

    def _visit(self, block: s.Block, after: int, bound: int = 0) -> int:
        """What a block's kept steps read of what was there before it. `bound` are names that the caller binds."""
        if not block.steps:
            return 0
        known = self._after.get(block, 0)
        if after & ~bound & ~known:
            self._after[block] = known | after & ~bound
            self._done.discard(block)
            self._changed |= block in self._open
        if block not in self._done and block not in self._open:
            self._open.add(block)
            self._prune(block)
            self._open.discard(block)
        self._relied_on.add(block)
        return self.reads.get(block, 0) & ~bound

    def _prune(self, block: s.Block) -> None:
        self._done.add(block)
        live, reads = self._after[block] & ~(self.cells.names(block.binds) if block.binds else 0), 0
        kept: tuple[s.Step, ...] = ()
        for step in reversed(block.steps):
            need = _NEEDS[type(step)](self, step, live | reads)
            if need:
                if block.binds:
                    reads &= ~self.cells.names(s.bound_by(step))
                reads |= need[0]
                kept = need[1] + kept
                self.in_place_of[step] = need[1]
        if reads & ~self.reads.get(block, 0) or bool(kept) != bool(self.lean.get(block)):
            self._changed |= block in self._relied_on
        self.reads[block] = reads | self.reads.get(block, 0)
        self.lean[block] = kept

    def _any_kept(self, blocks: Iterable[s.Block]) -> bool:
        return any(self.lean.get(block) for block in blocks)

    def _either(self, blocks: Iterable[s.Block], live: int, bound: int = 0) -> int:
        reads = 0
        for block in blocks:
            reads |= self._visit(block, live, bound)
        return reads

    # Values and branches.

    def let(self, step: s.Let, live: int) -> Need:
        return (self.cells.read_by(step.formula), (step,)) if live & self.cells.bit(step.name) else None

    def assign(self, step: s.Set, live: int) -> Need:
        bit = self.cells.bit(step.name)
        return (bit | self.cells.read_by(step.formula), (step,)) if live & bit else None

    def ask(self, step: s.Ask, live: int) -> Need:
        return (self.cells.value(step.name), (step,)) if live & self.cells.bit(step.name) else None

    def always(self, step: s.Die | s.Refuse, live: int) -> Need:
        return self.cells.read_by(*step.text.formulas) if isinstance(step, s.Refuse) else 0, (step,)

    def never(self, step: s.Note, live: int) -> Need:
        return None

    def branch(self, step: s.If | s.Check, live: int) -> Need:
        if isinstance(step, s.If):
            blocks, own = (step.then, step.otherwise), self.cells.read_by(step.condition)
        else:
            blocks, own = (step.passed, step.failed), self.cells.read_by(step.add, step.target, step.disadvantage)
        reads = self._either(blocks, live)
        return (reads | own, (step,)) if self._any_kept(blocks) else None

    def run(self, step: s.Run, live: int) -> Need:
        cells, routine = self.cells, self.rules.routines[step.routine]
        reads = self._visit(routine, live, cells.names(name for name, _ in step.given))
        if not self.lean.get(routine):
            return None
        given = tuple(pair for pair in step.given if self.reads[routine] & cells.bit(pair[0]))
        return reads | cells.read_by(*(formula for _, formula in given)), (replace(step, given=given),)

    def roll(self, step: s.Roll, live: int) -> Need:
        cells, bound = self.cells, self.cells.names(("total", "natural"))
        rows = [row for key in step.dice for row in self.rules.tables[key].rows]
        blocks = [step.then, *(row.steps for row in rows), step.first]
        reads, settled = 0, False
        while not settled:
            before = reads
            reads |= self._visit(step.then, live | reads, bound)
            reads |= self._either(blocks[1:-1], live | reads, bound)
            reads |= self._visit(step.first, live | reads, bound)
            # With several results, any row may come before any other.
            settled = not step.times or reads == before
        luck = cells.names((step.luck, f"spend_{step.luck}")) if step.luck else 0
        if not (self._any_kept(blocks) or live & (cells.bit(ROWS) | luck)):
            return None
        tests = [test for row in rows for test in (row.reroll_if, row.skip_if) if test]
        reads |= cells.read_by(step.reroll_if, *tests) & ~bound | live & cells.bit(ROWS)
        return reads | luck | cells.read_by(step.times, *step.dice.values(), *step.table.formulas), (step,)

    # Effects.

    def _marks(self, groups: int, live: int) -> tuple[s.Step, ...]:
        """All that is left of an effect when the question is only whether there is any maiming, or any harm."""
        return tuple(s.Apply(name) for name in (MAIMING, HARM) if groups & live & self.cells.bit(f"@{name}"))

    def apply(self, step: s.Apply, live: int) -> Need:
        cells, rule = self.cells, self.rules.effects[step.effect]
        sizes = (*rule.modifiers.values(), *rule.penalties.values(), *rule.caps.values())
        whole = live & cells.bit(f"@{rule.key}")
        given = tuple(
            (name, formula)
            for name, formula in (step.given if whole else ())
            if live & cells.names((f"@{rule.key}.{name}", name)) or any(name in size.names for size in sizes)
        )
        # Of two alike the longer holds, so if their values can differ, even timers that never run out matter.
        timer = cells.bit(f"@@{rule.key}")
        compared = timer if given and not rule.stacks else 0
        timer_read = compared or live & (timer | (cells.bit(f"@@{DOOM}") if rule.lethal else 0))
        if step.duration and not (timer_read or cells.runs_out(step.duration)):
            step = replace(step, duration=None)
        timing = cells.read_by(step.duration, rule.every)
        if whole:
            own = cells.read_by(step.part, *(formula for _, formula in given))
            return timing | own | whole | compared, (replace(step, given=given),)
        groups, lasts = cells.groups[rule.key], surely_lasts(step.duration)
        # A death clock of no length kills at once.
        if live & groups & cells.bit(f"@{DOOM}") or (not lasts and (rule.lethal or live & groups)):
            return timing | cells.read_by(step.part), (replace(step, given=()),)
        return (0, self._marks(groups, live)) if live & groups else None

    def _woken(self, keys: Iterable[str], events: tuple[str, ...], live: int, bound: int = 0) -> tuple[int, list[str]]:
        """What the effects' own steps read, taken in any order, and the effects whose steps matter."""
        effects, cells = self.rules.effects, self.cells
        handlers = [(key, effects[key].when[e]) for key in keys for e in events if e in effects[key].when]
        reads, before = 0, -1
        while handlers and reads != before:
            before = reads
            for key, block in handlers:
                own = cells.own_names.get(key, ())
                reads |= self._visit(block, live | reads, bound | cells.names(("part", "cause", *own)))
                reads |= cells.names(f"@{key}.{name}" for name in own if self.reads.get(block, 0) & cells.bit(name))
                reads |= cells.bit(f"@{key}") if self.lean.get(block) else 0
        return reads, [key for key, block in handlers if self.lean.get(block)]

    def _lifted(self, keys: Iterable[str], live: int, events: tuple[str, ...] = ("ended",)) -> int:
        """What is needed if these effects may end here; 0 if their ending changes nothing that matters."""
        cells, keys = self.cells, list(keys)
        reads, _ = self._woken(keys, events, live)
        live |= reads
        for key in keys:
            name = self.rules.effects[key].gives_back
            score = live & cells.bit(name) if name else 0
            if score or live & (cells.bit(f"@{key}") | cells.groups[key]):
                reads |= cells.bit(f"@{key}") | score
        return reads

    def end(self, step: s.End, live: int) -> Need:
        reads = self._lifted(self.cells.ended_by.get(step.event, ()) if step.event else [step.effect], live)
        return (reads | self.cells.read_by(step.part), (step,)) if reads else None

    def _ruled(self, event: str, live: int, bound: int = 0) -> tuple[int, bool]:
        reads, blocks = 0, self.rules.when.get(event, ())
        for block in reversed(blocks):
            reads |= self._visit(block, live | reads, bound)
        return reads, self._any_kept(blocks)

    def _announced(self, event: str, live: int, bound: int = 0) -> int | None:
        reads, kept = self._ruled(event, live, bound)
        ending = self.rules.ending(event)
        reads |= self._visit(ending, live | reads) if event in self.cells.ended_by else 0
        woken_reads, woken = self._woken(self.cells.handlers.get(event, ()), (event,), live | reads, bound)
        return reads | woken_reads if kept or woken or self.lean.get(ending) else None

    def fire(self, step: s.Fire, live: int) -> Need:
        reads = self._announced(step.event, live)
        return None if reads is None else (reads, (step,))

    def treat(self, step: s.Treat, live: int) -> Need:
        cells = self.cells
        reads, kept = self._ruled(step.event, live)
        own = self._lifted(cells.ended_by.get(step.event, ()), live | reads, (step.event, "ended"))
        own |= self._woken(cells.handlers.get(step.event, ()), (step.event,), live | reads)[0]
        # Which one is treated depends on all of them.
        rivals = cells.names(f"{mark}{key}" for key in cells.answering(step.event) for mark in ("@", "@@"))
        return (reads | own | (rivals if own else 0), (step,)) if own or kept else None

    def elapse(self, step: s.Elapse, live: int) -> Need:
        cells, effects = self.cells, self.rules.effects
        reads = (
            cells.bit(f"@{DOOM}")
            | cells.value("round")
            | self._woken(cells.handlers.get("tick", ()), ("tick",), live)[0]
        )
        reads |= self._lifted([key for key in cells.timed if not effects[key].lethal], live, ("expired", "ended"))
        for key, rule in effects.items():
            reads |= cells.bit(f"@{key}") if live & cells.bit(f"@@{key}") else 0
            # The clock that kills leaves the sheet, and its harm with it.
            if rule.lethal and live & cells.groups[key] & ~cells.bit(f"@{DOOM}"):
                reads |= cells.bit(f"@{key}")
            if rule.paused_if or rule.every:
                reads |= cells.read_by(rule.paused_if, rule.every)
                reads |= cells.bit(f"@{key}") if rule.lethal else live & cells.bit(f"@{key}")
        return reads, (step,)

    # Scores and parts.

    def lose(self, step: s.Lose, live: int) -> Need:
        cells, bound = self.cells, self.cells.bit("score")
        event = self._announced("score-lost", live, bound)
        if event is not None and len(step.effects) > 1:
            event |= self._announced("score-lost", live | event, bound) or 0
        live |= event or 0
        groups = cells.groups[step.effects[0][1]]
        whole = event is not None or (live & groups and not surely_lasts(step.duration))
        kept = tuple(pair for pair in step.effects if whole or live & cells.names((pair[0], f"@{pair[1]}")))
        if not kept:
            return (0, self._marks(groups, live)) if live & groups else None
        recorded = bool(live & (groups | cells.effects(key for _, key in kept)))
        duration = step.duration if recorded or not surely_lasts(step.duration) else None
        reads = cells.names(score for score, _ in kept) | cells.read_by(step.amount, duration)
        reads |= live & cells.effects(key for _, key in kept)
        lean = replace(step, effects=kept, duration=duration, recorded=recorded)
        return reads | cells.value("lowest_score") | (event or 0), (lean,)

    def gain(self, step: s.Gain, live: int) -> Need:
        cells = self.cells
        scores = tuple(score for score in step.scores if live & cells.bit(score))
        reads = cells.names(scores) | cells.read_by(step.amount) | cells.value("highest_score")
        return (reads, (replace(step, scores=scores),)) if scores else None

    def pick(self, step: s.Pick, live: int) -> Need:
        cells = self.cells
        return (
            (cells.parts(step.kinds) | cells.value("side"), (step,)) if live & cells.names(s.bound_by(step)) else None
        )

    def lose_part(self, step: s.LosePart, live: int) -> Need:
        cells = self.cells
        groups = cells.groups[f"lost-{step.kinds[0]}"]
        # Losing a part that is gone already adds no maiming, unless what took it can end, and then that is needed.
        if live & cells.parts(step.kinds) or (live & groups and not positive(step.count.tree)):
            return cells.parts(step.kinds) | cells.bit("part") | cells.read_by(step.count), (step,)
        return (0, self._marks(groups, live)) if live & groups else None


_NEEDS: dict[type[s.Step], Callable[[Needs, Any, int], Need]] = {
    s.Let: Needs.let,
    s.Set: Needs.assign,
    s.Ask: Needs.ask,
    s.Die: Needs.always,
    s.Refuse: Needs.always,
    s.Note: Needs.never,
    s.If: Needs.branch,
    s.Check: Needs.branch,
    s.Run: Needs.run,
    s.Roll: Needs.roll,
    s.Apply: Needs.apply,
    s.End: Needs.end,
    s.Fire: Needs.fire,
    s.Treat: Needs.treat,
    s.Elapse: Needs.elapse,
    s.Lose: Needs.lose,
    s.Gain: Needs.gain,
    s.Pick: Needs.pick,
    s.LosePart: Needs.lose_part,
}
