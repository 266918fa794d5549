"""The frame of every page of a campaign: each posts to itself, so a refusal comes back beside its field."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from zerohp.campaign import Campaign, Party, Stale
from zerohp.errors import ZerohpError
from zerohp.web import rolling, sharing
from zerohp.web.acts import Form, Repeated, act, foresee
from zerohp.web.desk import desk_of, seen
from zerohp.web.pages import read_form, render, see


class Sitting(Struct, frozen=True):
    """What a page is drawn from."""

    request: Request
    campaign: Campaign
    party: Party
    store: dict[str, str]


View = Callable[[Sitting], tuple[str, dict[str, Any]]]
"""Gives a template and what it needs."""


class Gone(Exception):
    """The page is of someone who is no longer in the campaign."""


def page(path: str, view: View, otherwise: Callable[[Request], Response] = lambda request: see("/")) -> Route:
    """`otherwise` answers while there is no campaign."""

    async def endpoint(request: Request) -> Response:
        if (campaign := desk_of(request).campaign) is None:
            return await run_in_threadpool(otherwise, request)
        if request.method != "POST":
            return await run_in_threadpool(draw, request, view)
        form = await read_form(request)
        await run_in_threadpool(foresee, campaign, form)
        return await change(request, view, form, act)

    return Route(path, endpoint, methods=["GET", "POST"])


async def change(
    request: Request, view: View, form: Form, do: Callable[[Campaign, Form], bool], address: str = ""
) -> Response:
    """`do` says whether to go to the party's page next."""
    desk = desk_of(request)

    def locked() -> bool:
        with desk.lock:
            assert desk.campaign
            return do(desk.campaign, form)

    try:
        to_the_party = await run_in_threadpool(locked)
    except ZerohpError as error:
        return await run_in_threadpool(draw, request, view, form, error, address)
    await request.app.state.live.announce()
    return see("/" if to_the_party else address or _address(request))


def draw(
    request: Request, view: View, typed: Form | None = None, error: ZerohpError | None = None, address: str = ""
) -> Response:
    desk = desk_of(request)
    campaign, version = desk.campaign, desk.version()
    assert campaign
    sitting = Sitting(request, campaign, campaign.party(), campaign.screen.items())
    try:
        template, context = view(sitting)
    except Gone:
        return see("/")
    frame = {
        "campaign": campaign,
        "party": sitting.party,
        "rules": sitting.party.rules,
        "address": address or _address(request),
        "version": version,
        "seen": seen(campaign, sitting.party.revision),
        "once": secrets.token_urlsafe(12),
        "roll": rolling.stored_roll(sitting.store),
        "last": campaign.next_undo(),
        "undone": campaign.next_redo(),
        "held": sharing.held_count(campaign, sitting.store),
        "shared": desk.lan is not None or any(key.startswith(sharing.LINK) for key in sitting.store),
    }
    if isinstance(error, Repeated):
        return render(request, template, 200, None, error, **frame, **context)
    return render(request, template, 409 if isinstance(error, Stale) else None, typed, error, **frame, **context)


def _address(request: Request) -> str:
    url = request.url.remove_query_params("key")
    return f"{url.path}?{url.query}" if url.query else url.path
