"""Answers: the odds of each value of a formula, and single figures drawn from them."""

from collections.abc import Mapping
from fractions import Fraction
from math import sqrt
from typing import Any

from msgspec import Struct

from zerohp.formula import Value

_Z = 1.96


class Figure(Struct, frozen=True):
    """A chance or an average. An estimate has `samples`, and a 95% confidence interval from `low` to `high`."""

    key: str
    label: str
    value: Fraction
    is_chance: bool
    samples: int
    low: float
    high: float

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def one_in(self) -> str:
        """As in `1 in 6` or `about 3 in 4`."""
        if not self.is_chance:
            return ""
        if self.value in (0, 1):
            return ("always" if self.value else "never") + ("" if self.exact else " seen")
        rarer = min(self.value, 1 - self.value)
        if self.exact and (rarer.denominator <= 20 or rarer.numerator == 1):
            near = rarer
        elif rarer < Fraction(1, 8):
            times = min(round(1 / rarer), 10**12)
            near = Fraction(1, round(times, 2 - len(str(times))))
        else:
            simplest = (Fraction(round(rarer * out_of), out_of) for out_of in range(2, 41))
            near = next(each for each in simplest if abs(each - rarer) <= Fraction(1, 65))
        near = near if rarer == self.value else 1 - near
        return f"{'' if near == self.value and self.exact else 'about '}{near.numerator:,} in {near.denominator:,}"

    def __str__(self) -> str:
        if not self.is_chance:
            shown, spread = f"{float(self.value):,.1f}", f"{(self.high - self.low) / 2:,.1f}"
        else:
            shown, spread = percent(self.value), f"{max(0.1, 50 * (self.high - self.low)):.1f}"
        return shown if self.exact else f"~{shown} ±{spread}"

    def to_json(self) -> dict[str, Any]:
        estimate = {} if self.exact else {"samples": self.samples, "low": self.low, "high": self.high}
        return {
            "label": self.label,
            "value": str(self.value),
            "decimal": float(self.value),
            "exact": self.exact,
        } | estimate


def percent(chance: Fraction) -> str:
    """Never rounded to 0 or 100, which would promise too much."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{float(chance):.1%}"


def chance_figure(key: str, label: str, chance: Fraction, samples: int) -> Figure:
    low = high = share = float(chance)
    if samples:
        # Wilson's interval, which stays honest near 0 and 1.
        pull = _Z**2 / samples
        spread = _Z * sqrt(share * (1 - share) / samples + pull / samples / 4)
        low, high = ((share + pull / 2 + sign * spread) / (1 + pull) for sign in (-1, 1))
    return Figure(key, label, chance, True, samples, max(0.0, low), min(1.0, high))


def mean_figure(key: str, label: str, chances: Mapping[Any, Fraction], samples: int) -> Figure:
    mean = sum((value * chance for value, chance in chances.items()), Fraction())
    spread = _Z * sqrt(sum((v - mean) ** 2 * chance for v, chance in chances.items()) / samples) if samples else 0
    return Figure(key, label, mean, False, samples, float(mean) - spread, float(mean) + spread)


def as_key(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


class Odds(Struct, frozen=True):
    """For each formula, the chance of each value that it can take."""

    odds: dict[str, dict[Value, Fraction]]
    samples: int
    """0 if the odds are exact."""
    assumed: dict[str, Value]
    warnings: tuple[str, ...]

    @property
    def exact(self) -> bool:
        return not self.samples

    def chance(self, formula: str) -> Fraction:
        """The chance that a formula is true, or not 0."""
        return sum((chance for value, chance in self.odds[formula].items() if value), Fraction())

    def each_value(self, formula: str) -> list[Figure]:
        chances = self.odds[formula].items()
        return [chance_figure(as_key(value), as_key(value), chance, self.samples) for value, chance in chances]

    def figures(self, formula: str) -> list[Figure]:
        """A formula in brief: its chance if it is true or false, its average if a number, else each word's chance."""
        values = self.odds[formula]
        if all(isinstance(value, bool) for value in values):
            return [chance_figure(formula, formula, self.chance(formula), self.samples)]
        if all(isinstance(value, int) for value in values):
            return [mean_figure(formula, f"average {formula}", values, self.samples)]
        named = [(f"{formula} = {value}", chance) for value, chance in values.items()]
        return [chance_figure(name, name, chance, self.samples) for name, chance in named]

    def to_json(self) -> dict[str, Any]:
        odds = {formula: {each.key: str(each.value) for each in self.each_value(formula)} for formula in self.odds}
        document: dict[str, Any] = {"exact": self.exact, "odds": odds, "assumed": self.assumed}
        if self.samples:
            intervals = {f: {each.key: [each.low, each.high] for each in self.each_value(f)} for f in self.odds}
            document |= {"samples": self.samples, "intervals": intervals}
        return document | {"warnings": list(self.warnings)}
