"""Many packed sheets with whole-number weights over one denominator. Fractions are made only at the end."""

from collections.abc import Callable, Sequence, Sized
from fractions import Fraction
from math import gcd, lcm

from zerohp.formula import TooLarge
from zerohp.odds.work import TOO_MANY

MOST_STATES = 250_000
MOST_BITS = 12_000
"""Python will not print a number of more than about 4,300 digits, and nobody wants to read one."""


class Crowd:
    __slots__ = ("out_of", "ways")

    def __init__(self, ways: dict[int, int] | None = None, out_of: int = 1) -> None:
        self.ways = {} if ways is None else ways
        self.out_of = out_of

    @staticmethod
    def of(weighed: Sequence[tuple[int, int, int]]) -> "Crowd":
        """From sheets, each with its ways and its own denominator."""
        crowd = Crowd({}, lcm(*{out_of for _, _, out_of in weighed}))
        for sheet, ways, out_of in weighed:
            crowd.ways[sheet] = crowd.ways.get(sheet, 0) + ways * (crowd.out_of // out_of)
        return crowd.reduced()

    def mapped(self, change: Callable[[int], int]) -> "Crowd":
        after: dict[int, int] = {}
        for sheet, ways in self.ways.items():
            changed = change(sheet)
            after[changed] = after.get(changed, 0) + ways
        return Crowd(after, self.out_of)

    def split(self, test: Callable[[int], object]) -> tuple["Crowd", "Crowd"]:
        """Those who pass a test, and the rest."""
        passing: dict[int, int] = {}
        rest: dict[int, int] = {}
        for sheet, ways in self.ways.items():
            (passing if test(sheet) else rest)[sheet] = ways
        return Crowd(passing, self.out_of), Crowd(rest, self.out_of)

    def chances(self) -> dict[int, Fraction]:
        return {sheet: Fraction(ways, self.out_of) for sheet, ways in self.ways.items()}

    def reduced(self) -> "Crowd":
        if self.out_of > 1 and (common := gcd(self.out_of, *self.ways.values())) > 1:
            self.ways = {sheet: ways // common for sheet, ways in self.ways.items()}
            self.out_of //= common
        if self.out_of.bit_length() > MOST_BITS:
            raise TooLarge("The exact answer is too long to be of use.")
        limit(self.ways)
        return self


def limit(sheets: Sized) -> None:
    if len(sheets) > MOST_STATES:
        raise TooLarge(TOO_MANY)
