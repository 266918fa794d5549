"""Printing what a command did to a party."""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import TYPE_CHECKING

from zerohp.cli.story import tell
from zerohp.cli.terminal import say
from zerohp.engine import Character, Event
from zerohp.formula import in_words

if TYPE_CHECKING:
    from zerohp.campaign import Outcome, Party

LONGEST_RUN = 20
_ENDS = 3


def _is_routine(event: Event) -> bool:
    return event.kind in ("dice", "check", "note", "good")


class Teller:
    """Prints events under the name and the moment that they belong to, as they come."""

    def __init__(self, round_length: int, verb: str, indent: int = 0) -> None:
        self.round = round_length
        self.timed = verb != "next"
        self.indent = indent
        self.log: list[Event] = []
        self._told = 0
        self._heading = ("", 0)

    def catch_up(self) -> None:
        """Tell what is new in the log. A long run of routine moments, such as an hour of bleeding, is folded."""
        moments = [list(group) for _, group in groupby(self.log[self._told :], key=lambda each: (each.who, each.at))]
        self._told = len(self.log)
        for routine, group in groupby(moments, key=lambda moment: all(map(_is_routine, moment))):
            run = list(group)
            if routine and len({moment[0].at for moment in run}) > LONGEST_RUN:
                self.tell(list(chain(*run[:_ENDS])))
                say(f"... {len(run) - 2 * _ENDS:,} more like these, all in zerohp log ...", "faint", self.indent)
                run = run[-_ENDS:]
            self.tell(list(chain(*run)))

    def tell(self, events: Sequence[Event]) -> None:
        for (who, at), group in groupby(events, key=lambda event: (event.who, event.at * self.timed)):
            if who and (who, at) != self._heading:
                say(f"{who}, after {in_words(at, self.round)}" if at else who, "title", self.indent)
            self._heading = who, at
            tell(group, self.indent + 2 * bool(who))


def say_aftermath(name: str, outcome: "Outcome") -> None:
    entry, party = outcome.entry, outcome.party
    if entry.ended > entry.began:
        say(f"Time passes: {in_words(entry.ended - entry.began, party.round)}.")
        for death in outcome.deaths:
            if death is not entry.events[-1]:  # It may have scrolled away.
                say(f"{death.who} is dead{death.text.removeprefix('Dead')}", "bad")
    elif not entry.events:
        say(f"Done: {entry.command}")
    say_present(name, party)


def say_present(name: str, party: "Party") -> None:
    """Who is dying, and which campaign this is: the two things that must not be overlooked."""
    clocks = {member.name: party.scene(member.name).value("dies_in") for member in party.members}
    for who in sorted(filter(clocks.__getitem__, clocks), key=clocks.__getitem__):
        say(f"{who} {plight(party[who], party)}", "bad")
    say(f"{name}: {party.date}", "faint")


def rules_name(party: "Party") -> str:
    return party.rules.name + (f" with {party.rules.crits}" if party.rules.crits else "")


def plight(character: Character, party: "Party") -> str:
    doom = next((effect for effect in character.effects if effect.lethal), None)
    why = f" ({doom.name}): {doom.help}" if doom else ""
    return f"dies in {in_words(character.dies_in, party.round)}{why}."
