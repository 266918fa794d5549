"""A whole campaign as JSON, and back."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import DecodeError, Struct, json

from zerohp.campaign.file import FORMAT, new_campaign
from zerohp.campaign.ledger import Ledger
from zerohp.campaign.party import Party, folded, rules_of
from zerohp.campaign.records import Change, Entry, Member, World
from zerohp.errors import ZerohpError
from zerohp.rules import Sources

KIND = "zerohp campaign"


class _Heading(Struct):
    kind: str
    format: int


class _Page(Struct):
    entry: Entry
    before: Change
    after: Change


class _Dump(_Heading):
    world: World
    members: tuple[Member, ...]
    journal: list[_Page]
    rulesets: dict[str, Sources]


def dump(ledger: Ledger) -> str:
    party = ledger.party()
    journal = [
        _Page(entry, ledger.change(entry.number, "before"), ledger.change(entry.number, "after"))
        for entry in ledger.entries("ORDER BY number")
    ]
    digests = [digest for (digest,) in ledger.db.execute("SELECT digest FROM rulesets ORDER BY digest")]
    whole = _Dump(KIND, FORMAT, party.world, party.members, journal, {each: ledger.sources(each) for each in digests})
    return json.format(json.encode(whole), indent=1).decode() + "\n"


def restore(path: Path, text: str | bytes) -> None:
    try:
        text = (text if isinstance(text, str) else text.decode()).removeprefix("\ufeff")
        heading = json.decode(text, type=_Heading)
        if heading.kind != KIND:
            raise DecodeError(f"its kind is not {KIND!r}")
        if heading.format > FORMAT:
            raise ZerohpError(f"That dump is in format {heading.format}, from a newer zerohp. Upgrade zerohp.")
        whole = json.decode(text, type=_Dump)
        present = Change(whole.world, {member.id: member for member in whole.members})
        for change in (present, *(side for page in whole.journal for side in (page.before, page.after))):
            _check(change, whole.rulesets)
        shelf = tuple(whole.rulesets[digest] for digest in whole.world.rulesets)
        names = set(map(folded, Party(whole.world, whole.members, shelf).by_urgency()))
        if not len(names) == len(present.members) == len(whole.members):
            raise DecodeError("two characters share a name or an id")
        if len({page.entry.number for page in whole.journal}) < len(whole.journal):
            raise DecodeError("two journal entries share a number")
        with new_campaign(path) as db:
            ledger = Ledger(db)
            ledger.begin(present, whole.rulesets)
            for page in whole.journal:
                ledger.append(page.entry, page.before, page.after)
    except (DecodeError, UnicodeError, OverflowError, RecursionError) as error:
        raise ZerohpError(f"That is not a whole dump of a campaign, in UTF-8: {error}.", field="file") from None


def _check(change: Change, rulesets: Mapping[str, Sources]) -> None:
    """A dump may have been edited, and a mistake in it is better met now than in the middle of a fight."""
    shelf = tuple(rulesets[digest] for digest in change.world.rulesets if digest in rulesets)
    whole = all({"basics", each.rules, each.crits} - {""} <= dict(each.texts).keys() for each in shelf)
    if not shelf or not whole or len(shelf) < len(change.world.rulesets):
        raise DecodeError("one of its rulesets is missing")
    rules = rules_of(shelf, change.world.conditions)
    for member in filter(None, change.members.values()):
        if member.id > change.world.last_id:
            raise DecodeError(f"{member.name} has an id above last_id, which a newcomer would take")
        for rule in rules.values.values():
            value = member.sheet.values.get(rule.name)
            if rule.on_sheet and (value is None or isinstance(value, str) != rule.holds_words):
                raise DecodeError(f"{member.name} has no usable {rule.name}")
        for effect in member.sheet.effects:
            known = rules.effects.get(effect.key)
            counts = known and (known.gives_back or known.lost_part)
            if not known or min(effect.left, effect.tick) < 0 or (counts and not effect.values):
                raise DecodeError(f"{member.name} has a condition {effect.key!r} that the rules cannot run")
