"""Joining, changing name and leaving."""

import unicodedata
from collections.abc import Mapping

from msgspec import structs

from zerohp.campaign.command import Command
from zerohp.campaign.draft import Draft
from zerohp.campaign.overrides import refuse_clocks
from zerohp.campaign.party import folded
from zerohp.campaign.records import Member
from zerohp.campaign.spreadsheet import read_party
from zerohp.engine import Sheet, new_sheet, read_values
from zerohp.engine.sheet import ON_SHEET
from zerohp.errors import ZerohpError, quoted
from zerohp.rules import steps as s

LONGEST_NAME = 80
MOST_CHARACTERS = 1_000


def add(draft: Draft, command: Command) -> None:
    _join(draft, [("", command.who, command.values)])


def enlist(draft: Draft, command: Command) -> None:
    rows, warnings = read_party(command.text, draft.rules)
    draft.warnings += warnings
    _join(draft, [(f"Line {line}: ", name, values) for line, name, values in rows])


def _join(draft: Draft, recruits: list[tuple[str, str, dict[str, str]]]) -> None:
    """Everyone is there before links are followed, so an apprentice may be listed above the mentor."""
    party = draft.party
    if len(party.members) + len(recruits) > MOST_CHARACTERS:
        raise ZerohpError(f"A campaign holds at most {MOST_CHARACTERS:,} characters.")
    taken = {folded(member.name) for member in party.members}
    joined: list[Member] = []
    place = ""
    try:
        for place, name, values in recruits:  # noqa: B007
            name = _new_name(name, taken, "who")
            taken.add(folded(name))
            joined.append(Member(party.world.last_id + len(joined) + 1, name, _sheet(draft, name, values)))
        draft.party = structs.replace(party, members=(*party.members, *joined))
        draft.change_world(last_id=joined[-1].id)
        scenes = []
        for member, (place, _, values) in zip(joined, recruits, strict=True):  # noqa: B007
            scene = draft.scene(member)
            links = {name: text for name, text in values.items() if draft.rules.value(name).kind == "character"}
            scene.values.update(read_values(draft.rules, draft.linked(links, member.name), ON_SHEET))
            scene.say("joined", f"Joins the party with {scene.values['hp']} of {scene.values['max_hp']} HP.")
            draft.take(scene, s.Fire("joined"))
            scenes.append(scene)
    except ZerohpError as error:
        raise ZerohpError(f"{place}{error}", field=error.field) from None
    draft.keep(*scenes)


def _sheet(draft: Draft, name: str, typed: Mapping[str, str]) -> Sheet:
    given = read_values(draft.rules, typed, ON_SHEET)
    refuse_clocks(given)
    sheet = new_sheet(draft.rules, given, draft.party.options)
    if not given.keys() & {"hp", "max_hp"}:
        draft.warnings.append(f"No HP were given for {name}, so {sheet.values['hp']} is assumed.")
    return sheet


def _new_name(typed: str, taken: set[str], field: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise ZerohpError("A character needs a name.", field=field)
    if len(name) > LONGEST_NAME:
        raise ZerohpError(f"The name {quoted(name)} is too long: the limit is {LONGEST_NAME} characters.", field=field)
    if "=" in name or any(unicodedata.category(letter) == "Cc" for letter in name):
        mend = "Give the name first, with no = or control character in it."
        raise ZerohpError(f"{quoted(name)} cannot be a name. {mend}", field=field)
    if folded(name) in taken:
        raise ZerohpError(f"There is already a character called {quoted(name)}. Choose another name.", field=field)
    return name


def rename(draft: Draft, command: Command) -> None:
    old = draft.named(command.who)
    name = _new_name(command.words, {folded(each.name) for each in draft.party.members if each != old}, "words")
    members = (structs.replace(each, name=name) if each == old else each for each in draft.party.members)
    draft.party = structs.replace(draft.party, members=tuple(members))
    _relink(draft, old.name, name)
    draft.say("note", f"Was called {old.name}.", name)


def remove(draft: Draft, command: Command) -> None:
    gone = draft.named(command.who)
    draft.say("note", "Leaves the campaign.", gone.name)
    for tie in draft.party.ties(gone.name):
        draft.say("note", f"Has no {draft.rules.values[tie.link].label} now.", tie.of)
    draft.party = structs.replace(draft.party, members=tuple(each for each in draft.party.members if each != gone))
    _relink(draft, gone.name, "")


def _relink(draft: Draft, old: str, new: str) -> None:
    links = [rule.name for rule in draft.rules.values.values() if rule.kind == "character"]
    scenes = [draft.scene(member) for member in draft.party.members]
    for scene in scenes:
        scene.values.update({link: new for link in links if scene.values.get(link) == old})
    draft.keep(*scenes)
