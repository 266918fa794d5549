"""The cells of a sheet: the smallest things that a step can read or change.

A value's cell is its name, as in `con`. The others are spelt here. A group (doom, maiming, harm) has cells as an effect
does, but they ask only whether any of its members is there and, for doom, which runs out first.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from zerohp.formula import Formula
from zerohp.rules.model import DOOM
from zerohp.rules.steps import Block, Step

Cells = frozenset[str]
NONE: Cells = frozenset()


class Fork(Struct, frozen=True, eq=False):
    """What a step goes by in choosing the calls that follow it: some cells, and the values of some formulas."""

    cells: Cells
    formulas: tuple[Formula | None, ...] = ()


class Need(Struct, frozen=True):
    """A step that matters: the cells that it reads, and the least that must be done in its place."""

    reads: Cells
    steps: tuple[Step, ...]
    fork: Fork | None = None
    calls: Sequence[Block] = ()
    """The blocks that it is sure to call, if it does nothing else and gives them nothing."""


def effect(key: str) -> str:
    """Whether an effect is on the sheet."""
    return f"@{key}"


def effects(keys: Iterable[str]) -> Cells:
    return frozenset(map(effect, keys))


def own(key: str, name: str) -> str:
    """One of an effect's own values, such as a wound's DC."""
    return f"@{key}.{name}"


def timer(key: str) -> str:
    """The exact time left on an effect."""
    return f"@@{key}"


ANY_DOOM, DOOM_TIMER = effect(DOOM), timer(DOOM)
TIME_ASKED = "@@"
"""Read by any formula that asks how long something has left."""
