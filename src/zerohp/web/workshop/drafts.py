"""Work in progress in the table editor. Each change is written down at once."""

import re
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from threading import Lock

import msgspec
from msgspec import Struct, structs

from zerohp.errors import ZerohpError, quoted
from zerohp.rules import from_sources, gather_text
from zerohp.rules.loader import LARGEST_FILE
from zerohp.web.workshop import shelf

MOST_UNDOS = 30
lock = Lock()
"""Held from reading a draft to writing it back."""


class Draft(Struct, frozen=True):
    id: str
    name: str
    text: str
    """The ruleset's YAML."""
    revision: int = 0
    warnings: tuple[str, ...] = ()
    """What the importer said of the table that it came from."""
    dismissed: tuple[str, ...] = ()
    """The suggestions that were turned down."""
    earlier: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The text and the dismissals before each recent change, the last first."""
    saved_as: str = ""
    saved: str = ""
    """A digest of the text as it was last saved or opened."""

    @property
    def is_saved(self) -> bool:
        return self.saved == _digest(self.text)

    def changed(self, text: str, dismissed: tuple[str, ...] = ()) -> "Draft":
        room = max(1, min(MOST_UNDOS, LARGEST_FILE // (len(self.text) + 1)))
        earlier = ((self.text, self.dismissed), *self.earlier)[:room]
        return structs.replace(self, text=text, dismissed=self.dismissed + dismissed, earlier=earlier)

    def undone(self) -> "Draft":
        if not self.earlier:
            raise ZerohpError("There is nothing left to undo.")
        text, dismissed = self.earlier[0]
        return structs.replace(self, text=text, dismissed=dismissed, earlier=self.earlier[1:])


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _path(id: str) -> Path:
    return shelf.folder("drafts") / f"{id}.json"


def begin(name: str, text: str, warnings: tuple[str, ...] = (), saved_as: str = "") -> Draft:
    return keep(Draft(token_hex(6), name, text, 0, warnings, saved_as=saved_as, saved=saved_as and _digest(text)))


def keep(draft: Draft) -> Draft:
    draft = structs.replace(draft, revision=draft.revision + 1)
    shelf.write(_path(draft.id), msgspec.json.encode(draft))
    return draft


def find(id: str) -> Draft | None:
    if not re.fullmatch(r"[0-9a-f]{12}", id):
        return None
    try:
        return structs.replace(msgspec.json.decode(_path(id).read_bytes(), type=Draft), id=id)
    except (OSError, ValueError):
        return None


def every() -> list[Draft]:
    """The one changed last comes first."""
    paths = sorted(shelf.folder("drafts").glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
    return [draft for path in paths if (draft := find(path.stem))]


def discard(draft: Draft) -> None:
    _path(draft.id).unlink(missing_ok=True)


def remove_saved(id: str) -> None:
    """Delete a saved ruleset. A draft of it with changes that were never saved is kept."""
    if not isinstance(path := shelf.place_of(id), Path):
        raise ZerohpError("A built-in ruleset cannot be removed.")
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise ZerohpError(f"{path} cannot be removed: {error.strerror}.") from None
    for draft in every():
        if draft.saved_as == id and draft.is_saved:
            discard(draft)


def of_saved(path: Path, name: str) -> Draft:
    """The draft to go on editing a saved ruleset in."""
    id, text = shelf.id_of(path), shelf.text_of(path)
    mine = [draft for draft in every() if draft.saved_as == id and draft.saved == _digest(text)]
    return mine[0] if mine else begin(name, text, saved_as=id)


def save(draft: Draft, *, replace: bool) -> Draft:
    """Unless told to, it replaces only the very text that this draft last saved or was opened from."""
    try:
        from_sources(gather_text(draft.text, "draft"))
    except ZerohpError:
        raise ZerohpError("This cannot be played yet. Mend what the checker found; your work is kept.") from None
    path = shelf.path_for(draft.name)
    if draft.saved_as and shelf.name_of(draft.saved_as) == draft.name:
        path = Path(shelf.place_of(draft.saved_as))
    if path.exists() and not replace and not _is_own(draft, path):
        taken = f"Another ruleset is saved as {quoted(path.name)}. Choose another name, or tick this to replace it."
        raise ZerohpError(taken, field="replace")
    shelf.write(path, draft.text.encode())
    return structs.replace(draft, saved_as=shelf.id_of(path), saved=_digest(draft.text))


def _is_own(draft: Draft, path: Path) -> bool:
    try:
        return shelf.id_of(path) == draft.saved_as and _digest(shelf.text_of(path)) == draft.saved
    except ZerohpError:
        return False
