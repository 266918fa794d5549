"""The rulesets that the pages offer: the built-in ones, the referee's saved ones and the campaign's own copy.

A request names one by its id. Ids are looked up among the files that are there, and never joined to a path.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from starlette.requests import Request

from zerohp.campaign import Party, home_folder
from zerohp.errors import ZerohpError, quoted
from zerohp.exchange.model import table_key
from zerohp.files import write_whole
from zerohp.rules import Sources, built_in, from_sources, gather, load
from zerohp.web.desk import desk_of

CAMPAIGN = "campaign"
_MINE = "my."


class Card(Struct, frozen=True):
    """What a list says of a ruleset."""

    id: str
    name: str
    description: str = ""
    saved: bool = False
    at_zero: bool = False
    critical: bool = False
    fault: str = ""
    """Why it cannot be played, if it was changed by hand."""
    rows: int = 0


def folder(name: str) -> Path:
    return home_folder() / name


def _places() -> dict[str, str | Path]:
    saved = sorted(path for path in folder("rulesets").glob("*.yaml") if path.is_file())
    return {**{name: name for name in built_in()}, **{id_of(path): path for path in saved}}


def id_of(path: Path) -> str:
    return _MINE + path.stem


def path_for(name: str) -> Path:
    """Where a ruleset of that name is saved."""
    return folder("rulesets") / f"{table_key(name)[:60]}.yaml"


def place_of(id: str, field: str = "ruleset") -> str | Path:
    """The built-in name, or the file."""
    if (place := _places().get(id)) is None:
        raise ZerohpError(f"There is no ruleset {quoted(id)} here. Choose one from the list.", field=field)
    return place


def cards() -> list[Card]:
    """The built-in rules for 0 HP, the fullest first, then those for critical hits, then the referee's by name."""
    places = _places().items()
    found = [_card(id, place, place.stat().st_mtime_ns if isinstance(place, Path) else 0) for id, place in places]
    return sorted(found, key=lambda card: (True, False, 0) if card.saved else (False, card.critical, -card.rows))


@lru_cache(maxsize=256)
def _card(id: str, place: str | Path, changed: int) -> Card:
    saved = isinstance(place, Path)
    try:
        rules = load(place)
    except ZerohpError as error:
        return Card(id, Path(place).name, saved=saved, fault=str(error).replace(str(place), Path(place).name))
    rows = sum(len(table.rows) for table in rules.tables.values())
    return Card(id, rules.name, rules.description, saved, "down" in rules.when, "critical" in rules.when, rows=rows)


def party_of(request: Request) -> Party | None:
    campaign = desk_of(request).campaign
    return campaign.party() if campaign else None


def offered(party: Party | None) -> list[Card]:
    """Those that can be played, the campaign's first."""
    own = [Card(CAMPAIGN, f"{party.rules.name} (this campaign)", at_zero=True)] if party else []
    return own + [card for card in cards() if not card.fault]


def sources_of(id: str, party: Party | None, crits: str = "", field: str = "ruleset") -> Sources:
    """The campaign's copy keeps the critical-hit rules that it has."""
    if id == CAMPAIGN and party:
        return party.shelf[0]
    place = place_of(id, field)
    with blamed_on(field):
        from_sources(gather(place))
    with blamed_on("crits"):
        sources = gather(place, place_of(crits) if crits and crits != id else None)
        from_sources(sources)
    return sources


@contextmanager
def blamed_on(field: str) -> Iterator[None]:
    """Any refusal is shown beside this field."""
    try:
        yield
    except ZerohpError as error:
        raise ZerohpError(str(error), field=field) from None


def text_of(path: Path) -> str:
    sources = gather(path)
    return dict(sources.texts)[sources.rules]


def write(path: Path, data: bytes) -> None:
    """Whole, or not at all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        raise ZerohpError(f"{path} cannot be written: {error.strerror}. Set ZEROHP_HOME to another folder.") from None


def name_of(id: str) -> str:
    return next((card.name for card in cards() if card.id == id), "")
