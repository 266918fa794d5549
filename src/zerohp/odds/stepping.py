"""A packed crowd through one call. The engine takes a step once for each core, and the sheets that share it follow."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from zerohp.engine import Call, Effect
from zerohp.engine.play import DEEPEST
from zerohp.formula import TooLarge
from zerohp.odds.bodies import kinds_of_body
from zerohp.odds.bundles import Share, Sheets
from zerohp.odds.crowd import Crowd
from zerohp.odds.needs import Cells, Needs, cell
from zerohp.odds.needs.cell import Fork
from zerohp.odds.needs.index import only_counts_parts
from zerohp.odds.plan import move_key
from zerohp.odds.states import StateLayout, layout_of
from zerohp.odds.troop import Bound, Troop
from zerohp.odds.weigher import WeightedScene
from zerohp.rules import steps as s

FEW_CORES = 48
"""With no more than these, the engine takes a whole call in one go: going a step at a time has costs of its own."""
FEW_WITHIN = 2
"""The same for a step within a call, and all that follows from it."""
_COSTLY = 2_000
"""A call that has taken this many steps in one go is taken a step at a time from then on."""
_UPKEEP = 4
"""What it costs to bring a crowd to a step, in steps."""


class _Onward(NamedTuple):
    """A call, less what it is given in vain, so that those which do the same are equal."""

    block: s.Block
    given: tuple[tuple[str, Any], ...]
    effect: Effect | None = None


class _Outcome(Struct, gc=False):
    onward: tuple[_Onward, ...]
    flip: int
    ways: int
    out_of: int


_Taking = Callable[[WeightedScene], list[WeightedScene]]


class Stepper:
    """What each step did to each core is remembered, so the fiftieth blow costs less than the first."""

    def __init__(self, troop: Troop, needs: Needs, before: StateLayout, after: StateLayout) -> None:
        self.troop, self.needs, self.after = troop, needs, after
        self.weigher, self.packing, self.bundles = troop.weigher, troop.packing, troop.bundles
        self.layout = layout_of(needs.index, before.live | after.live | needs.touched)
        self._taken: dict[Hashable, dict[int, Crowd]] = {}
        self._forked: dict[Hashable, dict[int, list[_Outcome]]] = {}
        self._kinds: dict[tuple[Fork, int], Callable[[int], int]] = {}

    def through(self, call: Call, crowd: Crowd) -> Crowd:
        troop, after, budget = self.troop, self.after, self.weigher.budget
        mask = troop.mask(crowd, self.layout, self.needs.reads.get(call.block, cell.NONE))
        few = 0 if call.block in troop.costly else FEW_CORES
        if self.bundles.has_more_cores(crowd, mask, few) and not troop.has_dice(crowd):
            crowd = self._call(_Onward(call.block, tuple(call.given.items())), crowd, troop.standing, 0)
            return troop.narrowed(crowd, self.layout, after)
        left, run = budget.left, partial(self.weigher.run, call, needs=self.needs)
        crowd = self._in_one_go(move_key(call), run, mask, after, crowd, troop.standing)
        if left - budget.left > _COSTLY:
            troop.costly.add(call.block)
        return crowd

    def _call(self, call: _Onward, crowd: Crowd, bound: Bound, depth: int) -> Crowd:
        block, given, packing, bundles = call.block, dict(call.given), self.packing, self.bundles
        if call.effect:
            run = partial(self.weigher.run, Call(block, given, call.effect), needs=self.needs, depth=depth)
            core = self.layout.core(self.needs.reads[block] | {cell.effect(call.effect.key)})
            return self._in_one_go(call, run, packing.mask(core.live), core, crowd, bound)
        if depth > DEEPEST:
            raise TooLarge("The rules go round too often to weigh.")
        names, bound = {*given, *block.binds}, {**bound, **given}
        if not names:
            return self._steps(block, crowd, bound, depth)
        after = []
        # What these names held outside the call is put back when it ends.
        for outside, sheets in bundles.grouped(crowd, packing.mask(names)).items():
            inside = _flipped(Crowd(sheets, crowd.out_of), outside & packing.mask(given))
            inside = self._steps(block, inside, bound, depth)
            after.append(_flipped(bundles.without(inside, packing.mask(names)), outside))
        return bundles.joined(after)

    def _steps(self, block: s.Block, crowd: Crowd, bound: Bound, depth: int) -> Crowd:
        for need in self.needs.in_turn[block]:
            for step in need.steps:
                core = self.layout.core(need.reads.union(s.bound_by(step)))
                mask = self.packing.mask(core.live)
                if need.fork and self.bundles.has_more_cores(crowd, mask, FEW_WITHIN):
                    crowd = self._fork(step, need.fork, crowd, bound, depth)
                else:
                    take = partial(self.weigher.take, step, needs=self.needs, depth=depth)
                    crowd = self._in_one_go((block, step), take, mask, core, crowd, bound)
        return crowd

    def _in_one_go(
        self, doing: Hashable, take: _Taking, mask: int, kept: StateLayout, crowd: Crowd, bound: Bound
    ) -> Crowd:
        troop, known = self.troop, self._taken.setdefault((doing, *_seen(bound, kept.live)), {})

        def change(core: int) -> Crowd:
            if core not in known:
                scenes = take(troop.scene(core, bound))
                known[core] = Crowd.of([(troop.pack(each, kept, bound), each.ways, each.out_of) for each in scenes])
                self.weigher.budget.spend(2 * len(scenes))
            return known[core]

        self.weigher.budget.spend(_UPKEEP)
        return self.bundles.then(crowd, mask, change)

    def _fork(self, step: s.Step, fork: Fork, crowd: Crowd, bound: Bound, depth: int) -> Crowd:
        """Those who are led to the same calls go on together, without what they no longer need."""
        layout = self.layout.core(fork.cells | self.needs.index.read_by(*fork.formulas))
        known = self._forked.setdefault((fork, *_seen(bound, layout.live)), {})
        self.weigher.budget.spend(_UPKEEP)
        parties: dict[tuple[_Onward, ...], list[Share]] = {}
        for core, sheets in self._alike(fork, self.packing.mask(layout.live), crowd).items():
            if core not in known:
                known[core] = self._outcomes(step, core, layout, bound)
            for each in known[core]:
                parties.setdefault(each.onward, []).append(Share(sheets, each.flip, each.ways, each.out_of))
        after = []
        for onward, shares in parties.items():
            party = self.bundles.gathered(shares, crowd.out_of)
            for call in onward:
                party = self._call(call, self.bundles.without(party, self._done_with(call.block)), bound, depth + 1)
            after.append(party)
        return self.bundles.joined(after)

    def _alike(self, fork: Fork, mask: int, crowd: Crowd) -> dict[int, Sheets]:
        """The sheets that have each core, or each kind of core where parts of the body are only counted."""
        counting = tuple([each for each in fork.formulas if each and only_counts_parts(each)])
        if not counting:
            return self.bundles.grouped(crowd, mask)
        others = fork.cells | self.needs.index.read_by(*(each for each in fork.formulas if each not in counting))
        plain = self.packing.mask(self.layout.core(others).live)
        if (fork, mask) not in self._kinds:
            self._kinds[fork, mask] = kinds_of_body(self.troop, counting, plain)
        return self.bundles.alike(self.bundles.opened(crowd, plain), mask, self._kinds[fork, mask])

    def _outcomes(self, step: s.Step, core: int, kept: StateLayout, bound: Bound) -> list[_Outcome]:
        scene = self.troop.scene(core, bound)
        branches = [(scene, ())] if scene.values["dead"] else self.weigher.branches(step, scene, self.needs)
        self.weigher.budget.spend(2 * len(branches))
        return [
            _Outcome(self._onward(calls), core ^ self.troop.pack(each, kept, bound), each.ways, each.out_of)
            for each, calls in branches
        ]

    def _onward(self, calls: Sequence[Call]) -> tuple[_Onward, ...]:
        lean, reads = self.needs.lean, self.needs.reads
        return tuple([_Onward(c.block, _seen(c.given, reads[c.block]), c.effect) for c in calls if lean.get(c.block)])

    def _done_with(self, block: s.Block) -> int:
        """The bits of the sheet that nothing reads from the start of a block on."""
        layout = self.layout
        still_live = layout.core(self.needs.live_within(block)).live
        return self.packing.mask(cell.effects(layout.effects).union(layout.names) - still_live)


Steppers = Callable[[Needs, StateLayout, StateLayout], Stepper]
"""Gives the same stepper each time, with all that it remembers."""


def _flipped(crowd: Crowd, flip: int) -> Crowd:
    return crowd.mapped(flip.__xor__) if flip else crowd


def _seen(bound: Bound, cells: Cells) -> tuple[tuple[str, Any], ...]:
    """The engine reads its own names unannounced."""
    return tuple([item for item in bound.items() if item[0] in cells or item[0].startswith("#")])
