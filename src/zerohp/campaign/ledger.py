"""Reading and writing the party and the journal, within one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import DecodeError, json, structs

from zerohp.campaign.file import as_json
from zerohp.campaign.party import Party
from zerohp.campaign.records import Change, Entry, Member, Status, World
from zerohp.errors import ZerohpError
from zerohp.rules import Sources

T = TypeVar("T")


class Stale(ZerohpError):
    """The campaign is no longer as the caller last saw it, so the command was not applied."""

    def __init__(self) -> None:
        super().__init__("The campaign changed in the meantime, so this was not applied. Look again, then retry.")


def _read(text: object, kind: type[T]) -> T:
    if not isinstance(text, str):  # Where part of a file was lost, SQLite gives NULL without complaint.
        raise DecodeError("A record is missing")
    return json.decode(text, type=kind)


@lru_cache(maxsize=16)
def _sources(text: str) -> Sources:
    return json.decode(text, type=Sources)


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def _one(self, kind: type[T], query: str, *values: object) -> T:
        row = self.db.execute(query, values).fetchone()
        if row is None or not isinstance(row[0], kind):
            raise DecodeError(f"Nothing answers {query}")
        return row[0]

    # The present.

    def revision(self) -> int:
        return self._one(int, "SELECT revision FROM campaign")

    def party(self) -> Party:
        world = json.decode(self._one(str, "SELECT world FROM campaign"), type=World)
        rows = self.db.execute("SELECT member FROM members ORDER BY id")
        return self._party(world, (_read(text, Member) for (text,) in rows))

    def _party(self, world: World, members: Iterable[Member]) -> Party:
        return Party(world, tuple(members), tuple(map(self.sources, world.rulesets)), self.revision())

    def sources(self, digest: str) -> Sources:
        return _sources(self._one(str, "SELECT sources FROM rulesets WHERE digest = ?", digest))

    def shelve(self, rulesets: Mapping[str, Sources]) -> None:
        rows = [(digest, as_json(sources)) for digest, sources in rulesets.items()]
        self.db.executemany("INSERT OR IGNORE INTO rulesets VALUES (?, ?)", rows)

    def begin(self, start: Change, rulesets: Mapping[str, Sources]) -> None:
        self.db.execute("INSERT INTO campaign VALUES (0, 0, '')")
        self.shelve(rulesets)
        self.apply(start)

    def apply(self, change: Change) -> None:
        self.db.execute("UPDATE campaign SET revision = revision + 1, world = ?", (as_json(change.world),))
        for id_, member in change.members.items():
            if member is None:
                self.db.execute("DELETE FROM members WHERE id = ?", (id_,))
            else:
                self.db.execute("REPLACE INTO members VALUES (?, ?)", (id_, as_json(member)))

    # The journal.

    def record(self, entry: Entry, before: Party, after: Party) -> Entry:
        """Make `after` the present, and journal how it came about."""
        old, new = ({member.id: member for member in party.members} for party in (before, after))
        touched = [id_ for id_ in old | new if old.get(id_) != new.get(id_)]
        undo = Change(before.world, {id_: old.get(id_) for id_ in touched})
        redo = Change(after.world, {id_: new.get(id_) for id_ in touched})
        if after.world.rulesets != before.world.rulesets:
            self.shelve(dict(zip(after.world.rulesets, after.shelf, strict=True)))
        self.db.execute("UPDATE journal SET status = 'dropped' WHERE status = 'undone'")
        entry = structs.replace(entry, number=self._one(int, "SELECT coalesce(max(number), 0) + 1 FROM journal"))
        self.append(entry, undo, redo)
        self.apply(redo)
        return entry

    def append(self, entry: Entry, before: Change, after: Change) -> None:
        head = (entry.number, entry.status, entry.began, entry.ended, entry.written)
        self.db.execute(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*head, *map(as_json, (entry, before, after)))
        )
        mentions = [(id_, entry.number) for id_ in set(entry.characters.values())]
        self.db.executemany("INSERT INTO mentions VALUES (?, ?)", mentions)

    def entries(self, clauses: str, *values: object, source: str = "journal") -> Iterator[Entry]:
        for status, text in self.db.execute(f"SELECT status, entry FROM {source} {clauses}", values):
            yield structs.replace(_read(text, Entry), status=status)

    def entry(self, number: int) -> Entry | None:
        return next(self.entries("WHERE number = ?", number), None) if 0 < number < 2**63 else None

    def change(self, number: int, side: str) -> Change:
        return json.decode(self._one(str, f"SELECT {side} FROM journal WHERE number = ?", number), type=Change)

    def next_to(self, verb: str) -> Entry | None:
        """The entry that `undo`, or `redo`, would act on."""
        status, order = ("done", "DESC") if verb == "undo" else ("undone", "ASC")
        return next(self.entries(f"WHERE status = ? ORDER BY number {order} LIMIT 1", status), None)

    def step(self, verb: str) -> Entry:
        """Undo or redo one entry."""
        if (entry := self.next_to(verb)) is None:
            raise ZerohpError(f"There is nothing to {verb}.")
        status: Status = "undone" if verb == "undo" else "done"
        self.apply(self.change(entry.number, "before" if verb == "undo" else "after"))
        self.db.execute("UPDATE journal SET status = ? WHERE number = ?", (status, entry.number))
        return structs.replace(entry, status=status)

    def party_before(self, number: int) -> Party:
        now = self.party()
        world = now.world
        members: dict[int, Member | None] = {member.id: member for member in now.members}
        query = "SELECT before FROM journal WHERE status = 'done' AND number >= ? ORDER BY number DESC"
        for (text,) in self.db.execute(query, (number,)):
            change = _read(text, Change)
            world = change.world
            members |= change.members
        return self._party(world, filter(None, (members[id_] for id_ in sorted(members))))

    # Tokens that may be used once.

    def spent_on(self, token: str | None) -> Entry | None:
        return next(self.entries("JOIN tokens USING (number) WHERE token = ?", token), None) if token else None

    def spend(self, token: str | None, entry: Entry) -> None:
        if token:
            self.db.execute("INSERT INTO tokens VALUES (?, ?)", (token, entry.number))
