"""/tables/ID: the editor's page, its forms, its odds and its file."""

from typing import Any

from msgspec import structs
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from zerohp.errors import ZerohpError
from zerohp.rules import gather, gather_text
from zerohp.web.desk import desk_of
from zerohp.web.pages import render, see
from zerohp.web.workshop import drafts, effect_forms, shelf
from zerohp.web.workshop.downloads import download
from zerohp.web.workshop.drafts import Draft
from zerohp.web.workshop.edits import EDITS, name_in
from zerohp.web.workshop.manuscript import FILE, Manuscript
from zerohp.web.workshop.proofs import Proofs
from zerohp.web.workshop.questions import Asked
from zerohp.web.workshop.tables import read_upload
from zerohp.web.workshop.worker import weighed

PATIENCE = 0.25
"""The odds are asked after every change, so a hard question is sampled sooner."""


def _draft(request: Request) -> Draft:
    if (draft := drafts.find(request.path_params["id"])) is None:
        raise HTTPException(404)
    return draft


def show(request: Request, typed: dict[str, str] | None = None, error: ZerohpError | None = None) -> Response:
    """The address says which one form is open. A refused form is opened again."""
    draft = _draft(request)
    proofs, view = Proofs(draft.text), request.query_params
    pages = [str(number) for number in range(1, proofs.pages + 1)]
    page = int(view["page"]) if view.get("page") in pages else proofs.page_of(view.get("row") or view.get("at", ""))
    lines = proofs.page(page)
    context: dict[str, Any] = {
        "draft": draft,
        "proofs": proofs,
        "page": page,
        "lines": lines,
        "view": view,
        "offers": proofs.offers(lines, draft.dismissed),
        "findings": [(finding, proofs.line_of(finding)) for finding in proofs.findings],
        "kinds": effect_forms.KINDS,
        "lists": {name: list(each.items()) for name, each in effect_forms.choices(proofs.rules).items()},
    }
    return render(request, "workshop/editor.html", None, typed, error, **context)


async def change(request: Request) -> Response:
    form, _ = await read_upload(request)
    try:
        return see(await run_in_threadpool(_change, request, form))
    except ZerohpError as error:
        return await run_in_threadpool(show, request, form, error)


def _change(request: Request, form: dict[str, str]) -> str:
    """Gives the address to go to."""
    verb, _, which = form.get("do", "").partition(" ")
    with drafts.lock:
        draft = _draft(request)
        if form.get("revision") != str(draft.revision):
            raise ZerohpError("The table had changed since that page was drawn, so nothing was done. Here it is now.")
        if verb in ("save", "play"):
            return _save(request, draft, form, play=verb == "play")
        if verb not in EDITS:
            raise ZerohpError("The editor cannot do that. Reload the page.")
        draft, at = EDITS[verb](draft, Proofs(draft.text), form | {"which": which})
        drafts.keep(structs.replace(draft, name=Proofs(draft.text).manuscript.name or draft.name))
    return f"/tables/{draft.id}" + (f"?at={at}#row-{at}" if at else "")


def _save(request: Request, draft: Draft, form: dict[str, str], *, play: bool) -> str:
    name, manuscript = name_in(form), Manuscript(draft.text)
    if name != manuscript.name:
        manuscript.rename(name)
        draft = draft.changed(str(manuscript))
    draft = drafts.keep(drafts.save(structs.replace(draft, name=name), replace="replace" in form))
    if not play:
        return f"/tables/{draft.id}"
    desk_of(request).start(gather(shelf.place_of(draft.saved_as)))
    return "/"


async def odds(request: Request) -> Response:
    """A page of its own, which the editor draws in beside the rows."""
    draft = await run_in_threadpool(_draft, request)
    summary, error = None, None
    try:
        summary = (await weighed(request, Asked((gather_text(draft.text, FILE),), patience=PATIENCE))).summary
    except ZerohpError as refusal:
        error = refusal
    return render(request, "workshop/editor_odds.html", None, None, error, draft=draft, summary=summary)


def as_file(request: Request) -> Response:
    draft = _draft(request)
    return download(shelf.path_for(draft.name).name, draft.text)


def discard(request: Request) -> Response:
    with drafts.lock:
        if draft := drafts.find(request.path_params["id"]):
            drafts.discard(draft)
    return see("/tables")


routes = [
    Route("/tables/{id}", show),
    Route("/tables/{id}", change, methods=["POST"]),
    Route("/tables/{id}/odds", odds),
    Route("/tables/{id}/download", as_file),
    Route("/tables/{id}/discard", discard, methods=["POST"]),
]
