"""Carrying a command out on a party. Nothing here touches the file."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, structs

from zerohp.campaign import adoption, conditions, overrides, playing, roster
from zerohp.campaign.command import Command
from zerohp.campaign.draft import Draft
from zerohp.campaign.party import Party
from zerohp.campaign.records import Answered, Entry
from zerohp.campaign.replay import Unanswered
from zerohp.engine import Answer, Answers, Event, Question, TableRoll

_HANDLERS: dict[str, Callable[[Draft, Command], None]] = {
    "add": roster.add,
    "enlist": roster.enlist,
    "rename": roster.rename,
    "remove": roster.remove,
    "hit": playing.hit_or_heal,
    "heal": playing.hit_or_heal,
    "do": playing.act,
    "next": playing.pass_time,
    "wait": playing.pass_time,
    "tend": playing.tend,
    "set": overrides.set_values,
    "options": overrides.set_options,
    "kill": overrides.kill,
    "revive": overrides.revive,
    "note": overrides.note,
    "apply": conditions.apply,
    "lose": conditions.lose,
    "end": conditions.end,
    "adopt": adoption.adopt,
}


class Outcome(Struct, frozen=True):
    """What a command did, or would do."""

    entry: Entry
    """For undo and redo, the entry that was taken back or restored."""
    before: Party
    party: Party
    """The party afterwards. Its `revision` is the campaign's new one, or in a preview the one it started from."""
    warnings: tuple[str, ...] = ()
    question: Question | None = None
    """Where a preview stopped for want of an answer. The events are then those so far, and `party` is unchanged."""
    repeated: bool = False
    """The `once` token had been used, so nothing was done. `entry` is that of its first use."""

    @property
    def events(self) -> tuple[Event, ...]:
        return self.entry.events

    @property
    def rolls(self) -> list[TableRoll]:
        return [event.roll for event in self.events if event.roll]

    @property
    def deaths(self) -> list[Event]:
        """One event for each character who died: `who`, `at` and the cause in `text`."""
        return [event for event in self.events if event.kind == "died"]

    @property
    def given(self) -> list[Answer]:
        """Every answer in order. `recorded(outcome.given)` plays the command the same way again."""
        return [each.answer for each in self.entry.answers]

    def to_json(self) -> dict[str, Any]:
        ids = set(self.entry.characters.values())
        sheets = {each.name: self.party.sheet_json(each.name) for each in self.party.members if each.id in ids}
        who = self.entry.command.who
        fields = {
            **structs.asdict(self.entry),
            "rolls": self.rolls,
            "character": self.party.sheet_json(who) if who in self.party else None,
            "characters": sheets,
            "clock": self.party.clock,
            "warnings": self.warnings,
        }
        document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
        return document


def carry_out(party: Party, command: Command, answers: Answers, log: list[Event] | None = None) -> Outcome:
    draft = Draft(party, answers, [] if log is None else log)
    first, question = len(answers.given), None
    try:
        _HANDLERS[command.verb](draft, command)
    except Unanswered as stop:
        draft.party, question = party, stop.question
    old = {member.id: member for member in party.members}
    changed = [member for member in draft.party.members if member != old.get(member.id)]
    for member in changed:
        if member.sheet.values["retired"] and member.id in old and not old[member.id].sheet.values["retired"]:
            draft.say("retired", "Joins the retired.", member.name, draft.party.clock - party.clock)
    if command.verb not in ("rename", "adopt"):
        _say_new_ties(draft, party, {member.name for member in changed})
    speakers = {event.who for event in draft.log}
    cast = draft.cast | {m.name: m.id for m in (*party.members, *draft.party.members) if m.name in speakers}
    if draft.party.clock == party.clock:
        # Time touches everyone with a clock, which is not worth a line in each one's history.
        cast |= {member.name: member.id for member in changed}
    who = party.member(command.who).name if command.who in party else command.who
    entry = Entry(
        number=0,
        command=structs.replace(command, who=who, text="", sources=None),
        began=party.clock,
        ended=draft.party.clock,
        written=datetime.now().astimezone().isoformat(timespec="seconds"),
        events=tuple(draft.log),
        answers=tuple(Answered(q.who, q.label, answer, str(q.dice or "")) for q, answer in answers.given[first:]),
        characters=cast,
    )
    return Outcome(entry, party, draft.party, (*draft.warnings, *answers.warnings), question)


def _say_new_ties(draft: Draft, before: Party, changed: set[str]) -> None:
    """A link is kept on one sheet, but is news for the character at its other end."""
    party = draft.party
    links = [rule.name for rule in party.rules.values.values() if rule.kind == "character"]
    for name in dict.fromkeys(str(party.sheets[each].values.get(link)) for each in sorted(changed) for link in links):
        if name in party:
            old = before.ties(name) if name in before else []
            for tie in party.ties(name):
                if tie not in old:
                    draft.say("tie", f"{tie.text}.", name, party.clock - before.clock)
