"""What the players are given: a link each, the results that are not held back, and the dice handed to them."""

import secrets
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from zerohp.campaign import Campaign, Entry, Member, Party
from zerohp.engine import Question
from zerohp.web.rolling import Waiting, shifts_a_total

HOLD, LINK = "hold", "link-"
"""Keys of the campaign's store. HOLD is the number of the first journal entry that players may not see."""
_MOST_COUNTED = 50


class Link(Struct, frozen=True):
    secret: str
    """Empty once revoked."""
    name: str
    joined: int
    """The entry in which the character joined. If that is undone, the next to join gets the same id."""


def links(campaign: Campaign, store: Mapping[str, str], party: Party) -> dict[int, str]:
    """Each character's secret, by id."""
    found = {}
    for member in party.members:
        if stored := store.get(f"{LINK}{member.id}"):
            link = msgspec.json.decode(stored, type=Link)
            if link.name == member.name or ((entry := campaign.entry(link.joined)) and entry.status == "done"):
                found[member.id] = link.secret
    return found


def new_links(campaign: Campaign, members: list[Member], *, revoked: bool = False) -> None:
    def link(member: Member) -> str:
        joined = next((entry.number for entry in campaign.log(member.name)), 0)
        return msgspec.json.encode(Link("" if revoked else secrets.token_urlsafe(16), member.name, joined)).decode()

    campaign.screen.update({f"{LINK}{member.id}": link(member) for member in members})


def held_from(store: Mapping[str, str]) -> int | None:
    return int(store[HOLD]) if HOLD in store else None


def hold_after(campaign: Campaign, last: Entry | None) -> None:
    """Show players everything up to an entry, and hold what follows."""
    campaign.screen.update({HOLD: str(last.number + 1 if last else 1)})


def _is_a_result(entry: Entry) -> bool:
    """Players never see a note, so there is nothing in one to reveal."""
    return entry.status == "done" and entry.command.verb != "note"


def held_count(campaign: Campaign, store: Mapping[str, str]) -> int | None:
    """Among the latest entries. None unless results are being held."""
    first = held_from(store)
    return first and sum(each.number >= first and _is_a_result(each) for each in campaign.log(limit=_MOST_COUNTED))


def next_held(campaign: Campaign, store: Mapping[str, str]) -> Entry | None:
    """The oldest result that is held."""
    first, last = held_from(store), campaign.next_undo()
    entries = map(campaign.entry, range(first, last.number + 1) if first and last else ())
    return next((each for each in entries if each and _is_a_result(each)), None)


def is_for_a_player(question: Question, store: Mapping[str, str]) -> bool:
    """Shifting a total means seeing it, so while results are held, that stays with the referee."""
    return bool(question.dice) or (shifts_a_total(question) and HOLD not in store)


def handed_question(now: Waiting | None, store: Mapping[str, str]) -> Question | None:
    """The question as the player who has the dice may see it."""
    question = now.question if now and now.roll.player and not now.roll.risky else None
    if not (now and question and question.who == now.roll.about and is_for_a_player(question, store)):
        return None
    return Question("dice", "The referee asks for a roll", question.dice) if HOLD in store else question
