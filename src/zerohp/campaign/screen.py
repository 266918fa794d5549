"""A small store for the web screen's own state, in the campaign's file but outside its journal, undo and dumps."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path

from zerohp.campaign.file import transaction
from zerohp.campaign.ledger import Ledger, Stale

Changes = Mapping[str, str | None]
"""Keys with their new text. None deletes a key."""


class Screen:
    """Keys and values are text. To write along with a command, give `Campaign.run` its `screen`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def revision(self) -> int:
        """Grows with each write here. The campaign's revision does not, so storing a die makes no form stale."""
        with transaction(self._path) as db:
            return int(db.execute("SELECT screen_revision FROM campaign").fetchone()[0])

    def get(self, key: str) -> str | None:
        with transaction(self._path) as db:
            return _get(db, key)

    def items(self, prefix: str = "") -> dict[str, str]:
        with transaction(self._path) as db:
            return dict(db.execute("SELECT key, value FROM screen WHERE substr(key, 1, ?) = ?", (len(prefix), prefix)))

    def update(self, changes: Changes, *, expect: int | None = None, holding: Changes | None = None) -> None:
        """Write all the changes or none.

        Raises `Stale` unless the campaign's revision is `expect`, and each key in `holding` still has that value.
        """
        with transaction(self._path, write=True) as db:
            if expect not in (None, Ledger(db).revision()):
                raise Stale
            if any(_get(db, key) != value for key, value in (holding or {}).items()):
                raise Stale
            write(db, changes)


def _get(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM screen WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None


def write(db: sqlite3.Connection, changes: Changes) -> None:
    for key, value in changes.items():
        if value is None:
            db.execute("DELETE FROM screen WHERE key = ?", (key,))
        else:
            db.execute("REPLACE INTO screen VALUES (?, ?)", (key, value))
    if changes:
        db.execute("UPDATE campaign SET screen_revision = screen_revision + 1")
