"""What is wrong with a ruleset, and where."""

from collections.abc import Sequence

from msgspec import Struct

from zerohp.errors import ZerohpError

MOST_FINDINGS = 100


class Place(Struct, frozen=True):
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Finding(Struct, frozen=True, order=True):
    file: str
    line: int
    message: str
    """What is wrong, then how to mend it."""
    stops_play: bool = True
    """False for a mistake that play can go on with, such as a row that the dice cannot reach."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class RulesetError(ZerohpError):
    """A ruleset cannot be played. `findings` has every reason."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__("\n".join(map(str, findings)))
        self.findings = list(findings)


class Findings:
    """Collects mistakes, so that an author sees them all at once."""

    def __init__(self) -> None:
        self._found: set[Finding] = set()

    def add(self, place: Place, message: str, *, stops_play: bool = True) -> None:
        if stops_play or len(self._found) < MOST_FINDINGS // 2:
            self._found.add(Finding(place.file, place.line, message, stops_play))
        if len(self._found) >= MOST_FINDINGS:
            self._found.add(Finding(place.file, place.line, "That is too many mistakes to go on. Mend these first."))
            raise RulesetError(self.sorted())

    def sorted(self) -> list[Finding]:
        return sorted(self._found)
