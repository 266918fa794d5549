"""A party while one command is changing it."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from zerohp.campaign.party import Party
from zerohp.campaign.records import Member
from zerohp.engine import Answers, Call, Event, Scene, play
from zerohp.errors import ZerohpError
from zerohp.rules import Ruleset
from zerohp.rules import steps as s

BY_THE_REFEREE = {"cause": "the referee's ruling"}


class Draft:
    def __init__(self, party: Party, answers: Answers, log: list[Event]) -> None:
        self.party = party
        self.answers = answers
        self.log = log
        self.warnings: list[str] = []
        self.cast: dict[str, int] = {}
        """Whom the command concerns, even if it leaves their sheet alone."""

    @property
    def rules(self) -> Ruleset:
        return self.party.rules

    def named(self, who: str, field: str = "who") -> Member:
        member = self.party.member(who, field)
        self.cast[member.name] = member.id
        return member

    def all_named(self, who: str) -> list[Member]:
        names = [who] if who in self.party else who.split(",")
        return list({member.id: member for member in map(self.named, names)}.values())

    def scene(self, member: Member, kind: type[Scene] = Scene) -> Scene:
        party = self.party
        return kind(party.rules, member.sheet, party.options, self.answers, self.log, member.name, party.sheets)

    def take(self, scene: Scene, *steps: s.Step) -> None:
        play(scene, [Call(s.Block(*steps), BY_THE_REFEREE)])

    def keep(self, *scenes: Scene) -> None:
        sheets = {scene.who: scene.sheet() for scene in scenes}
        members = (structs.replace(m, sheet=sheets[m.name]) if m.name in sheets else m for m in self.party.members)
        self.party = structs.replace(self.party, members=tuple(members))

    def change_world(self, **fields: Any) -> None:
        self.party = structs.replace(self.party, world=structs.replace(self.party.world, **fields))

    def say(self, kind: str, text: str, who: str = "", at: int = 0) -> None:
        self.log.append(Event(kind, text, who, at))

    def linked(self, typed: Mapping[str, str], holder: str) -> dict[str, str]:
        """Typed values, with each one that names a character in that character's own spelling."""
        values = dict(typed)
        for name, text in typed.items():
            if self.rules.value(name).kind == "character" and text.strip():
                try:
                    values[name] = self.party.member(text, name).name
                except ZerohpError as error:
                    raise ZerohpError(f"{name} must be one of the party. {error}", field=name) from None
                if values[name] == holder:
                    raise ZerohpError(f"{holder} cannot be their own {name}. Name someone else.", field=name)
        return values
