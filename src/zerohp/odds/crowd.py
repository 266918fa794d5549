"""Many states with whole-number weights over one denominator. Fractions are made only at the end."""

from collections.abc import Callable, Sequence, Sized
from fractions import Fraction
from math import gcd, lcm
from typing import Generic, TypeVar

from zerohp.formula import TooLarge
from zerohp.odds.work import TOO_MANY

MOST_STATES = 250_000
MOST_BITS = 12_000
"""Python will not print a number of more than about 4,300 digits, and nobody wants to read one."""


S = TypeVar("S")
"""A `State`, or one that is packed into a number."""
T = TypeVar("T")


class Crowd(Generic[S]):
    __slots__ = ("out_of", "ways")

    def __init__(self, ways: dict[S, int] | None = None, out_of: int = 1) -> None:
        self.ways = {} if ways is None else ways
        self.out_of = out_of

    @staticmethod
    def of(weighed: Sequence[tuple[S, int, int]]) -> "Crowd[S]":
        """From states, each with its ways and its own denominator."""
        crowd: Crowd[S] = Crowd({}, lcm(*{out_of for _, _, out_of in weighed}))
        for state, ways, out_of in weighed:
            crowd.ways[state] = crowd.ways.get(state, 0) + ways * (crowd.out_of // out_of)
        return crowd.reduced()

    def then(self, change: Callable[[S], "Crowd[S]"]) -> "Crowd[S]":
        if self.out_of == 1 and list(self.ways.values()) == [1]:
            only = change(*self.ways)
            return Crowd(only.ways.copy(), only.out_of)
        changes = list(map(change, self.ways))
        common = lcm(*{each.out_of for each in changes})
        after: dict[S, int] = {}
        so_far = after.get
        for ways, each in zip(self.ways.values(), changes, strict=True):
            ways *= common // each.out_of
            for state, count in each.ways.items():
                after[state] = so_far(state, 0) + ways * count
            limit(after)
        return Crowd(after, self.out_of * common).reduced()

    def mapped(self, change: Callable[[S], T]) -> "Crowd[T]":
        after: dict[T, int] = {}
        for state, ways in self.ways.items():
            changed = change(state)
            after[changed] = after.get(changed, 0) + ways
        return Crowd(after, self.out_of)

    def split(self, test: Callable[[S], object]) -> tuple["Crowd[S]", "Crowd[S]"]:
        """Those who pass a test, and the rest."""
        passing: dict[S, int] = {}
        rest: dict[S, int] = {}
        for state, ways in self.ways.items():
            (passing if test(state) else rest)[state] = ways
        return Crowd(passing, self.out_of), Crowd(rest, self.out_of)

    def chances(self) -> dict[S, Fraction]:
        return {state: Fraction(ways, self.out_of) for state, ways in self.ways.items()}

    def add(self, other: "Crowd[S]", ways: int = 1, out_of: int = 1) -> None:
        """Take in another crowd, weighted."""
        out_of *= other.out_of
        if self.out_of % out_of:
            scale = lcm(self.out_of, out_of) // self.out_of
            self.out_of *= scale
            self.ways = {state: count * scale for state, count in self.ways.items()}
        ways *= self.out_of // out_of
        mine = self.ways
        for state, count in other.ways.items():
            mine[state] = mine.get(state, 0) + ways * count

    def reduced(self) -> "Crowd[S]":
        if self.out_of > 1 and (common := gcd(self.out_of, *self.ways.values())) > 1:
            self.ways = {state: ways // common for state, ways in self.ways.items()}
            self.out_of //= common
        if self.out_of.bit_length() > MOST_BITS:
            raise TooLarge("The exact answer is too long to be of use.")
        limit(self.ways)
        return self


def limit(states: Sized) -> None:
    if len(states) > MOST_STATES:
        raise TooLarge(TOO_MANY)
