"""The chance of living through a career under cripples-and-crutches, worked out with none of the product.

It is for a level 1 character with 5 HP, CON 10 and CHA 10, who takes 8 damage each time and is tended at once.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from icepool_models import old_school_mod

D4 = dict.fromkeys(range(1, 5), Fraction(1, 4))
TWO_D4 = {total: Fraction(4 - abs(total - 5), 16) for total in range(2, 9)}
SIDES = (0, 1)


class Limb(NamedTuple):
    there: bool = True
    injured: bool = False
    end: bool = True
    digits: int = 5


class Pair(NamedTuple):
    """Both arms or both legs, with the digits lost since the count began, and the side that lost the last."""

    limbs: tuple[Limb, Limb] = (Limb(), Limb())
    counted: int = 0
    last: int | None = None

    def having(self, part):
        return [side for side in SIDES if getattr(self.limbs[side], part)]

    def changed(self, side, **parts):
        return self._replace(
            limbs=tuple(self.limbs[s]._replace(**parts) if s == side else self.limbs[s] for s in SIDES)
        )

    def without_limb(self, side):
        return self.changed(side, there=False, injured=False, end=False, digits=0)

    def without_end(self, side):
        return self.changed(side, end=False, digits=0)

    def injured(self, side):
        return self.without_limb(side) if self.limbs[side].injured else self.changed(side, injured=True)

    def without_digits(self, side, count):
        taken = min(count, self.limbs[side].digits)
        pair = self.changed(side, digits=self.limbs[side].digits - taken)
        pair = pair.changed(1 - side, digits=max(0, self.limbs[1 - side].digits - (count - taken)))
        return pair._replace(counted=self.counted + count, last=side)


def evenly(choices):
    """One of several lists of results, each list as likely as the next. An empty one is rolled again."""
    choices = [each for each in choices if each]
    return [(result, chance / len(choices)) for each in choices for result, chance in each]


def surely(result):
    return [(result, Fraction(1))]


@cache
def befalling(pair, part, change):
    """A side that lacks the part passes it to the other, so all the sides that have it are alike."""
    return evenly([surely(change(pair, side)) for side in pair.having(part)])


@cache
def losing_digits(pair):
    def lose(count):
        if pair.counted + count <= 5:
            return evenly([surely(pair.without_digits(side, count)) for side in pair.having("digits")])
        sides = [pair.last] if pair.last in pair.having("end") else pair.having("end")
        return evenly([surely(pair.without_end(side)._replace(counted=0)) for side in sides])

    return evenly([lose(count) for count in (1, 2, 3)]) if pair.having("digits") else []


def rows(arms, legs, eyes):
    """The results of each row but the first: a body, and the change in CON and CHA."""

    def of_arms(results):
        return [(((each, legs, eyes), 0, 0), chance) for each, chance in results]

    def of_legs(results):
        return [(((arms, each, eyes), 0, 0), chance) for each, chance in results]

    def of_either(part, change):
        return evenly([of_arms(befalling(arms, part, change)), of_legs(befalling(legs, part, change))])

    body = arms, legs, eyes
    eye = surely(((arms, legs, eyes - 1), 0, -1)) if eyes else []
    return [
        surely((body, 0, 0)),
        *([((body, 0, -lost), chance) for lost, chance in dice.items()] for dice in (TWO_D4, D4)),
        of_either("there", Pair.injured),
        evenly([of_arms(losing_digits(arms)), of_legs(losing_digits(legs)), eye, eye]),
        of_either("end", Pair.without_end),
        of_either("there", Pair.without_limb),
        *([((body, -lost, 0), chance) for lost, chance in dice.items()] for dice in (D4, TWO_D4)),
        surely((body, 0, 1)),
        surely((body, 0, 0)),
    ]


OUT_OF = 2**10 * 3**4 * 5 * 7 * 11
"""Every chance on the table is a whole number of these."""


@cache
def wounds(body):
    standing = [row for row in rows(*body) if row]
    # The first row, which is death within the year, is one more.
    ways = [
        (result, divmod(OUT_OF * c.numerator, c.denominator * (len(standing) + 1)))
        for row in standing
        for result, c in row
    ]
    assert not any(rest for _, (_, rest) in ways)
    return [(result, whole) for result, (whole, _) in ways]


def living(falls):
    """The share alive after each fall."""
    crowd, out_of, shares = Counter({((Pair(), Pair(), 2), 10, 10): 1}), 1, []
    for fall in range(falls):
        after, out_of = Counter(), out_of * 6 * OUT_OF
        for (body, con, cha), ways in crowd.items():
            hp = 5 + old_school_mod(max(3, con)) - 8
            in_time = ways * sum(face + hp > 0 for face in range(1, 7))
            for (wounded, more_con, more_cha), count in wounds(body) if in_time else ():
                if con + more_con > 0 and cha + more_cha > 0:
                    after[fall + 1 < falls and (wounded, con + more_con, cha + more_cha)] += in_time * count
        crowd = after
        shares.append(Fraction(crowd.total(), out_of))
    return shares
