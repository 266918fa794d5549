"""Where campaigns live when no file is named, and which was used last."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.files import write_whole

SUFFIX = ".zerohp"
_FIT_FOR_A_FILE = re.compile(r"\w[\w '&,()!-]{0,79}")


def home_folder() -> Path:
    """Where zerohp keeps what it was given no place for: ZEROHP_HOME, else the system's folder for such data."""
    if chosen := os.environ.get("ZEROHP_HOME"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path  # Slow to import.

    return user_data_path("zerohp", appauthor=False)


def _recent() -> list[Path]:
    try:
        return [Path(line) for line in (home_folder() / "recent.txt").read_text("utf-8").split("\n") if line]
    except (OSError, UnicodeError):
        return []


def last_used() -> Path | None:
    """The campaign used last, even if it has since gone: falling back on another would write to the wrong one."""
    return next(iter(_recent()), None)


def remember(path: Path) -> bool:
    """Make this the campaign used last, and say whether that could be written down."""
    path, recent = path.resolve(), _recent()
    if recent[:1] != [path]:
        lines = "".join(f"{each}\n" for each in list(dict.fromkeys([path, *recent]))[:100])
        with suppress(OSError, UnicodeError):
            home_folder().mkdir(parents=True, exist_ok=True)
            write_whole(home_folder() / "recent.txt", lines.encode())
            return True
    return recent[:1] == [path]


def known_campaigns() -> list[Path]:
    """Those used lately, the last first, then the rest of the campaigns folder. A campaign's name is its stem."""
    kept = sorted(path.resolve() for path in (home_folder() / "campaigns").glob(f"*{SUFFIX}"))
    return [path for path in dict.fromkeys([*_recent(), *kept]) if os.path.isfile(path)]  # noqa: PTH113


def find_campaign(name: str) -> Path:
    """The known campaign of that name, in any letter case."""
    known = known_campaigns()
    meant = [path for path in known if path.stem.casefold() == name.casefold()]
    if len(meant) > 1:
        raise ZerohpError(f"Several campaigns have that name. Give a file: {', '.join(map(str, meant))}", field="name")
    if not meant:
        mend = nearest(name, [path.stem for path in known])
        raise ZerohpError(f"There is no campaign called {quoted(name)}. {mend}", field="name")
    return meant[0]


def new_path(name: str, *, numbered: bool = False) -> Path:
    """Where a new campaign of that name goes. With `numbered`, a name that is taken gets -2, -3 and so on."""
    name = " ".join(name.split())
    if not _FIT_FOR_A_FILE.fullmatch(name):
        mend = "Use up to 80 letters, digits, spaces and dashes."
        raise ZerohpError(f"{quoted(name)} cannot name a campaign. {mend}", field="name")
    folder = home_folder() / "campaigns"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ZerohpError(f"{folder} cannot be made: {error.strerror}. Set ZEROHP_HOME to another folder.") from None
    paths = (folder / f"{name}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not (numbered and os.path.lexists(path)))
