"""A comparison as an SVG chart, or as a page that needs nothing else.

Text and axes use `currentColor` and nothing uses `style`, so a chart suits any theme and any content security policy.
"""

import re
from collections.abc import Sequence
from html import escape as escape_markup
from math import ceil, floor, log10
from textwrap import wrap

from zerohp.odds.comparison import Comparison
from zerohp.odds.figures import Figure

_COLOURS = ("#d1495b", "#2e86c1", "#c98a00", "#2a9d6f", "#9b6bd3", "#d9692b", "#7f8c99", "#c254a0")
_DASHES = ("", "7 4", "2 4")
_WIDTH, _LEFT, _RIGHT = 720, 64, 24
_PLOT = 220
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Line = tuple[str, list[tuple[int, Figure]]]


def escape(text: str) -> str:
    return escape_markup(_NOT_IN_XML.sub("\ufffd", text))


def svg(comparison: Comparison, keys: Sequence[str] = (), *, paper: bool = False) -> str:
    """Curves for a sweep, else bars. `keys` picks the figures; `paper` adds a white ground, for a file on its own."""
    columns = {key: each for key, each in comparison.columns.items() if not keys or key in keys}
    drawing = _Drawing()
    drawing.text(12, 24, _short(comparison.title, 84), size=16, weight="bold")
    drawing.top = 36
    drawn = [figure for figure in comparison.every_figure if figure.key in columns]
    for note in (*comparison.notes.cautions(drawn), *comparison.notes.methods()):
        for words in wrap(note, 100):
            drawing.text(12, drawing.top + 8, words)
            drawing.top += 20
    if not comparison.over:
        for key, column in columns.items():
            drawing.bars(column.label, [(p.series, p.figures[key]) for p in comparison.points if key in p.figures])
    elif len(comparison.series) > 1:
        for key, column in columns.items():
            lines = [(name, comparison.line(name, key)) for name in comparison.series]
            drawing.curves(column.label, comparison.over, lines)
    else:
        lines = [(column.label, comparison.line(comparison.series[0], key)) for key, column in columns.items()]
        if chances := [line for line in lines if line[1][0][1].is_chance]:
            drawing.curves("", comparison.over, chances)
        for line in lines:
            if line not in chances:
                drawing.curves(line[0], comparison.over, [line])
    ground = '<rect width="100%" height="100%" fill="#fff"/>' if paper else ""
    sized = f' color="#222" width="{_WIDTH}" height="{drawing.top}"' if paper else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {_WIDTH} {drawing.top}"{sized} role="img" '
        f'aria-label="{escape(comparison.title)}" font-family="system-ui, sans-serif" fill="currentColor">\n'
        + "\n".join(filter(None, (ground, *drawing.shapes)))
        + "\n</svg>\n"
    )


def _with_bound(name: str, line: list[tuple[int, Figure]]) -> str:
    bound = next((figure.bound for _, figure in line if figure.bound), None)
    if bound == "either way":
        return f"{name}*"
    return f"{name} ({bound})" if bound else name


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _ticks(figures: Sequence[Figure]) -> list[float]:
    """Round numbers that take in 0 and every figure."""
    low, high = min(0, *(each.low for each in figures)), max(0, *(each.high for each in figures))
    rough = (high - low or 1) / 5
    unit = 10.0 ** floor(log10(max(rough, 1e-6)))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough * 0.999)
    first = floor(low / step + 1e-9)
    return [step * n for n in range(first, max(first + 1, ceil(high / step - 1e-9)) + 1)]


def _tick_label(tick: float, is_chance: bool) -> str:
    return f"{tick * 100:.4g}%" if is_chance else f"{tick:,.6g}"


