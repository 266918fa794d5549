"""Odds in the terminal, or in a file."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import click
from msgspec.structs import replace

from zerohp.cli.story import say_assumed
from zerohp.cli.terminal import say, say_json, say_table, tame, warn
from zerohp.cli.writing import check_output, write_file
from zerohp.errors import ZerohpError
from zerohp.odds import FATES, Comparison, Figure, Odds, Progress, Summary

FORMATS = ("json", "csv", "svg", "html")
_BAR = 20
_CURVE_HEIGHT, _CURVE_WIDTH = 11, 64
_MARKS = "●▲■◆○△□◇+×*#"
_COLOURS = ("red", "blue", "yellow", "green", "magenta", "cyan")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal. It is wiped afterwards."""
    shown = -1

    def update(done: int, total: int) -> None:
        nonlocal shown
        if sys.stderr.isatty() and shown != (share := 100 * done // total):
            shown = share
            click.echo(f"\r{_bar(done / total):{_BAR}} {done:,} of {total:,}", nl=False, err=True)

    try:
        yield update
    finally:
        if shown >= 0:
            click.echo("\r" + " " * 60 + "\r", nl=False, err=True)


def _bar(share: float) -> str:
    eighths = round(share * _BAR * 8) or int(share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def _say_bars(lines: Sequence[tuple[str, Figure]], *, fractions: bool = False) -> None:
    width = min(40, max(len(label) for label, _ in lines))
    shown = max(len(str(figure)) for _, figure in lines)
    for label, figure in lines:
        bar = click.style(f"{_bar(float(figure.value)) if figure.is_chance else '':{_BAR}}", fg="cyan")
        exactly = str(figure.value) if fractions and figure.exact and 1 < figure.value.denominator < 10**9 else ""
        odds = figure.one_in + (f" ({exactly})" if exactly and figure.one_in.startswith("about") else "")
        click.echo(f"  {tame(label)[:width]:{width}}  {bar} {figure!s:>{shown}}  {odds}".rstrip())


def _say_estimate(samples: int) -> None:
    if samples:
        say(f"Figures marked ~ are estimates from {samples:,} samples, ± their 95% confidence interval.", "warning")


def say_odds(odds: Odds) -> None:
    for formula in odds.odds:
        brief = odds.figures(formula)[0]
        say()
        say(formula if brief.is_chance else f"{formula} (average {brief})", "title")
        _say_bars([(each.label, each) for each in odds.each_value(formula)], fractions=True)
    say()
    _say_estimate(odds.samples)
    say_assumed(odds.assumed)


def say_summary(summary: Summary) -> None:
    steps = len({row.step for row in summary.rows})
    for (step, _, name), rows in groupby(summary.rows, lambda row: (row.step, row.table, row.table_name)):
        say()
        say(f"{name} ({step})" if steps > 1 or not step.startswith("hit") else name, "title")
        _say_bars([(f"{row.row.replace(' or less', '-'):>5} {row.figure.label}", row.figure) for row in rows])
    say()
    say("In the end", "title")
    _say_bars([(figure.label, figure) for figure in summary.figures.values()])
    say()
    _say_estimate(summary.samples)
    say(f"First aid and recovery are taken to be: {'; '.join(summary.aftercare)}.", "faint")
    say_assumed(summary.assumed)


def say_comparison(comparison: Comparison, keys: Sequence[str], samples: int = 0) -> None:
    """`keys` are the figures worth a curve."""
    say_table(*comparison.table(), title=comparison.title)
    points, columns = comparison.points, comparison.columns
    if len({point.at for point in points}) > 1:
        if len(comparison.series) > 1:
            key = keys[0]
            lines = {
                f"{columns[key].label}: {name}": [(p.at, p.figures.get(key)) for p in points if p.series == name]
                for name in comparison.series
            }
        else:
            alike = [key for key in keys if columns[key].is_chance == columns[keys[0]].is_chance]
            lines = {columns[key].label: [(p.at, p.figures.get(key)) for p in points] for key in alike}
        say()
        curves = {name: [(at or 0, float(each.value)) for at, each in line if each] for name, line in lines.items()}
        _say_curves(curves, comparison.over, columns[keys[0]].is_chance)
    say()
    _say_estimate(samples or comparison.samples)
    for series, assumed in comparison.assumed.items():
        say_assumed(assumed, series if len(comparison.assumed) > 1 else "")


def say_career(career: Comparison) -> None:
    """The losses are too many for columns, so they get a table of their own, lying on its side."""
    points = career.points
    fates = tuple(replace(point, figures={fate: point.figures[fate] for fate in FATES}) for point in points)
    shown = points if len(points) <= 6 else [points[0], points[len(points) // 2], points[-1]]
    losses = [
        [column.label, *(str(point.figures[key]) for point in shown)]
        for key, column in career.columns.items()
        if key not in FATES
    ]
    if losses:
        say_table(["", *(f"after {point.at}" for point in shown)], losses, "Alive, with something lost")
        say()
    say_comparison(replace(career, points=fates), FATES, career.samples)


def _say_curves(curves: dict[str, list[tuple[int, float]]], over: str, is_chance: bool) -> None:
    places = sorted({at for curve in curves.values() for at, _ in curve})
    values = [value for curve in curves.values() for _, value in curve]
    low, high = min(0, *values), 1 if is_chance else max(1, *values)
    width = min(_CURVE_WIDTH, 6 * len(places)) // max(1, len(places) - 1) * (len(places) - 1) + 1
    width = width if width > 1 else _CURVE_WIDTH
    grid = [[" "] * width for _ in range(_CURVE_HEIGHT)]
    marks = [click.style(_MARKS[n % len(_MARKS)], fg=_COLOURS[n % len(_COLOURS)]) for n in range(len(curves))]
    for mark, curve in reversed(list(zip(marks, curves.values(), strict=True))):
        for at, value in curve:
            column = round((at - places[0]) / (places[-1] - places[0] or 1) * (width - 1))
            grid[round((high - value) / (high - low) * (_CURVE_HEIGHT - 1))][column] = mark
    for index, cells in enumerate(grid):
        level = high - (high - low) * index / (_CURVE_HEIGHT - 1)
        label = "" if index % 5 else f"{level:.0%}" if is_chance else f"{level:.4g}"
        click.echo(f"{label:>7} │ {''.join(cells)}".rstrip())
    click.echo(f"{'':7} └─{'─' * width}")
    click.echo(f"{'':10}{places[0]:<{width - len(str(places[-1]))}}{places[-1]}  {over}")
    for mark, name in zip(marks, curves, strict=True):
        click.echo(f"{'':10}{mark} {tame(name)}")


def chosen_format(flags: dict[str, bool], output: Path | None, force: bool) -> str:
    """The one format asked for, by a flag or by the file's ending. Nothing means the terminal."""
    asked = [name for name, given in flags.items() if given]
    if len(asked) > 1:
        raise ZerohpError(f"Choose one of --{' and --'.join(asked)}.")
    if output:
        check_output(output, force)
    if output and not asked and output.suffix[1:].lower() not in FORMATS:
        raise ZerohpError(f"The file's name should end in one of: .{', .'.join(FORMATS)}.")
    return asked[0] if asked else output.suffix[1:].lower() if output else ""


def deliver(document: object, comparison: Comparison, keys: Sequence[str], kind: str, output: Path | None) -> None:
    if kind == "json" and not output:
        say_json(document)
        return
    if kind in ("svg", "html"):
        text = comparison.to_svg(keys) if kind == "svg" else comparison.to_html(keys)
    else:
        text = comparison.to_csv() if kind == "csv" else json.dumps(document, indent=2) + "\n"
    if not output:
        click.echo(tame(text), nl=False)
        return
    write_file(output, text)
    warn(f"Wrote {output}.")
