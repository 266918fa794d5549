"""The campaign that the screen has open."""

from collections.abc import Mapping
from pathlib import Path

from starlette.requests import Request

from zerohp.errors import ZerohpError
from zerohp.rules import Sources


class Desk:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.campaign = None
        """The open `zerohp.campaign.Campaign`, or None."""

    def start(self, sources: Sources, name: str = "", options: Mapping[str, str] | None = None) -> None:
        """Make a campaign and open it. The party is then at `/`."""
        raise ZerohpError("Campaigns cannot be started from the screen yet.")


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk
