"""Pruning blocks down to the steps that matter.

A cell is live where something later reads it. A step is kept if it may change a live cell, and then what it reads is
live before it. Death stops everything, so `dead` is always live. A pass prunes each block once, for all its callers so
far, and passes are made until one changes nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from zerohp.odds.needs import cell, effects, flow, losses
from zerohp.odds.needs.cell import Cells, Need
from zerohp.odds.needs.constants import Choices
from zerohp.odds.needs.index import RulesIndex
from zerohp.rules import steps as s

NEEDS: dict[type[s.Step], Callable[["Needs", Any, Cells], Need | None]] = {
    s.Let: flow.let,
    s.Set: flow.assign,
    s.If: flow.branch,
    s.OneOf: flow.one_of,
    s.Ask: flow.ask,
    s.Run: flow.run,
    s.Die: flow.die,
    s.Note: flow.note,
    s.Refuse: flow.refuse,
    s.Roll: flow.roll,
    s.Check: flow.check,
    s.Pick: losses.pick,
    s.Lose: losses.lose,
    s.Gain: losses.gain,
    s.LosePart: losses.lose_part,
    s.Apply: effects.apply,
    s.End: effects.end,
    s.Tick: effects.tick,
    s.Fire: effects.fire,
    s.Treat: effects.treat,
    s.Elapse: effects.elapse,
}
"""What a step needs, given the cells that are live after it; None if it can be skipped.

A step that changes a cell counts it among those it reads. Keeping too much is slow, but never wrong.
"""

_MOST_SPELT_OUT = 8


class Needs:
    """What some blocks need, if the cells in `after` are live once they end.

    With `repeating`, the blocks may be taken any number of times in any order, as in a wait.
    """

    def __init__(
        self, index: RulesIndex, blocks: Sequence[s.Block], after: Cells, choices: Choices, *, repeating: bool = False
    ) -> None:
        self.index, self.rules, self.choices = index, index.rules, choices
        self.lean: dict[s.Block, tuple[s.Step, ...]] = {}
        """The steps to take for each block."""
        self.in_place_of: dict[s.Step, tuple[s.Step, ...]] = {}
        self.in_turn: dict[s.Block, list[Need]] = {}
        """The same steps, with what each reads."""
        self.reads: dict[s.Block, Cells] = {}
        """What each block's lean steps read of what was there before it."""
        self.touched = cell.NONE
        """The cells that any of the lean steps read or change."""
        self.may_end: set[str] = set()
        """The effects that any of the steps might take off the sheet of the living."""
        self._live_after: dict[s.Block, Cells] = {}
        self._hidden = cell.NONE
        self._pruned_this_pass: set[s.Block] = set()
        self._being_pruned: set[s.Block] = set()
        self._relied_on: set[s.Block] = set()
        self._settled = False
        while not self._settled:
            self._settled = True
            self._pruned_this_pass.clear()
            self._relied_on.clear()
            reads = self.visit_any(blocks, after | self.touched if repeating else after)
            if repeating and not reads <= self.touched:
                self._settled = False
            self.touched |= reads

    def visit(self, block: s.Block, live: Cells, bound: Cells = cell.NONE) -> Cells:
        """Prune a block for one more caller, who binds the names in `bound`. Returns what it reads besides those."""
        if not block.steps:
            return cell.NONE
        if not live.isdisjoint(bound):
            self._hidden |= live & bound
            live -= bound
        known = self._live_after.setdefault(block, live)
        if live is not known and not live <= known:
            self._live_after[block] = known | live
            if block in self._pruned_this_pass:
                self._settled = False
        if block not in self._pruned_this_pass:
            self._pruned_this_pass.add(block)
            self._being_pruned.add(block)
            self._prune(block)
            self._being_pruned.remove(block)
        self._relied_on.add(block)
        reads = self.reads.get(block, cell.NONE)
        return reads if reads.isdisjoint(bound) else reads - bound

    def visit_any(self, blocks: Iterable[s.Block], live: Cells, bound: Cells = cell.NONE) -> Cells:
        """As `visit`, for blocks of which one is taken."""
        return cell.NONE.union(*[self.visit(block, live, bound) for block in blocks])

    @cached_property
    def may_begin(self) -> set[str]:
        """The effects with a timer that any of the lean steps might put on the sheet."""
        steps = [step for lean in self.lean.values() for step in lean]
        losses = {key for step in steps if isinstance(step, s.Lose) for _, key in step.effects}
        return losses | {step.effect for step in steps if isinstance(step, s.Apply)}

    def live_within(self, block: s.Block) -> Cells:
        """What may be read once a block has begun, by it or later. A name that a call hides is read after that call."""
        return self._live_after[block] | self.reads[block] | self._hidden

    def keeps(self, *blocks: s.Block) -> bool:
        """Whether any step of these blocks, once visited, matters."""
        return any(map(self.lean.get, blocks))

    def _spelt_out(self, need: Need) -> tuple[s.Step, ...]:
        """A call that is sure, short and binds nothing is not worth making: its steps are taken in its place."""
        if not need.calls or any(block.binds or block in self._being_pruned for block in need.calls):
            return need.steps
        steps = tuple([step for block in need.calls for step in self.lean.get(block, ())])
        return steps if 0 < len(steps) <= _MOST_SPELT_OUT else need.steps

    def _prune(self, block: s.Block) -> None:
        live = live_after = self._live_after[block].difference(block.binds) if block.binds else self._live_after[block]
        reads = cell.NONE
        kept: tuple[s.Step, ...] = ()
        in_turn = []
        for step in reversed(block.steps):
            if need := NEEDS[type(step)](self, step, live):
                reads = (reads.difference(s.bound_by(step)) if block.binds else reads) | need.reads
                live = live_after | reads
                kept = self._spelt_out(need) + kept
                self.in_place_of[step] = need.steps
                in_turn.append(need)
        read_before = self.reads.get(block, cell.NONE)
        if block in self._relied_on and (not reads <= read_before or bool(kept) != self.keeps(block)):
            self._settled = False
        self.reads[block] = reads | read_before
        self.lean[block], self.in_turn[block] = kept, in_turn[::-1]
