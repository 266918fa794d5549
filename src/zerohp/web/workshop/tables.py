"""/tables: the ways into the editor. A table is pasted or uploaded, or a ruleset is opened."""

import re
from pathlib import Path, PurePath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from zerohp.errors import ZerohpError
from zerohp.exchange import write_ruleset
from zerohp.exchange.readers.page import Columns
from zerohp.exchange.reading import read_together
from zerohp.web.guards import LARGEST_UPLOAD
from zerohp.web.pages import render, see
from zerohp.web.workshop import drafts, shelf
from zerohp.web.workshop.drafts import Draft
from zerohp.web.workshop.manuscript import Manuscript
from zerohp.web.workshop.proofs import Proofs

MOST_FILES = 100
_COLUMNS: dict[str, Columns] = {"split": "split", "join": "join"}
_A_RULESET = re.compile(r"""^["']?format["']?: *["']?\d""", re.MULTILINE)

Upload = tuple[bytes | str, str]
"""A file's contents and its name, which is only a hint of its kind."""


async def read_upload(request: Request) -> tuple[dict[str, str], list[Upload]]:
    """As `read_form`, with files, and with room for a long paste."""
    async with request.form(max_files=MOST_FILES, max_fields=50, max_part_size=LARGEST_UPLOAD) as form:
        files = [each for each in form.getlist("files") if isinstance(each, UploadFile) and each.filename]
        uploads: list[Upload] = [(await file.read(), file.filename or "") for file in files]
        # A paste may begin with a tab, for an empty first cell.
        texts = {name: value for name, value in form.items() if isinstance(value, str)}
        return {name: text if name == "pasted" else text.strip() for name, text in texts.items()}, uploads


def index(request: Request, typed: dict[str, str] | None = None, error: ZerohpError | None = None) -> Response:
    unsaved = [draft for draft in drafts.every() if not draft.is_saved]
    return render(request, "workshop/tables.html", None, typed, error, drafts=unsaved, cards=shelf.cards())


async def begin(request: Request) -> Response:
    form, uploads = await read_upload(request)
    try:
        draft = await run_in_threadpool(_begin, request, form, uploads)
    except ZerohpError as error:
        return await run_in_threadpool(index, request, form, error)
    return see(f"/tables/{draft.id}")


def _begin(request: Request, form: dict[str, str], uploads: list[Upload]) -> Draft:
    if "open" in form:
        return _opened(request, form["open"])
    pasted = form.get("pasted", "")
    with shelf.blamed_on("files" if uploads else "pasted"):
        uploads = [*uploads, *([(pasted, "")] if pasted.strip() else [])]
        if not uploads:
            raise ZerohpError("Paste a table here, or choose a file.")
        if any(map(_is_ruleset, uploads)):
            return _uploaded(uploads)
        reading = read_together(uploads, _COLUMNS.get(form.get("columns", ""), "auto"))
        text, notes = write_ruleset(reading)
    return drafts.begin(reading.title, text, (*reading.warnings, *notes))


def _is_ruleset(upload: Upload) -> bool:
    data, name = upload
    return PurePath(name).suffix.lower() in (".yaml", ".yml") or (
        isinstance(data, str) and bool(_A_RULESET.search(data))
    )


def _uploaded(uploads: list[Upload]) -> Draft:
    if len(uploads) > 1:
        raise ZerohpError("A ruleset file is opened on its own. Leave out the other files and the pasted text.")
    data, name = uploads[0]
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeError:
        raise ZerohpError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    text = text.replace("\r\n", "\n")
    return drafts.begin(Proofs(text).manuscript.name or PurePath(name).stem or "My ruleset", text)


def _opened(request: Request, id: str) -> Draft:
    """A saved ruleset is edited in place. Any other is copied."""
    party = shelf.party_of(request) if id == shelf.CAMPAIGN else None
    if not party and isinstance(place := shelf.place_of(id), Path):
        return drafts.of_saved(place, Proofs(shelf.text_of(place)).manuscript.name or place.stem)
    sources = shelf.sources_of(id, party)
    copy = Manuscript(dict(sources.texts)[sources.rules])
    copy.rename(f"{copy.name} (my copy)".strip())
    return drafts.begin(copy.name, str(copy))


def remove(request: Request) -> Response:
    try:
        with drafts.lock:
            drafts.remove_saved(request.path_params["id"])
    except ZerohpError as error:
        return index(request, None, error)
    return see("/tables")


routes = [
    Route("/tables", index),
    Route("/tables", begin, methods=["POST"]),
    Route("/rules/{id}/remove", remove, methods=["POST"]),
]
