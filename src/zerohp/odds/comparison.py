"""Figures side by side: over a range of one value, across rulesets or options, or along a career."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from zerohp.engine import Answer, Blow, set_up
from zerohp.errors import ZerohpError, quoted
from zerohp.formula import Value, as_text
from zerohp.odds.figures import Figure, Odds
from zerohp.odds.inquiry import weigh
from zerohp.odds.sampling import Progress
from zerohp.odds.summary import Summary, summarise
from zerohp.rules import Ruleset
from zerohp.rules.values import value_key

MOST_POINTS = 1_000
MOST_SERIES = 12
_RANGE = re.compile(r"\s*([-+]?[0-9]{1,10})\s*\.\.\s*([-+]?[0-9]{1,10})\s*")


class Point(Struct, frozen=True):
    series: str
    """The ruleset, and the values that set it apart."""
    at: int | None
    """The value swept, or None if there is no sweep."""
    figures: dict[str, Figure]
    odds: Odds | None = None


class Comparison(Struct, frozen=True):
    title: str
    over: str
    """The name of what is swept, or nothing."""
    points: tuple[Point, ...]
    assumed: dict[str, dict[str, Value]]
    """For each series, the values that were not given."""
    warnings: tuple[str, ...] = ()
    series_of: str = "rules"
    """What the series are."""

    @property
    def series(self) -> list[str]:
        return list(dict.fromkeys(point.series for point in self.points))

    @property
    def columns(self) -> dict[str, Figure]:
        """One figure of each key, in order, for its label and its kind."""
        return {key: figure for point in self.points for key, figure in point.figures.items()}

    @property
    def samples(self) -> int:
        """The fewest samples behind any figure, or 0 if all are exact."""
        return min(
            (each.samples for point in self.points for each in point.figures.values() if each.samples), default=0
        )

    @property
    def exact(self) -> bool:
        return not self.samples

    def to_svg(self, keys: Sequence[str] = ()) -> str:
        """A chart of the figures named, or of them all."""
        from zerohp.odds import charts  # Charts are drawn from comparisons.

        return charts.svg(self, keys, paper=True)

    def to_html(self, keys: Sequence[str] = ()) -> str:
        """A page with the chart and the table, which needs no other file."""
        from zerohp.odds import charts

        return charts.html(self, keys)

    def table(self) -> tuple[list[str], list[list[str]]]:
        """A header and rows, in words. With no sweep, the series stand side by side."""
        columns = self.columns
        if not self.over:
            rows = [[each.label, *(str(p.figures.get(key, "")) for p in self.points)] for key, each in columns.items()]
            return ["", *self.series], rows
        named = len(self.series) > 1
        rows = [
            [*[point.series] * named, str(point.at), *(str(point.figures.get(key, "")) for key in columns)]
            for point in self.points
        ]
        return [*["Rules"] * named, self.over, *(each.label for each in columns.values())], rows

    def to_json(self) -> dict[str, Any]:
        points = [
            {
                "series": point.series,
                "at": point.at,
                "figures": {key: figure.to_json() for key, figure in point.figures.items()},
                **({"odds": point.odds.to_json()["odds"]} if point.odds else {}),
            }
            for point in self.points
        ]
        sampled = {"samples": self.samples} if self.samples else {}
        about = {"title": self.title, "exact": self.exact, **sampled, "over": self.over or None}
        return about | {"points": points, "assumed": self.assumed, "warnings": list(self.warnings)}

    def to_csv(self) -> str:
        """One line a point. An estimate's interval and its samples follow the figures."""
        keys = list(self.columns)
        extra = [] if self.exact else [f"{key} {end}" for key in keys for end in ("low", "high", "samples")]
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(map(_as_cell, [self.series_of, *[self.over] * bool(self.over), *keys, *extra]))
        for point in self.points:
            figures = [point.figures.get(key) for key in keys]
            cells: list[object] = [float(each.value) if each else "" for each in figures]
            for each in figures if extra else ():
                cells += [each.low, each.high, each.samples] if each else ["", "", ""]
            writer.writerow([_as_cell(point.series), *[point.at] * bool(self.over), *cells])
        return out.getvalue()


def laid_out(answer: Odds | Summary, blow: Blow) -> Comparison:
    """One answer as a comparison, for a spreadsheet or a chart."""
    name = blow.rules.name
    title = ", ".join((name, *map(str, blow.orders)))
    if isinstance(answer, Summary):
        return Comparison(title, "", (Point(name, None, answer.figures),), {name: answer.assumed}, answer.warnings)
    values: dict[str, dict[str, Figure]] = {}
    for formula in answer.odds:
        for each in answer.each_value(formula):
            values.setdefault(each.key, {})[formula] = replace(each, key=formula, label=formula)
    order = sorted(values, key=lambda key: (0, int(key)) if key.lstrip("-").isdigit() else (1, 0))
    points = tuple(Point(value, None, values[value]) for value in order)
    return Comparison(title, "", points, {name: answer.assumed}, answer.warnings, "value")


def _as_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    risky = text.lstrip().startswith(("=", "+", "-", "@")) and not text.removeprefix("-").isdigit()
    return f"'{text}" if risky else text


def varies(values: Mapping[str, object]) -> bool:
    """Whether any value is a range (`1..20`) or a list (`long,short`)."""
    return any(_swept(name, value) or len(_listed(value)) > 1 for name, value in values.items())


def _swept(name: str, value: object) -> range | None:
    if isinstance(value, str) and (match := _RANGE.fullmatch(value)):
        value = range(int(match[1]), int(match[2]) + 1)
    if isinstance(value, range) and not value:
        raise ZerohpError(f"The range for {name} is empty. Put the lower number first, as in 1..20.", field=name)
    return value if isinstance(value, range) else None