class _Drawing:
    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.top = 0

    def text(
        self, x: float, y: float, words: str, anchor: str = "start", size: int = 13, weight: str = "", turn: str = ""
    ) -> None:
        extra = (f' font-weight="{weight}"' if weight else "") + (f' transform="{turn}"' if turn else "")
        self.shapes.append(
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}"{extra}>{escape(words)}</text>'
        )

    def rule(
        self, x1: float, y1: float, x2: float, y2: float, paint: str = 'stroke="currentColor" opacity=".2"'
    ) -> None:
        self.shapes.append(f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" {paint}/>')

    def curves(self, title: str, over: str, lines: Sequence[Line]) -> None:
        if title:
            self.text(_LEFT, self.top + 18, _short(title, 80), size=14, weight="bold")
            self.top += 22
        figures = [figure for _, line in lines for _, figure in line]
        ticks, is_chance = _ticks(figures), figures[0].is_chance
        places = sorted({at for _, line in lines for at, _ in line})
        base = self.top + 12 + _PLOT

        def x_of(at: int) -> float:
            return _LEFT + (at - places[0]) / (places[-1] - places[0] or 1) * (_WIDTH - _LEFT - _RIGHT)

        def y_of(value: float) -> float:
            return base - (value - ticks[0]) / (ticks[-1] - ticks[0]) * _PLOT

        for tick in ticks:
            self.rule(_LEFT, y_of(tick), _WIDTH - _RIGHT, y_of(tick))
            self.text(_LEFT - 8, y_of(tick) + 4, _tick_label(tick, is_chance), "end", 12)
        for at in places[:: ceil(len(places) / 20)]:
            self.text(x_of(at), base + 17, str(at), "middle", 12)
        self.text((_LEFT + _WIDTH - _RIGHT) / 2, base + 36, over, "middle")
        middle = base - _PLOT / 2
        self.text(14, middle, "chance" if is_chance else "average", "middle", turn=f"rotate(-90 14 {middle})")
        for index, (name, line) in enumerate(lines):
            colour, dash = _COLOURS[index % len(_COLOURS)], _DASHES[index % len(_DASHES)]
            paint = f'stroke="{colour}" stroke-width="2.5"' + (f' stroke-dasharray="{dash}"' if dash else "")
            corners = " ".join(f"{x_of(at):.1f},{y_of(float(each.value)):.1f}" for at, each in line)
            self.shapes.append(f'<polyline points="{corners}" fill="none" {paint}/>')
            for at, each in line if len(line) <= 60 else ():
                if not each.exact:
                    self.rule(x_of(at), y_of(each.low), x_of(at), y_of(each.high), f'stroke="{colour}"')
                self.shapes.append(
                    f'<circle cx="{x_of(at):.1f}" cy="{y_of(float(each.value)):.1f}" r="3" fill="{colour}">'
                    f"<title>{escape(f'{name}, {over} {at}: {each}')}</title></circle>"
                )
            x, y = _LEFT + index % 2 * 320, base + 58 + index // 2 * 19
            self.rule(x, y - 4, x + 28, y - 4, paint)
            self.text(x + 36, y, _short(_with_bound(name, line), 48))
        self.top = base + 56 + ceil(len(lines) / 2) * 19

    def bars(self, title: str, bars: Sequence[tuple[str, Figure]]) -> None:
        left, width, is_chance = 250, 310, bars[0][1].is_chance
        ticks = [n / 4 for n in range(5)] if is_chance else _ticks([each for _, each in bars])
        self.text(12, self.top + 18, _short(title, 80), size=14, weight="bold")
        first = self.top + 26
        base = first + 22 * len(bars)

        def x_of(value: float) -> float:
            return left + (value - ticks[0]) / (ticks[-1] - ticks[0]) * width

        for tick in ticks:
            self.rule(x_of(tick), first, x_of(tick), base)
            self.text(x_of(tick), base + 14, _tick_label(tick, is_chance), "middle", 11)
        self.text(left - 24, base + 14, "chance" if is_chance else "average", "end", 11)
        for index, (name, each) in enumerate(bars):
            y = first + 22 * index
            start, end = sorted((x_of(0), x_of(float(each.value))))
            self.text(left - 8, y + 15, _short(name, 34), "end")
            colour = _COLOURS[index % len(_COLOURS)]
            self.shapes.append(
                f'<rect x="{start:.1f}" y="{y + 3}" width="{end - start:.1f}" height="16" fill="{colour}"/>'
            )
            if not each.exact:
                self.rule(x_of(each.low), y + 11, x_of(each.high), y + 11, 'stroke="currentColor"')
            self.text(left + width + 10, y + 15, str(each))
        self.top = base + 24


_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
:root { color-scheme: light dark; }
table { border-collapse: collapse; margin: 1.5rem 0; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #8886; }
:is(th, td):first-child { text-align: left; }
"""


def html(comparison: Comparison, keys: Sequence[str] = ()) -> str:
    header, rows = comparison.table()
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    body = "\n".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    assumed = "".join(f"<p>{escape(line)}</p>\n" for line in comparison.notes.assumed)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(comparison.title)}</title>\n<style>{_STYLE}</style>\n"
        f"{svg(comparison, keys)}<table>\n<tr>{head}</tr>\n{body}\n</table>\n{assumed}</html>\n"
    )
