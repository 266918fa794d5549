"""The sheets of one exact walk: packed into numbers, unpacked for the engine, and cut down to what is still needed."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from zerohp.engine import Answer
from zerohp.engine.rolls import ROWS
from zerohp.odds.bundles import Bundles
from zerohp.odds.course import PLACE
from zerohp.odds.crowd import Crowd
from zerohp.odds.needs import Cells, cell
from zerohp.odds.packing import Packing
from zerohp.odds.plan import Plan, Start
from zerohp.odds.states import MARKS, StateLayout
from zerohp.odds.weigher import Weigher, WeightedScene
from zerohp.rules.steps import Block

_DICE = "#dice"

Bound = Mapping[str, Any]
"""The names that have one value for a whole crowd, as options do. A sheet holds one only where it differs."""


class Troop:
    def __init__(self, plan: Plan, weigher: Weigher) -> None:
        self.plan, self.weigher, self.standing = plan, weigher, plan.blow.standing
        self.packing, self.bundles = Packing(), Bundles(weigher.budget)
        self.costly: set[Block] = set()
        """The calls that have been much work for few sheets."""

    @cached_property
    def _whole_sheet(self) -> Cells:
        return self.plan.everything.live | cell.effects(self.plan.rules.effects) | {_DICE}

    def setting_out(self, start: Start) -> Crowd:
        plan, weighed = self.plan, []
        places = [self.packing.pack([(PLACE, place)]) for place in start.places] or [0]
        for sheet, ways in start.sheets:
            scene = WeightedScene(self.weigher, *plan.opening(sheet), plan.dice)
            bits = self.pack(scene, plan.stages[0].before, self.standing)
            weighed += [(bits | place, ways, start.out_of) for place in places]
        return Crowd.of(weighed)

    def scene(self, bits: int, bound: Bound) -> WeightedScene:
        values = {**bound, **self.packing.values(bits)}
        return WeightedScene(self.weigher, values, self.packing.effects(bits), values.pop(_DICE, ()))

    def pack(self, scene: WeightedScene, layout: StateLayout, bound: Bound) -> int:
        values, effects = scene.values, scene.effects
        if values.get(ROWS):
            values[ROWS] = self.plan.tally(values[ROWS])
        names = (self.plan.everything if scene.dice else layout).every_name
        own = [(name, value) for name in names if (value := values.get(name)) is not None and value != bound.get(name)]
        if scene.dice:
            return self.packing.pack([*own, (_DICE, scene.dice)], effects)
        return self.packing.pack(own, effects and layout.thin(effects))

    def dice_left(self, crowd: Crowd) -> list[tuple[Answer, ...]]:
        """The typed dice that each kind of sheet has not used."""
        return [self.scene(core, {}).dice for core in self.bundles.cores(crowd, self.packing.mask([_DICE]))]

    def has_dice(self, crowd: Crowd) -> bool:
        return bool(self.plan.dice) and any(self.dice_left(crowd))

    def mask(self, crowd: Crowd, layout: StateLayout, touched: Cells) -> int:
        """The bits that must be at hand. Until the typed dice are used up any step may be taken, so that is all."""
        return self.packing.mask(self._whole_sheet if self.has_dice(crowd) else layout.core(touched).live)

    def narrowed(self, crowd: Crowd, before: StateLayout, after: StateLayout) -> Crowd:
        """Most cells are simply forgotten, but an effect may leave a mark."""
        if before.live == after.live:
            return crowd
        packing, bundles = self.packing, self.bundles
        if self.has_dice(crowd):
            mask = packing.whole
        else:
            marking = cell.effects(after.groups) | MARKS
            crowd = bundles.without(crowd, packing.whole ^ packing.mask(after.live | marking))
            if not (mask := packing.mask(marking - after.live)):
                return crowd
            mask |= packing.mask(MARKS)
        return bundles.mapped(crowd, mask, lambda core: self.pack(self.scene(core, {}), after, self.standing))