def _listed(value: object) -> Sequence[object]:
    if isinstance(value, str) and "(" not in value:
        return [each.strip() for each in value.split(",")]
    return value if isinstance(value, list | tuple) else [value]


def first_blow(rules: Ruleset, values: Mapping[str, object], then: Iterable[str] = ()) -> Blow:
    """As `set_up`, but never with the ruleset's example steps, which would spoil 'dead at once'."""
    then = [then] if isinstance(then, str) else list(then)
    blow = set_up(rules, values, then)
    return blow if values or then else replace(blow, orders=blow.orders[:1])


def compare(
    rulesets: Sequence[Ruleset],
    values: Mapping[str, object],
    *,
    then: Iterable[str] = (),
    of: Sequence[str] = (),
    dice: Iterable[Answer] | str = (),
    sample: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    patience: float = 1.0,
) -> Comparison:
    """One character and blow under each ruleset. One value may be a range to sweep, and any may be a list to try.

    A value is given to the rulesets that know it. `progress` is told of points, not samples.
    """
    if not rulesets:
        raise ZerohpError("Choose at least one ruleset to compare.", field="rulesets")
    then = [then] if isinstance(then, str) else list(then)
    dice = dice if isinstance(dice, str) else list(dice)
    values = {_known_name(rulesets, name): value for name, value in values.items()}
    sweeps = {name: span for name, value in values.items() if (span := _swept(name, value))}
    if len(sweeps) > 1:
        first, second, *_ = sweeps
        raise ZerohpError(f"Only one value can be swept. Keep {first}, and list {second} as in 1,5,9.", field=second)
    over = next(iter(sweeps), "")
    places: Sequence[int | None] = sweeps[over] if over else [None]
    lists = {name: _listed(value) for name, value in values.items() if name != over}
    series = _series(rulesets, lists)
    total = len(series) * len(places)
    if total > MOST_POINTS:
        raise ZerohpError(f"That is {total:,} questions, and the limit is {MOST_POINTS:,}. Narrow it.", field=over)
    # A long sweep shares out its patience, so that it too comes to an end.
    asking: dict[str, Any] = {"dice": dice, "sample": sample, "seed": seed, "patience": patience * min(1, 4 / total)}
    points = []
    assumed: dict[str, dict[str, Value]] = {}
    warnings: dict[str, None] = {}
    for name, (rules, given) in series.items():
        blow = None
        for at in places:
            swept = {over: at} if over in rules.values else {}
            common = _common_defaults(rulesets, given | swept)
            if blow and over == "damage" and not then:
                # Only the blow changes, so the character need not be made again.
                blow = replace(blow, orders=(replace(blow.orders[0], words=str(at)),))
            else:
                blow = first_blow(rules, common | given | swept, then)
            answer = weigh(blow, of, **asking) if of else summarise(blow, rows=False, **asking)
            if isinstance(answer, Odds):
                figures = {each.key: each for formula in answer.odds for each in answer.figures(formula)}
                points.append(Point(name, at, figures, answer))
            else:
                points.append(Point(name, at, answer.figures))
            now = common | answer.assumed
            assumed[name] = {key: value for key, value in assumed.get(name, now).items() if now.get(key) == value}
            warnings |= dict.fromkeys(answer.warnings)
            if progress:
                progress(len(points), total)
    fixed = [f"{name}={as_text(listed[0])}" for name, listed in lists.items() if len(listed) == 1]
    title = ", ".join(filter(None, (rulesets[0].name if len(rulesets) == 1 else "One blow", " ".join(fixed), *then)))
    return Comparison(title, over, tuple(points), assumed, tuple(warnings))


def _known_name(rulesets: Sequence[Ruleset], name: str) -> str:
    plain = value_key(name)
    return next((rules for rules in rulesets if plain in rules.values), rulesets[0]).value(name).name


def _series(
    rulesets: Sequence[Ruleset], lists: Mapping[str, Sequence[object]]
) -> dict[str, tuple[Ruleset, dict[str, Any]]]:
    series: dict[str, tuple[Ruleset, dict[str, Any]]] = {}
    for rules in rulesets:
        known = {name: listed for name, listed in lists.items() if name in rules.values}
        if len(series) + prod(map(len, known.values())) > MOST_SERIES:
            raise ZerohpError(f"That is too many things side by side: the limit is {MOST_SERIES}.", field="rulesets")
        for chosen in product(*known.values()):
            given = dict(zip(known, chosen, strict=True))
            apart = " ".join(f"{name}={as_text(value)}" for name, value in given.items() if len(known[name]) > 1)
            twins = sum(other.name == rules.name for other in rulesets) > 1
            called = f"{rules.name} ({rules.key})" if twins else rules.name
            name = apart if apart and len(rulesets) == 1 else f"{called} {apart}".strip()
            if name in series:
                raise ZerohpError(f"{quoted(name)} is there twice. To compare options, list them: table=long,short.")
            series[name] = rules, given
    return series


def _common_defaults(rulesets: Sequence[Ruleset], given: dict[str, Any]) -> dict[str, Value]:
    """Rulesets have defaults of their own, so the first one's HP and damage stand for all."""
    if len(rulesets) == 1 or {"hp", "damage"} <= given.keys():
        return {}
    defaults = set_up(rulesets[0], {k: v for k, v in given.items() if k in rulesets[0].values}).defaults
    return {name: defaults[name] for name in ("hp", "damage") if name not in given}
