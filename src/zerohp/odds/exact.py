"""Exact odds: a crowd of sheets goes through the plan, and equal sheets merge after each stage."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial
from typing import Any

from zerohp.engine import Answer, Move, Pass
from zerohp.engine.rolls import ROWS
from zerohp.formula import Formula, TooLarge
from zerohp.odds.course import Only, Probe, Spare
from zerohp.odds.crowd import MOST_STATES, Crowd
from zerohp.odds.needs import cell
from zerohp.odds.passing import Passing
from zerohp.odds.plan import Stage, Start
from zerohp.odds.states import StateLayout
from zerohp.odds.stepping import Stepper
from zerohp.odds.troop import Troop
from zerohp.odds.weigher import Weigher, WeightedScene
from zerohp.odds.work import TOO_MANY
from zerohp.rules.steps import Let

Chances = dict[Any, Fraction]
_READING = "#reading"
_FAIR_SAMPLE = 30
"""Fewer sheets than this say little of how fast a crowd grows."""


class ExactWalk:
    """One crowd's way through a plan. Raises `TooLarge` once the weigher's budget is spent."""

    def __init__(self, start: Start, weigher: Weigher) -> None:
        plan = start.plan
        self.plan, self.weigher = plan, weigher
        self.troop = Troop(plan, weigher)
        self.packing, self.bundles = self.troop.packing, self.troop.bundles
        self._steppers = cache(partial(Stepper, self.troop))
        self.passing = Passing(self.troop, self._steppers)
        self.going = self.troop.setting_out(start)
        self.ended: dict[StateLayout, Crowd] = {}
        """The dead and the spared, who take no more moves. They are never in bundles."""
        self._last_fall = next((each for each in reversed(plan.stages) if isinstance(each.leg, Spare)), None)
        self._size_before = _FAIR_SAMPLE

    def readings(self) -> Iterator[Chances]:
        """The chances of each value, at each probe in turn. They add up to the share of the start that is left."""
        stages = self.plan.stages
        for stage in stages:
            leg = stage.leg
            self.weigher.budget.spend_on_sheets(len(self.going.ways))
            if isinstance(leg, Move):
                self._move(leg, stage)
                continue
            if isinstance(leg, Probe):
                chances = self._read(leg, stage.before)
                if stage is not stages[-1]:
                    # Other walks go on meanwhile, so this one first lets go of its many bundles.
                    self.going = self.bundles.tied(self.going, afresh=True)
                yield chances
            elif isinstance(leg, Only):
                self._keep_only(leg, stage.before)
            else:
                self._spare(leg, stage)
            if stage is not stages[-1]:
                if isinstance(leg, Probe) and leg.beside == ROWS:
                    self._forget_rows()
                self._narrow(stage)

    @property
    def anyone_left(self) -> bool:
        return any(crowd.ways for crowd in (self.going, *self.ended.values()))

    def unused_dice(self) -> tuple[Answer, ...]:
        """The typed dice that nothing asked for, however things went."""
        crowds = (self.going, *self.ended.values())
        return min((dice for crowd in crowds for dice in self.troop.dice_left(crowd)), key=len, default=())

    def _move(self, move: Move, stage: Stage) -> None:
        needs = stage.needs
        assert needs
        if not (isinstance(move, Pass) or needs.keeps(move.block) or self.plan.dice):
            self._narrow(stage)
            return
        crowd = self.bundles.tied(self.going)
        if isinstance(move, Pass):
            crowd = self.passing.through(move, needs, stage, crowd)
        else:
            crowd = self._steppers(needs, stage.before, stage.after).through(move, crowd)
        if stage.after is not stage.once_ended:
            dead = self.packing.mask(["dead"])
            ended, crowd = self.bundles.split(crowd, dead, lambda core: self.packing.value("dead", core))
            self._end(ended, stage.after, stage.once_ended)
        self.going = self.passing.without_distant_timers(crowd.reduced(), stage)

    def _narrow(self, stage: Stage) -> None:
        self.going = self.troop.narrowed(self.going, stage.before, stage.after)

    def _end(self, crowd: Crowd, layout: StateLayout, once_ended: StateLayout) -> None:
        if crowd.ways:
            ending = self.bundles.loose(self.troop.narrowed(crowd, layout, once_ended))
            self.ended[once_ended] = self.bundles.joined([self.ended.get(once_ended, Crowd()), ending]).reduced()

    def _spare(self, spare: Spare, stage: Stage) -> None:
        lasting = self.plan.lasting(spare.or_lasting) if spare.or_lasting else frozenset()

        def is_spared(scene: WeightedScene) -> bool:
            return any(effect.key in lasting for effect in scene.effects) or spare.formula(scene)

        mask = self._mask(self.going, stage.before, spare.formula, cell.effects(lasting))
        spared, self.going = self._split(self.going, mask, is_spared)
        self._end(spared, stage.before, stage.once_ended)
        # Nor is a fall begun, if the crowd grew so much in the last that it would not fit for the next.
        size = self.bundles.size(self.going)
        if size * size // self._size_before > 2 * MOST_STATES and stage is not self._last_fall:
            raise TooLarge(TOO_MANY)
        self._size_before = max(size, _FAIR_SAMPLE)

    def _keep_only(self, only: Only, layout: StateLayout) -> None:
        def kept(crowd: Crowd, layout: StateLayout) -> Crowd:
            return self._split(crowd, self._mask(crowd, layout, only.formula), only.formula)[0]

        self.going = kept(self.going, layout)
        self.ended = {layout: kept(crowd, layout) for layout, crowd in self.ended.items()}

    def _forget_rows(self) -> None:
        none, rows = self.packing.pack([(ROWS, ())]), self.packing.mask([ROWS])
        self.going = self.bundles.mapped(self.going, rows, lambda _: none)
        self.ended = {key: self.bundles.mapped(crowd, rows, lambda _: none) for key, crowd in self.ended.items()}

    def _read(self, probe: Probe, layout: StateLayout) -> Chances:
        chances, packing = Chances(), self.packing
        for held, crowd in ((layout, self.going), *self.ended.items()):
            read, beside = self._mask(crowd, held, probe.formula), packing.mask([probe.beside])
            cores = self.bundles.loose(self.bundles.without(crowd, packing.whole & ~(read | beside))).ways
            self.weigher.budget.spend(len(cores))
            values = {core: self._values(probe, core) for core in {bits & read for bits in cores}}
            counts: dict[tuple[Any, int], int] = {}
            for bits, ways in cores.items():
                for value, count, out_of in values[bits & read]:
                    key = (value, packing.value(probe.beside, bits)) if beside else value, out_of
                    counts[key] = counts.get(key, 0) + ways * count
            for (reading, out_of), ways in counts.items():
                chance = Fraction(ways, crowd.out_of * out_of)
                chances[reading] = chances[reading] + chance if reading in chances else chance
        return chances

    def _values(self, probe: Probe, core: int) -> list[tuple[Any, int, int]]:
        """A formula may roll dice of its own, which take none of the typed ones."""
        scene = self.troop.scene(core, self.troop.standing)
        if not probe.formula.throws:
            return [(probe.formula(scene), 1, 1)]
        scene.dice = ()
        branches = self.weigher.branches(Let(_READING, probe.formula), scene)
        return [(each.values[_READING], each.ways, each.out_of) for each, _ in branches]

    def _mask(self, crowd: Crowd, layout: StateLayout, formula: Formula, also: Iterable[str] = ()) -> int:
        return self.troop.mask(crowd, layout, self.plan.index.read_by(formula).union(also))

    def _split(self, crowd: Crowd, mask: int, test: Callable[[WeightedScene], object]) -> tuple[Crowd, Crowd]:
        return self.bundles.split(crowd, mask, lambda core: test(self.troop.scene(core, self.troop.standing)))
