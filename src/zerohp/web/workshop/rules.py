"""/rules: reading a ruleset, taking it elsewhere, and playing by it."""

from secrets import token_urlsafe
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from zerohp.campaign import Party
from zerohp.errors import ZerohpError
from zerohp.exchange import FORMATS, export
from zerohp.exchange.model import table_key
from zerohp.formula import Value
from zerohp.rules import Ruleset, Sources, from_sources
from zerohp.rules.wording import row_phrases, whole_roll
from zerohp.rules.wording.overview import overview
from zerohp.web.acts import carry_out
from zerohp.web.desk import desk_of, seen
from zerohp.web.pages import read_form, render, see
from zerohp.web.workshop import shelf
from zerohp.web.workshop.bearing import options_for
from zerohp.web.workshop.downloads import download, download_all

_TOOLS = {
    "foundry": "Foundry VTT",
    "roll20": "Roll20",
    "obsidian": "Obsidian",
    "5etools": "5etools",
    "markdown": "Markdown",
    "csv": "CSV",
    "html": "Handout to print",
}


def _named(request: Request) -> tuple[str, Sources, Party | None]:
    """The ruleset in the address, with the party if it is the campaign's."""
    id = request.path_params["id"]
    party = shelf.party_of(request) if id == shelf.CAMPAIGN else None
    if not party and id not in [card.id for card in shelf.cards()]:
        raise HTTPException(404)
    return id, shelf.sources_of(id, party), party


def index(request: Request) -> Response:
    return render(request, "workshop/shelf.html", cards=shelf.cards(), party=shelf.party_of(request))


def ruleset(request: Request, typed: dict[str, str] | None = None, error: ZerohpError | None = None) -> Response:
    id, sources, party = _named(request)
    rules, options = (party.rules, party.options) if party else (from_sources(sources), {})
    context: dict[str, Any] = {"id": id, "rules": rules, "book": overview(rules), "chosen": options}
    context["tables"] = _tables(rules, options)
    if campaign := desk_of(request).campaign:
        context |= {"seen": seen(campaign, campaign.revision), "once": token_urlsafe(12)}
    return render(request, "workshop/rules.html", None, typed, error, **context)


def _tables(rules: Ruleset, options: dict[str, Value]) -> dict[str, Any]:
    """Each table in words, under the options in play."""
    return {
        key: {
            "roll": whole_roll(rules, key, options),
            "mechanics": [row_phrases(rules, row, options) for row in table.rows],
            "options": options_for(rules, table),
        }
        for key, table in rules.tables.items()
    }


def exports(request: Request) -> Response:
    id, sources, _ = _named(request)
    rules = from_sources(sources)
    made = {to: export(rules, to) for to in FORMATS} if rules.tables else {}
    notes = [note for each in made.values() for note in each.notes]
    common = [note for note in dict.fromkeys(notes) if notes.count(note) >= len(made)]
    return render(request, "workshop/exports.html", id=id, rules=rules, made=made, common=common, tools=_TOOLS)


def exported(request: Request) -> Response:
    _, sources, _ = _named(request)
    rules, to = from_sources(sources), request.path_params["to"]
    if to == "yaml":
        return download(f"{table_key(rules.key)}.yaml", dict(sources.texts)[sources.rules])
    return download_all(f"{table_key(rules.key)}-{to}", export(rules, to).files)


async def play(request: Request) -> Response:
    return await run_in_threadpool(_play, request, await read_form(request))


def _play(request: Request, typed: dict[str, str]) -> Response:
    id, sources, _ = _named(request)
    desk = desk_of(request)
    try:
        with desk.lock:
            if typed.get("how") == "adopt" and desk.campaign:
                carry_out(desk.campaign, desk.campaign.adoption(shelf.place_of(id)), typed)
            else:
                desk.start(sources, typed.get("name", ""))
    except ZerohpError as error:
        return ruleset(request, typed, error)
    return see("/")


routes = [
    Route("/rules", index),
    Route("/rules/{id}", ruleset),
    Route("/rules/{id}", play, methods=["POST"]),
    Route("/rules/{id}/export", exports),
    Route("/rules/{id}/export/{to}", exported),
]
