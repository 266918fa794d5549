"""One throw of the dice: what it can show, how likely each total is, and rolling it."""

from functools import lru_cache
from itertools import accumulate
from math import comb
from random import Random

from msgspec import Struct

from zerohp.errors import ZerohpError

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
_MOST_WORK = 2_000_000
_D66 = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))


class TooLarge(ZerohpError):
    """There are too many outcomes to weigh them all."""


class Dice(Struct, frozen=True, cache_hash=True):
    """`count` dice read as one number. `keep` counts the highest that are kept, or the lowest if negative."""

    count: int
    sides: int
    keep: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.count <= MOST_DICE:
            raise ZerohpError(f"{self} cannot be rolled: use from 0 to {MOST_DICE:,} dice.")
        if not 1 <= self.sides <= MOST_SIDES:
            raise ZerohpError(f"{self} cannot be rolled: a die has from 1 to {MOST_SIDES:,} sides.")
        if abs(self.keep) > self.count:
            raise ZerohpError(f"{self} keeps more dice than it rolls. Keep {self.count} at most.")

    def __str__(self) -> str:
        if self.is_d66:
            return "d66"
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{kept}"

    @property
    def is_d66(self) -> bool:
        """Two d6 read as tens and units."""
        return self.sides == 66 and self.count == 1

    @property
    def low(self) -> int:
        return 11 if self.is_d66 else abs(self.keep) or self.count

    @property
    def high(self) -> int:
        return (abs(self.keep) or self.count) * self.sides

    def read(self, shown: int) -> int:
        """The total meant by a number read off real dice, where a d10's 0 is 10 and a d100's 00 is 100."""
        if shown == 0 and self.count == 1 and self.sides in (10, 100):
            return self.sides
        if self.is_d66 and shown not in _D66:
            raise ZerohpError(f"d66 cannot show {shown}: each digit is from 1 to 6.")
        if not self.low <= shown <= self.high:
            raise ZerohpError(f"{self} cannot show {shown}: give {self.low} to {self.high}, without modifiers.")
        return shown

    def roll(self, random: Random) -> int:
        if self.is_d66:
            return random.choice(_D66)
        faces = [random.randrange(self.sides) + 1 for _ in range(self.count)]
        return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces)

    def ways(self) -> tuple[tuple[int, int], ...]:
        """Each total, with the number of ways to roll it."""
        return _ways(self)


@lru_cache(maxsize=256)
def _ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    if dice.is_d66:
        return tuple((total, 1) for total in _D66)
    if dice.high * dice.count * (dice.count * dice.sides if dice.keep else 20) > _MOST_WORK:
        raise TooLarge(f"{dice} has too many outcomes to weigh.")
    if dice.keep:
        return _kept_ways(dice)
    ways = [1]
    for _ in range(dice.count):
        sums = [0] * dice.sides + list(accumulate(ways + [0] * (dice.sides - 1)))
        ways = [later - earlier for earlier, later in zip(sums, sums[dice.sides :], strict=False)]
    return tuple(enumerate(ways, dice.count))


def _kept_ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Deal the faces out from the kept end, choosing how many dice show each."""
    keep = abs(dice.keep)
    dealt = {(0, 0): 1}
    for face in sorted(range(1, dice.sides + 1), reverse=dice.keep > 0):
        before, dealt = dealt, {}
        for (used, total), ways in before.items():
            for showing in range(dice.count - used + 1):
                key = (used + showing, total + face * min(showing, max(0, keep - used)))
                dealt[key] = dealt.get(key, 0) + ways * comb(dice.count - used, showing)
    return tuple(sorted((total, ways) for (used, total), ways in dealt.items() if used == dice.count))
