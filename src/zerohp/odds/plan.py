"""A course laid out as stages, each knowing what the rest still need of the sheet."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from zerohp.engine import Answer, Blow, Call, Effect, Move, Pass, Scene, Sheet
from zerohp.engine.clock import ELAPSE
from zerohp.engine.rolls import ROWS
from zerohp.odds.course import Leg, Probe, Tally, each_row_once
from zerohp.odds.needs import Cells, Needs, RulesIndex
from zerohp.odds.needs.constants import Choices, choices_in, constants_of
from zerohp.odds.needs.durations import longer_than
from zerohp.odds.needs.index import terms_of
from zerohp.odds.states import State, StateLayout, layout_of
from zerohp.rules.steps import Block, Roll

_ALWAYS_LIVE = frozenset(["dead"])


class Stage(Struct, frozen=True, eq=False):
    leg: Leg
    needs: Needs | None
    before: StateLayout
    after: StateLayout
    once_ended: StateLayout
    """What is still read of those to whom nothing more happens."""
    horizon: int
    """The seconds that pass in all later stages."""

    @property
    def kind(self) -> Hashable:
        """Equal for stages that do the same to every state."""
        return move_key(self.leg) if isinstance(self.leg, Move) else self.leg, self.needs, self.before, self.after


class Plan:
    def __init__(
        self, blow: Blow, legs: Sequence[Leg], dice: Sequence[Answer] = (), tally: Tally = each_row_once
    ) -> None:
        self.blow, self.rules, self.dice, self.tally = blow, blow.rules, tuple(dice), tally
        too_long = longer_than(sum([leg.seconds for leg in legs if type(leg) is Pass]))
        constants = constants_of(blow, [leg for leg in legs if isinstance(leg, Move)])
        self.index = _index(blow.rules, terms_of(blow.sheet.effects, too_long), too_long, blow.typed_names, constants)
        self.stages = _staged(self.index, blow, legs)

    @cached_property
    def round_length(self) -> int:
        return int(Scene(self.rules, self.blow.sheet, self.blow.standing).value("round"))

    @cached_property
    def everything(self) -> StateLayout:
        """Until the typed dice are used up every step is taken, since any might ask for one, so nothing is erased."""
        return layout_of(self.index, frozenset((*self.rules.values, ROWS)))

    def tables(self) -> set[str]:
        """The tables that any stage might roll on."""
        every = [stage.needs for stage in self.stages if stage.needs]
        rolls = [
            (step, needs) for needs in every for lean in needs.lean.values() for step in lean if isinstance(step, Roll)
        ]
        return {key for step, needs in rolls for key in self.index.reach.tables(step, needs.choices)}

    def lasting(self, group: str) -> frozenset[str]:
        """Those of a group's effects that nothing in the plan can end."""
        return self.rules.members[group].difference(*(stage.needs.may_end for stage in self.stages if stage.needs))

    def start(self, sheet: Sheet) -> State:
        return self.freeze(*self.opening(sheet), self.dice, self.stages[0].before)

    def opening(self, sheet: Sheet) -> tuple[dict[str, Any], tuple[Effect, ...]]:
        """The values and effects of a sheet as it sets out."""
        effects = sheet.effects and tuple([replace(effect, cause="", fresh=False) for effect in sheet.effects])
        return {**self.blow.standing, **sheet.values, ROWS: ()}, effects

    def freeze(
        self, values: dict[str, Any], effects: tuple[Effect, ...], dice: tuple[Answer, ...], layout: StateLayout
    ) -> State:
        if values.get(ROWS):
            values[ROWS] = self.tally(values[ROWS])
        if dice:
            return State(tuple(map(values.get, self.everything.names)), effects, dice)
        return State(tuple(map(values.get, layout.names)), effects and layout.thin(effects))

    def thaw(self, state: State, layout: StateLayout) -> dict[str, Any]:
        """A scene's values. Those that were erased are left out, so that reading one is an error."""
        names = (self.everything if state.dice else layout).names
        held = {name: value for name, value in zip(names, state.values, strict=True) if value is not None}
        return self.blow.standing | held


class Start(NamedTuple):
    """Those who set out on a plan, each with a chance of so many ways in `out_of`."""

    plan: Plan
    sheets: list[tuple[Sheet, int]]
    out_of: int
    places: Sequence[int]
    """In a sweep, everyone sets out once from each of these."""


def move_key(move: Move) -> Hashable:
    if isinstance(move, Call):
        return move.block, *move.given.items()
    return move.seconds, move.aid and move_key(move.aid), *move.given.items()


def _staged(index: RulesIndex, blow: Blow, legs: Sequence[Leg]) -> list[Stage]:
    """Work back from the last leg."""
    stages = []
    live = read_of_everyone = _ALWAYS_LIVE
    horizon = 0
    for leg in reversed(legs):
        needs = None
        if isinstance(leg, Move):
            needs, before = _needs(index, _blocks(leg), choices_in(blow, leg), live, read_of_everyone)
        else:
            read_of_everyone |= index.read_by(leg.formula)
            if isinstance(leg, Probe) and leg.beside:
                read_of_everyone |= {leg.beside}
            before = live | read_of_everyone
        layouts = layout_of(index, before), layout_of(index, live), layout_of(index, read_of_everyone)
        stages.append(Stage(leg, needs, *layouts, horizon))
        live = before
        if isinstance(leg, Pass):
            horizon += leg.seconds
    return stages[::-1]


def _blocks(move: Move) -> tuple[Block, ...]:
    if isinstance(move, Call):
        return (move.block,)
    return (ELAPSE, move.aid.block) if move.aid else (ELAPSE,)


_index = lru_cache(maxsize=64)(RulesIndex)


@lru_cache(maxsize=1024)
def _needs(
    index: RulesIndex, blocks: tuple[Block, ...], choices: Choices, live: Cells, read_of_everyone: Cells
) -> tuple[Needs, Cells]:
    """What a move needs, and the cells that are live before it. It overwrites nothing of the dead's."""
    needs = Needs(index, blocks, live, choices, repeating=blocks[0] is ELAPSE)
    return needs, (live | needs.touched) - (index.overwritten_by(blocks[0]) - read_of_everyone)
