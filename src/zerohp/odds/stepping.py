"""A packed crowd through one call. The engine takes a step once for each core, and the sheets that share it follow."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec import Struct

from zerohp.engine import Call, Effect
from zerohp.engine.play import DEEPEST
from zerohp.formula import Formula, TooLarge
from zerohp.formula.syntax import Query
from zerohp.odds.bundles import Share, Sheets
from zerohp.odds.crowd import Crowd, limit
from zerohp.odds.needs import Cells, Needs, cell
from zerohp.odds.needs.cell import Fork
from zerohp.odds.needs.index import only_counts_parts
from zerohp.odds.plan import Stage
from zerohp.odds.states import StateLayout, layout_of
from zerohp.odds.troop import Bound, Troop
from zerohp.odds.weigher import Branch, WeightedScene
from zerohp.rules import steps as s

FEW_CORES = 48
"""With no more than these, the engine takes a step and all that follows from it in one go."""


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

    def __init__(self, troop: Troop, needs: Needs, stage: Stage) -> None:
        self.troop, self.needs, self.stage = troop, needs, stage
        self.weigher, self.packing, self.bundles = troop.weigher, troop.packing, troop.bundles
        self.layout = layout_of(needs.index, stage.before.live | stage.after.live | needs.touched)
        self._known: dict[Hashable, dict[int, list[_Outcome]]] = {}
        self._counters: dict[Query, Callable[[int], Any]] = {}

    def through(self, call: Call, crowd: Crowd[int]) -> Crowd[int]:
        troop, after = self.troop, self.stage.after
        mask = troop.mask(crowd, self.layout, self.needs.touched)
        if self.bundles.has_more_cores(crowd, mask, FEW_CORES) and not troop.has_dice(crowd):
            crowd = self._call(_Onward(call.block, tuple(call.given.items())), crowd, troop.standing, 0)
            return troop.narrowed(crowd, after)
        run = partial(self.weigher.run, call, needs=self.needs)
        return self._in_one_go((), run, mask, after, crowd, troop.standing)

    def _call(self, call: _Onward, crowd: Crowd[int], bound: Bound, depth: int) -> Crowd[int]:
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
        after: Crowd[int] = Crowd()
        # What these names held outside the call is put back when it ends.
        for outside, sheets in bundles.grouped(crowd, packing.mask(names)).items():
            inside = bundles.gathered([Share(sheets, outside & packing.mask(given))], crowd.out_of)
            inside = bundles.without(self._steps(block, inside, bound, depth), packing.mask(names))
            after.add(bundles.gathered([Share(inside.ways, outside)], inside.out_of) if outside else inside)
        return after

    def _steps(self, block: s.Block, crowd: Crowd[int], bound: Bound, depth: int) -> Crowd[int]:
        for need in self.needs.in_turn[block]:
            for step in need.steps:
                core = self.layout.core(need.reads.union(s.bound_by(step)))
                mask = self.packing.mask(core.live)
                if need.fork and self.bundles.has_more_cores(crowd, mask, FEW_CORES):
                    crowd = self._fork(step, need.fork, crowd, bound, depth)
                else:
                    take = partial(self.weigher.take, step, needs=self.needs, depth=depth)
                    crowd = self._in_one_go((block, step), take, mask, core, crowd, bound)
        return crowd

    def _in_one_go(
        self, doing: Hashable, take: _Taking, mask: int, kept: StateLayout, crowd: Crowd[int], bound: Bound
    ) -> Crowd[int]:
        outcomes = self._outcomes(doing, lambda scene: [(each, ()) for each in take(scene)], kept, bound)
        groups = self.bundles.grouped(crowd, mask)
        shares = [
            Share(sheets, each.flip, each.ways, each.out_of)
            for core, sheets in groups.items()
            for each in outcomes(core)
        ]
        return self.bundles.gathered(shares, crowd.out_of)

    def _fork(self, step: s.Step, fork: Fork, crowd: Crowd[int], bound: Bound, depth: int) -> Crowd[int]:
        """Those who are led to the same calls go on together, without what they no longer need."""

        def branches(scene: WeightedScene) -> list[Branch]:
            return [(scene, ())] if scene.values["dead"] else self.weigher.branches(step, scene, self.needs)

        layout = self.layout.core(fork.cells | self.needs.index.read_by(*fork.formulas))
        outcomes = self._outcomes(fork, branches, layout, bound)
        parties: dict[tuple[_Onward, ...], list[Share]] = {}
        for core, sheets in self._alike(fork, self.packing.mask(layout.live), crowd).items():
            for each in outcomes(core):
                parties.setdefault(each.onward, []).append(Share(sheets, each.flip, each.ways, each.out_of))
        after: Crowd[int] = Crowd()
        for onward, shares in parties.items():
            party = self.bundles.gathered(shares, crowd.out_of)
            for call in onward:
                party = self._call(call, self.bundles.without(party, self._done_with(call.block)), bound, depth + 1)
            after.add(party)
            limit(after.ways)
        return after

    def _alike(self, fork: Fork, mask: int, crowd: Crowd[int]) -> dict[int, Sheets]:
        """Bodies are of many kinds, but a formula that only counts their parts tells few of them apart."""
        index, packing = self.needs.index, self.packing
        counting: list[Formula] = [each for each in fork.formulas if each and only_counts_parts(each)]
        if not counting:
            return self.bundles.grouped(crowd, mask)
        others = fork.cells | index.read_by(*(each for each in fork.formulas if each not in counting))
        plain = packing.mask(self.layout.core(others).live)
        queries = {query for formula in counting for query in formula.queries}
        counters = [(self._counter(query), packing.mask(index.queried(query))) for query in queries]
        by_counts: dict[Hashable, int] = {}
        by_values: dict[Hashable, int] = {}

        @cache
        def first_of_kind(core: int) -> int:
            counts = core & plain, *[count(core & parts) for count, parts in counters]
            if counts not in by_counts:
                scene = self.troop.scene(core, {})
                by_counts[counts] = by_values.setdefault((core & plain, *[each(scene) for each in counting]), core)
            return by_counts[counts]

        return self.bundles.alike(self.bundles.opened(crowd, plain), mask, first_of_kind)

    def _counter(self, query: Query) -> Callable[[int], Any]:
        count = cache(lambda parts: self.troop.scene(parts, {}).query(query.function, query.word))
        return self._counters.setdefault(query, count)

    def _outcomes(
        self, doing: Hashable, branches: Callable[[WeightedScene], list[Branch]], kept: StateLayout, bound: Bound
    ) -> Callable[[int], list[_Outcome]]:
        troop, spend = self.troop, self.weigher.budget.spend
        known = self._known.setdefault((doing, *_seen(bound, kept.live)), {})
        spend(4)

        def outcomes(core: int) -> list[_Outcome]:
            if core not in known:
                known[core] = [
                    _Outcome(self._onward(calls), core ^ troop.pack(each, kept, bound), each.ways, each.out_of)
                    for each, calls in branches(troop.scene(core, bound))
                ]
                spend(2 * len(known[core]))
            return known[core]

        return outcomes

    def _onward(self, calls: Sequence[Call]) -> tuple[_Onward, ...]:
        if not calls:
            return ()
        lean, reads = self.needs.lean, self.needs.reads
        return tuple([_Onward(c.block, _seen(c.given, reads[c.block]), c.effect) for c in calls if lean.get(c.block)])

    def _done_with(self, block: s.Block) -> int:
        """The bits of the sheet that nothing reads from the start of a block on."""
        layout = self.layout
        still_live = layout.core(self.needs.live_within(block)).live
        return self.packing.mask(cell.effects(layout.effects).union(layout.names) - still_live)


def _seen(bound: Bound, cells: Cells) -> tuple[tuple[str, Any], ...]:
    """The engine reads its own names unannounced."""
    return tuple([item for item in bound.items() if item[0] in cells or item[0].startswith("#")])
