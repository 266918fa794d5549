"""A sheet as one whole number, in which each cell has bits of its own.

The part of a sheet that a step touches, its core, is then a mask away, and changing it is flipping some bits.
"""

from bisect import insort
from collections.abc import Callable, Hashable, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from zerohp.engine import FOREVER, Effect
from zerohp.odds.needs import cell

RESERVED = (1 << 24) - 1
"""The bits that no cell has."""


class _Field:
    __slots__ = ("codes", "held", "latest", "mask", "name")

    def __init__(self, name: str) -> None:
        self.name = name
        self.mask = self.latest = 0
        self.codes: dict[Hashable, int] = {}
        self.held: dict[int, Any] = {}


class Packing:
    """A cell whose bits are all 0 holds nothing. It is given another bit whenever it has used up those that it has."""

    def __init__(self) -> None:
        self._fields: dict[str, _Field] = {}
        self._values: list[_Field] = []
        self._effects: list[_Field] = []
        self._used = RESERVED
        self._masks: dict[frozenset[str], int] = {}
        self.timed: set[str] = set()
        """The effects that have had a timer."""

    @property
    def whole(self) -> int:
        """Like any mask, it holds for the sheets packed so far."""
        return self._used ^ RESERVED

    def mask(self, cells: Iterable[str]) -> int:
        cells = frozenset(cells)
        if cells not in self._masks:
            self._masks[cells] = sum([field.mask for name, field in self._fields.items() if name in cells])
        return self._masks[cells]

    def pack(self, values: Iterable[tuple[str, Any]], effects: tuple[Effect, ...] = ()) -> int:
        bits, fields = 0, self._fields
        for name, value in values:
            bits |= (name in fields and fields[name].codes.get(value)) or self._new_code(name, value, self._values)
        for key, same in groupby(effects, attrgetter("key")) if effects else ():
            name, held = cell.effect(key), tuple(same)
            bits |= (name in fields and fields[name].codes.get(held)) or self._new_effects(name, held)
        return bits

    def value(self, name: str, bits: int) -> Any:
        field = self._fields[name]
        return field.held[bits & field.mask]

    def values(self, bits: int) -> dict[str, Any]:
        return {field.name: field.held[code] for field in self._values if (code := bits & field.mask)}

    def effects(self, bits: int) -> tuple[Effect, ...]:
        return tuple([each for field in self._effects if (code := bits & field.mask) for each in field.held[code]])

    def changed(self, bits: int, change: Callable[[Effect], Effect]) -> int:
        effects = self.effects(bits)
        return bits ^ self.pack((), effects) ^ self.pack((), tuple(map(change, effects)))

    def _new_effects(self, name: str, held: tuple[Effect, ...]) -> int:
        if any(effect.left < FOREVER for effect in held):
            self.timed.add(held[0].key)
        return self._new_code(name, held, self._effects)

    def _new_code(self, name: str, held: Hashable, kind: list[_Field]) -> int:
        field = self._fields.get(name)
        if field is None:
            field = self._fields[name] = _Field(name)
            insort(kind, field, key=attrgetter("name"))
        # Counting up by one, in the field's own bits.
        code = (field.latest - field.mask) & field.mask
        if not code:
            code = self._used + 1
            self._used |= code
            field.mask |= code
            self._masks.clear()
        field.latest = field.codes[held] = code
        field.held[code] = held
        return code
