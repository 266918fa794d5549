"""The web application."""

from collections.abc import Collection

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from zerohp.errors import ZerohpError
from zerohp.web import campaigns, phones, screen, workshop
from zerohp.web.desk import Desk
from zerohp.web.guards import Guard
from zerohp.web.live import Live
from zerohp.web.pages import HERE, refusal, see

_MENDS = {
    404: ("There is no such page", "Check the address, or go back."),
    405: ("That cannot be done here", "Go back, and use the buttons on the page."),
    413: ("That is too large", "Send less at a time."),
}


def create_app(desk: Desk, key: str, hosts: Collection[str] = ()) -> Starlette:
    app = Starlette(
        routes=[
            Mount("/static/workshop", StaticFiles(directory=HERE / "workshop" / "static", check_dir=False)),
            Mount("/static", StaticFiles(directory=HERE / "static")),
            Route("/favicon.ico", lambda request: see("/static/icon.svg")),
            *screen.routes,
            *campaigns.routes,
            *phones.routes,
            *workshop.routes,
        ],
        middleware=[Middleware(Guard, key=key, hosts=hosts)],
        exception_handlers={HTTPException: _unserved, ZerohpError: _refused},
    )
    app.state.desk = desk
    app.state.live = Live(phones.Lookout(desk))
    return app


def _unserved(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(
        error.status_code,
        *_MENDS.get(error.status_code, ("That was refused", error.detail)),
        referee=request.state.referee,
    )


def _refused(request: Request, error: Exception) -> Response:
    """For a refusal that has no form to go back to."""
    return refusal(422, "That was refused", str(error), referee=request.state.referee)
