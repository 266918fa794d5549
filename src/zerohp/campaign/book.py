"""A campaign's file as a whole: making it, running commands on it and reading it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Self

from msgspec import structs

from zerohp.campaign import chronicle, dump
from zerohp.campaign.adoption import digest
from zerohp.campaign.command import Command, as_typed, tidied
from zerohp.campaign.file import damaged, new_campaign, new_file, transaction
from zerohp.campaign.ledger import Ledger, Stale
from zerohp.campaign.outcome import Outcome, carry_out
from zerohp.campaign.party import Party
from zerohp.campaign.records import Change, Entry, World
from zerohp.campaign.replay import Unanswered
from zerohp.campaign.screen import Changes, Screen, write
from zerohp.engine import Answer, Answers, Blow, Character, Event, Question, read_values
from zerohp.errors import ZerohpError
from zerohp.formula import DAY
from zerohp.rules import Sources, built_in, from_sources, gather
from zerohp.rules.model import slug

File = str | PathLike[str]
_STEPS = ("undo", "redo")
_LARGEST = 2**62


def sources_of(ruleset: File | Sources, crits: File | None = None) -> Sources:
    """A file is remembered by its whole path, so that its edits can be taken up from any folder."""

    def anchored(name: File) -> File:
        is_built_in = isinstance(name, str) and slug(name) in built_in()
        return Path(name).absolute() if not is_built_in and os.path.isfile(name) else name  # noqa: PTH113

    return ruleset if isinstance(ruleset, Sources) else gather(anchored(ruleset), anchored(crits) if crits else None)


class Book:
    """The part of `Campaign` that knows about the file."""

    def __init__(self, path: File) -> None:
        self.path = Path(path).absolute()
        self.screen = Screen(self.path)

    def __repr__(self) -> str:
        return f"<Campaign {self.name}>"

    @classmethod
    def create(
        cls,
        path: File,
        ruleset: File | Sources,
        *,
        crits: File | None = None,
        options: Mapping[str, object] | None = None,
    ) -> Self:
        """Start a campaign, with its own copy of the rules. A file that exists is refused."""
        sources = sources_of(ruleset, crits)
        chosen = read_values(from_sources(sources), as_typed(options or {}), ("option",))
        with new_campaign(Path(path)) as db:
            Ledger(db).begin(Change(World((digest(sources),), chosen), {}), {digest(sources): sources})
        return cls(path)

    @classmethod
    def open(cls, path: File) -> Self:
        """Open a campaign. Nothing is held between calls, so there is nothing to close, and threads may share it."""
        campaign = cls(path)
        with campaign._ledger() as ledger:
            ledger.revision()
        return campaign

    @classmethod
    def restore(cls, path: File, dumped: str | bytes) -> Self:
        """Make a new campaign from what `dump` gave."""
        dump.restore(Path(path), dumped)
        return cls(path)

    @contextmanager
    def _ledger(self, *, write: bool = False) -> Iterator[Ledger]:
        with transaction(self.path, write=write) as db:
            yield Ledger(db)

    # Commands.

    def run(
        self,
        command: Command,
        answers: Answers | None = None,
        *,
        expect: int | None = None,
        once: str | None = None,
        screen: Changes | Callable[[Outcome], Changes] | None = None,
        log: list[Event] | None = None,
    ) -> Outcome:
        """Carry a command out as one transaction. With no `answers`, every die is rolled.

        If `once` was used before, nothing is done and the outcome is `repeated`. Failing that, `Stale` is raised
        unless the revision is `expect`. `screen` is written in the same transaction; a function is given the outcome,
        for the entry's number. `log` fills as things happen. Nobody is asked anything while the file is locked.
        """
        command, answers = tidied(command), answers or Answers()
        asked = None
        if answers.ask and command.verb not in _STEPS:
            with self._ledger() as ledger:
                if repeat := _guard(ledger, expect, once):
                    return repeat
                party = ledger.party()
            first = len(answers.given)
            asked = carry_out(party, command, answers, log)
            if asked.question:
                raise Unanswered(asked.question)
        with self._ledger(write=True) as ledger:
            if repeat := _guard(ledger, expect, once):
                return repeat
            party = ledger.party()
            if command.verb in _STEPS:
                outcome = Outcome(ledger.step(command.verb), party, ledger.party())
            else:
                if asked is None:
                    outcome = carry_out(party, command, answers, log)
                else:
                    outcome = _brought_up_to_date(asked, party, command, answers.given[first:])
                entry = ledger.record(outcome.entry, party, outcome.party)
                after = structs.replace(outcome.party, revision=ledger.revision())
                outcome = structs.replace(outcome, entry=entry, party=after)
            ledger.spend(once, outcome.entry)
            write(ledger.db, screen(outcome) if callable(screen) else screen or {})
        return outcome

    def preview(self, command: Command, answers: Answers | None = None, *, log: list[Event] | None = None) -> Outcome:
        """What a command would do. Nothing is written. With `recorded` answers, it stops at the next question."""
        if command.verb in _STEPS:
            raise ZerohpError(f"{command.verb} has no preview. Ask for next_{command.verb}().")
        return carry_out(self.party(), tidied(command), answers or Answers(), log)

    # The present.

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def revision(self) -> int:
        """Grows with every command, undo and redo, from any program. It is cheap enough to poll."""
        with self._ledger() as ledger:
            return ledger.revision()

    def party(self, before: int | None = None) -> Party:
        """The party and the clock now, or as they stood `before` the journal entry of that number."""
        with self._ledger() as ledger:
            return ledger.party() if before is None else ledger.party_before(min(before, _LARGEST))

    def character(self, name: str) -> Character:
        return self.party()[name]

    def blow(self, name: str, then: Iterable[str] = (), values: Mapping[str, object] | None = None) -> Blow:
        """A character as they are now with steps to come, for the odds. See `Party.blow`."""
        return self.party().blow(name, then, values)

    # The past.

    def log(
        self,
        who: str = "",
        *,
        limit: int | None = None,
        before: int | None = None,
        days: tuple[int, int] | None = None,
        written: date | None = None,
        undone: bool = False,
    ) -> list[Entry]:
        """The last `limit` journal entries that match, oldest first.

        `before` is an entry's number, for paging. `days` are the first and last day of the game, from 1, and
        `written` is a real date. `undone` includes what was taken back.
        """
        with self._ledger() as ledger:
            tests: dict[str, object] = {} if undone else {"status = ?": "done"}
            if who:
                tests["member = ?"] = ledger.party().member(who).id
            if before is not None:
                tests["number < ?"] = before
            if days:
                tests |= {"ended >= ?": (days[0] - 1) * DAY, "began < ?": days[1] * DAY}
            if written:
                tests["substr(written, 1, 10) = ?"] = written.isoformat()
            given = (*tests.values(), -1 if limit is None else limit)
            values = [max(-_LARGEST, min(each, _LARGEST)) if isinstance(each, int) else each for each in given]
            clauses = f"WHERE {' AND '.join(tests) or 1} ORDER BY number DESC LIMIT ?"
            # CROSS JOIN makes SQLite walk the character's own entries, not the whole journal.
            source = "mentions CROSS JOIN journal USING (number)" if who else "journal"
            return list(ledger.entries(clauses, *values, source=source))[::-1]

    def entry(self, number: int) -> Entry | None:
        with self._ledger() as ledger:
            return ledger.entry(number)

    def next_undo(self) -> Entry | None:
        """The entry that `undo` would take back."""
        with self._ledger() as ledger:
            return ledger.next_to("undo")

    def next_redo(self) -> Entry | None:
        with self._ledger() as ledger:
            return ledger.next_to("redo")

    def chronicle(self, *, html: bool = False) -> str:
        """Each character's wounds, the retired and the graveyard, as Markdown or as a page that stands alone."""
        tell = chronicle.as_html if html else chronicle.as_markdown
        with self._ledger() as ledger:
            return tell(self.name, ledger.party(), ledger.entries("WHERE status = 'done' ORDER BY number"))

    def dump(self) -> str:
        """The rules, the party and the whole journal as JSON. The screen's store is left out."""
        with self._ledger() as ledger:
            return dump.dump(ledger)

    def backup(self, path: File) -> None:
        """Copy the campaign to a new file. It is safe while others are writing, and a damaged file is refused."""
        with self._ledger() as ledger:
            if ledger.db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(self.path)
            with new_file(Path(path)) as copy:
                ledger.db.backup(copy)


def _guard(ledger: Ledger, expect: int | None, once: str | None) -> Outcome | None:
    if entry := ledger.spent_on(once):
        party = ledger.party()
        return Outcome(entry, party, party, repeated=True)
    if expect not in (None, ledger.revision()):
        raise Stale
    return None


def _brought_up_to_date(asked: Outcome, now: Party, command: Command, given: list[tuple[Question, Answer]]) -> Outcome:
    """If someone else wrote while a person was rolling, the dice stand so long as the questions are the same."""
    if now.revision == asked.before.revision:
        return asked
    waiting = given[::-1]

    def ask(question: Question) -> Answer:
        if not waiting or waiting[-1][0] != question:
            raise Stale
        return waiting.pop()[1]

    again = carry_out(now, command, Answers(ask=ask))
    if waiting or again.events != asked.events:
        raise Stale
    return structs.replace(again, warnings=asked.warnings)
