"""The SQLite file: its layout, its transactions, and what to say when it fails."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import msgspec

from zerohp.errors import ZerohpError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"0hp!")
PATIENCE = 30
"""Seconds to wait for another writer."""

_LAYOUT = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE campaign (revision INTEGER NOT NULL, screen_revision INTEGER NOT NULL, world TEXT NOT NULL);
CREATE TABLE rulesets (digest TEXT PRIMARY KEY, sources TEXT NOT NULL);
CREATE TABLE members (id INTEGER PRIMARY KEY, member TEXT NOT NULL);
CREATE TABLE journal (
    number INTEGER PRIMARY KEY, status TEXT NOT NULL, began INTEGER NOT NULL, ended INTEGER NOT NULL,
    written TEXT NOT NULL, entry TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL
);
CREATE INDEX journal_by_status ON journal (status, number);
CREATE TABLE mentions (member INTEGER, number INTEGER, PRIMARY KEY (member, number)) WITHOUT ROWID;
CREATE TABLE tokens (token TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE screen (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
"""

_DAMAGED = "is damaged or cut short. Use a backup, or restore a dump."
_NOT_OURS = "is not a zerohp campaign. Name another file; a dump opens with: zerohp restore FILE"
_FAILURES = {
    sqlite3.SQLITE_NOTADB: _NOT_OURS,
    sqlite3.SQLITE_BUSY: "is being held by another program. Nothing was changed; try again.",
    sqlite3.SQLITE_FULL: "cannot grow, as the disk is full. Nothing was changed; free some space.",
    sqlite3.SQLITE_IOERR: "could not be read or written: the disk may be full or failing. Nothing was changed.",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Nothing was changed; copy it somewhere writable.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read and write it, and its folder.",
}


def as_json(record: object) -> str:
    return msgspec.json.encode(record).decode()


class _Connection(sqlite3.Connection):
    """Closes its cursors too: one left half read by an error would keep the file locked for as long as it lived."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._cursors.add(cursor := self.cursor())
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        while self._cursors:
            self._cursors.pop().close()
        super().close()


@contextmanager
def _connected(path: Path, called: Path) -> Iterator[sqlite3.Connection]:
    # The rollback journal, not WAL: at rest a campaign is one file, which can be copied or kept in a synced folder.
    try:
        address = f"{path.absolute().as_uri()}?mode=rw"
        with closing(
            sqlite3.connect(address, timeout=PATIENCE, isolation_level=None, factory=_Connection, uri=True)
        ) as db:
            yield db
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise ZerohpError(f"{called} {_FAILURES.get(code, _DAMAGED)}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise damaged(called) from error


def damaged(path: Path) -> ZerohpError:
    return ZerohpError(f"{path} {_DAMAGED}")


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing. Each has a connection of its own, so any thread may use a campaign and none need close it."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
        mend = "To choose another: zerohp use NAME. To start one: zerohp new RULESET"
        raise ZerohpError(f"There is no campaign at {path}. {mend}")
    with _connected(path, path) as db:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        _check(db, path)
        yield db
        db.execute("COMMIT")


def _check(db: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(db.execute(f"PRAGMA {name}").fetchone()[0])

    if pragma("application_id") != APPLICATION_ID:
        if not path.stat().st_size:
            raise ZerohpError(f"{path} is not a zerohp campaign: it is empty. Use a backup, or delete it.")
        raise ZerohpError(f"{path} {_NOT_OURS}")
    if (version := pragma("user_version")) > FORMAT:
        raise ZerohpError(f"{path} is in campaign format {version}, from a newer zerohp. Upgrade zerohp to open it.")
    # SQLite reads a last page that was cut short as if it ended in zeros.
    if path.stat().st_size < pragma("page_count") * pragma("page_size"):
        raise damaged(path)


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that appears at `path` only once it is whole. A file already there is refused."""
    scratch = path.parent / f".{os.urandom(8).hex()}.zerohp-new"
    try:
        if os.path.lexists(path):
            raise FileExistsError
        if os.path.lexists(left_over := f"{path}-journal"):
            # SQLite would roll another campaign's half-written command back into the new file, and ruin it.
            mend = "Move it along with that campaign, or delete it if the campaign is gone."
            raise ZerohpError(f"{left_over} is left from a campaign that was here. {mend}", field="name")
        scratch.touch()
        with _connected(scratch, path) as db:
            yield db
        path.touch(exist_ok=False)
        scratch.replace(path)
    except FileExistsError:
        raise ZerohpError(f"{path} exists already, and was left alone. Choose another name.", field="name") from None
    except OSError as error:
        raise ZerohpError(f"{path} cannot be written: {error.strerror}.", field="name") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def new_campaign(path: Path) -> Iterator[sqlite3.Connection]:
    with new_file(path) as db:
        db.execute("BEGIN")
        for statement in _LAYOUT.split(";"):
            db.execute(statement)
        yield db
        db.execute("COMMIT")
