"""The pages of play: the party, each character, the journal and the graveyard."""

from typing import Any

from msgspec import structs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from zerohp.campaign import Entry, Member, Party
from zerohp.errors import ZerohpError
from zerohp.rules import ValueRule
from zerohp.rules.values import OF_A_BLOW
from zerohp.web import body, rolling, sharing
from zerohp.web.campaigns import first_visit
from zerohp.web.cards import card_of, cards_of, remedy_for
from zerohp.web.desk import desk_of
from zerohp.web.forecasts import ranked_helpers, risks
from zerohp.web.live import REFEREE
from zerohp.web.play import Gone, Sitting, page

Page = tuple[str, dict[str, Any]]
ENTRIES_A_PAGE = 40
_HISTORY = 12


def values_of(party: Party, *owners: str) -> list[ValueRule]:
    """The values that a form offers. Death has forms of its own."""
    offered = [rule for rule in party.rules.values.values() if rule.of in owners and not rule.hidden]
    return [rule for rule in offered if rule.name not in ("dead", "cause_of_death")]


def party_page(at: Sitting) -> Page:
    party, cards = at.party, cards_of(at.party)
    helpers = ranked_helpers(party)
    fit = [name for name in helpers if not any(card.countdown for card in cards if card.name == name)]
    helper_of = {card.name: next((name for name in fit if name != card.name), "") for card in cards}
    ailing = [card.name for card in cards if card.character.effects and not card.character.dead]
    now = rolling.waiting(at.campaign, at.store)
    recent = at.campaign.log(limit=4)
    secrets = sharing.links(at.campaign, at.store, party)
    return "party.html", {
        "cards": cards,
        # In order of joining, so that a key stays with its character when the cards change places.
        "keys": dict(zip(sorted(card.id for card in cards if card.state != "retired"), "123456789", strict=False)),
        "chances": desk_of(at.request).chances.of(party, [(name, helper_of[name]) for name in ailing]),
        "remedies": {card.name: remedy_for(party, card) for card in cards},
        "helpers": helpers,
        "helper_of": helper_of,
        "scores": values_of(party, "score"),
        "traits": values_of(party, "character"),
        "of_a_blow": values_of(party, *OF_A_BLOW, "choice"),
        "nobody": party.nobody(),
        "now": now,
        "risks": risks(at.campaign, now.roll.command) if now and now.roll.risky and not now.refusal else [],
        "players": [member for member in party.members if secrets.get(member.id)],
        "can_hand": bool(now and now.question and sharing.is_for_a_player(now.question, at.store)),
        "handed": sharing.handed_question(now, at.store) is not None,
        "next_held": sharing.next_held(at.campaign, at.store),
        "recent": recent[::-1],
        "warnings": rolling.warnings_of(at.store, recent[-1].number) if recent else [],
    }


def _member(at: Sitting) -> Member:
    for member in at.party.members:
        if str(member.id) == at.request.path_params["id"]:
            return member
    raise Gone


def wound_card(at: Sitting) -> Page:
    card = card_of(at.party, _member(at))
    return "wound_card.html", {"card": card, "marks": body.marks(card.character, at.party.rules)}


def _own_part(entry: Entry, id_: int) -> Entry:
    own = tuple(event for event in entry.events if entry.characters.get(event.who, id_) == id_)
    return structs.replace(entry, events=own)


def character_page(at: Sitting) -> Page:
    _, shown = wound_card(at)
    party, card = at.party, shown["card"]
    history = at.campaign.log(card.name, limit=_HISTORY)
    return "character.html", shown | {
        "timeline": body.timeline(card.character),
        "history": [_own_part(entry, card.id) for entry in reversed(history)],
        "warnings": rolling.warnings_of(at.store, history[-1].number) if history else [],
        "helpers": ranked_helpers(party),
        "scores": values_of(party, "score"),
        "traits": values_of(party, "character"),
        "scene": party.scene(card.name),
    }


def journal_page(at: Sitting) -> Page:
    asked = at.request.query_params
    who = asked.get("who", "") if asked.get("who", "") in at.party else ""
    numbers, mistake = {}, None
    for name in ("from", "to", "before"):
        text = asked.get(name, "").strip()
        if text.isascii() and text.isdigit() and len(text) < 12:
            numbers[name] = int(text)
        elif text:
            mistake = ZerohpError("Give a day as a whole number, from 1.", field=name)
    days = (numbers.get("from", 1), numbers.get("to", 10**12)) if numbers.keys() & {"from", "to"} else None
    entries = at.campaign.log(
        who, limit=ENTRIES_A_PAGE + 1, before=numbers.get("before"), days=days, undone="undone" in asked
    )
    earlier = at.request.url.remove_query_params("key").include_query_params(
        before=entries[1].number if entries[1:] else 0
    )
    return "journal.html", {
        "entries": entries[::-1][:ENTRIES_A_PAGE],
        "earlier": f"/journal?{earlier.query}" if len(entries) > ENTRIES_A_PAGE else "",
        "asked": dict(asked),
        "mistake": mistake,
    }


def graveyard_page(at: Sitting) -> Page:
    gone = [card for card in cards_of(at.party) if card.state in ("dead", "retired")]
    ends = {
        card.name: entry.began + event.at
        for card in gone
        for entry in at.campaign.log(card.name, limit=ENTRIES_A_PAGE)
        for event in entry.events
        if event.kind in ("died", "retired") and entry.characters.get(event.who) == card.id
    }
    return "graveyard.html", {"cards": gone, "ends": ends}


async def events(request: Request) -> Response:
    response: Response = request.app.state.live.stream(request, REFEREE)
    return response


routes = [
    page("/", party_page, first_visit),
    page("/characters/{id}", character_page),
    page("/characters/{id}/card", wound_card),
    page("/journal", journal_page),
    page("/graveyard", graveyard_page),
    Route("/events", events),
]
