"""A sheet cut down to the cells that are still needed, so that sheets which differ in nothing else are equal."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from zerohp.engine import FOREVER, Answer, Effect
from zerohp.engine.rolls import ROWS
from zerohp.engine.sheet import ON_SHEET
from zerohp.odds.course import PLACE
from zerohp.odds.needs import Cells, RulesIndex, cell
from zerohp.rules.model import DOOM, GROUPS

MARKS = cell.effects(GROUPS)


class State(Struct, frozen=True, cache_hash=True, gc=False):
    """A sheet as the sampler keeps it."""

    values: tuple[Any, ...]
    """In the order of a `StateLayout`."""
    effects: tuple[Effect, ...]
    dice: tuple[Answer, ...] = ()
    """The typed dice not yet used."""


class StateLayout:
    """What a state holds while these cells are live."""

    def __init__(self, index: RulesIndex, live: Cells) -> None:
        self.index, self.live = index, live
        rules = index.rules
        changing = [name for name, rule in rules.values.items() if rule.of in ON_SHEET or name in index.changing]
        self.names = ("dead", *(name for name in (*changing, ROWS, PLACE) if name != "dead" and name in live))
        self.every_name = sorted(name for name in live if not name.startswith("@"))
        """Even one that only a step binds. Their order is fixed, so that a question always takes the same work."""
        self.effects = {key for key in rules.effects if cell.effect(key) in live and key not in GROUPS}
        self.groups: dict[str, list[str]] = {}
        """For each effect, those of its groups that are live."""
        for group in GROUPS:
            for key in rules.members[group] if cell.effect(group) in live else ():
                self.groups.setdefault(key, []).append(group)
        self._cores: dict[Cells, StateLayout] = {}

    def core(self, touched: Cells) -> "StateLayout":
        """The part that must be at hand to read or change these cells. Any effect may leave a mark."""
        if touched not in self._cores:
            members = cell.effects(key for key in self.effects if touched & self.index.groups[key])
            self._cores[touched] = layout_of(self.index, touched | members | (self.live & MARKS) | {"dead"})
        return self._cores[touched]

    def thin(self, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        """The live effects, and one mark for each live group in place of the rest."""
        kept = []
        marks: dict[str, int] = {}
        for effect in effects:
            if effect.key in self.effects:
                kept.append(effect)
            else:
                for group in self.groups.get(effect.key, ()):
                    marks[group] = min(effect.left, marks.get(group, FOREVER)) if group == DOOM else FOREVER
        if marks:
            kept += [Effect(group, "", left) for group, left in marks.items()]
            kept.sort(key=lambda effect: effect.key)
        return tuple(kept)

    def reads_timer(self, key: str) -> bool:
        return cell.timer(key) in self.live or (self.index.rules.effects[key].lethal and cell.DOOM_TIMER in self.live)


layout_of = lru_cache(maxsize=1024)(StateLayout)
