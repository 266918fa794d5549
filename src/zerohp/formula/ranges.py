"""The totals that a row covers: `7`, `4-7`, `8+`, `3 or less`, `99-00`."""

import re

from msgspec import Struct

from zerohp.errors import ZerohpError, quoted

_NUMBER = r"(-?[0-9]{1,9})"
_SPAN = re.compile(rf"{_NUMBER}(?:\s*(?:-|to|\.\.)\s*{_NUMBER})?\s*(\+|or (?:more|higher|above|greater))?")
_AT_MOST = re.compile(rf"{_NUMBER}\s*(?:-|or (?:less|lower|below|fewer))")
_DASHES = str.maketrans("‐‑‒–—−", "------")


class Range(Struct, frozen=True):
    """Both ends are included, and an open end is None."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None:
            return "any" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"

    @property
    def floor(self) -> float:
        return float("-inf") if self.low is None else self.low

    @property
    def ceiling(self) -> float:
        return float("inf") if self.high is None else self.high

    def __contains__(self, total: int) -> bool:
        return self.floor <= total <= self.ceiling


def parse_range(text: str) -> Range:
    plain = " ".join(text.translate(_DASHES).lower().split())
    if plain == "any":
        return Range(None, None)
    if match := _AT_MOST.fullmatch(plain):
        return Range(None, _total(match[1]))
    if not (match := _SPAN.fullmatch(plain)):
        raise ZerohpError(f"{quoted(text)} is not a range of totals. Write it like 7, 4-7, 8+ or 3 or less.")
    low, high = _total(match[1]), _total(match[2] or match[1])
    if low > high:
        raise ZerohpError(f"The range {quoted(text)} runs backwards. Write {Range(high, low)}.")
    return Range(low, None if match[3] else high)


def _total(digits: str) -> int:
    return 100 if digits == "00" else int(digits)
