"""Turning templates into responses, and forms into text."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from zerohp.campaign import date_of
from zerohp.errors import ZerohpError
from zerohp.formula import as_text, in_words
from zerohp.web.wording import abridged, headline, sentence

HERE = Path(__file__).parent
MOST_FIELDS = 2_000


templates = Environment(
    loader=FileSystemLoader([HERE / "templates", HERE / "workshop" / "templates"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    as_text=as_text, in_words=in_words, sentence=sentence, date=date_of, headline=headline, abridged=abridged
)


def render(
    request: Request,
    template: str,
    /,
    status: int | None = None,
    typed: dict[str, str] | None = None,
    error: ZerohpError | None = None,
    **context: Any,
) -> HTMLResponse:
    """A page. The macros of forms.html refill their fields from `typed`, and put `error` beside its own."""
    page = templates.get_template(template).render(
        request=request, desk=request.app.state.desk, typed=typed or {}, error=error, **context
    )
    return HTMLResponse(page, status or (422 if error else 200))


def refusal(status: int, title: str, mend: str, *, referee: bool = False) -> HTMLResponse:
    """A page that says nothing of the campaign, so that anyone may see it."""
    return HTMLResponse(templates.get_template("refusal.html").render(title=title, mend=mend, referee=referee), status)


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


async def read_form(request: Request) -> dict[str, str]:
    """The text fields of a post. Of two with one name, the later holds."""
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as form:
        return {name: value.strip() for name, value in form.items() if isinstance(value, str)}
