"""What the engine says happened."""

from msgspec import Struct


class TableRoll(Struct, frozen=True):
    """One roll on a table."""

    table: str
    total: int
    """The true total, even where it is off the end of the table."""
    name: str
    text: str
    row: str
    """The totals that the row covers."""
    dice: str
    working: str
    """The sum, as in `3 + 4 overflow + 5 previous wound = 12`."""
    table_name: str


class Event(Struct, frozen=True, omit_defaults=True):
    """One thing that happened."""

    kind: str
    """table, reroll, dice, check, choice, effect, ended, score, part, died, note, good, bad or warning."""
    text: str
    who: str = ""
    at: int = 0
    """Seconds since the command began."""
    depth: int = 0
    """How many table rows it lies within."""
    roll: TableRoll | None = None
