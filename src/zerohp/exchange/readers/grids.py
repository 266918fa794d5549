"""Tables in a grid of cells: where each starts, which column holds its ranges, and which way up it lies."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from zerohp.exchange.dice import dice_in_header, totals_of, whole_formula
from zerohp.exchange.model import MAX_COLUMNS, Span, within
from zerohp.exchange.readers.columns import results_of
from zerohp.exchange.readers.context import (
    DETAIL_WORDS,
    ROLL_WORDS,
    dice_above,
    lookup_above,
    tidy_title,
    title_above,
)
from zerohp.exchange.readers.page import Cells, Draft, Findings, Grid, Line
from zerohp.exchange.readers.words import Words, joined, row_of
from zerohp.exchange.spans import closed, follows, overlap, spans_of

_ROLL_HEADER = re.compile(rf"(?:\W*\b{ROLL_WORDS}\b)*\W*", re.IGNORECASE)
_LOW_HEADER = re.compile(r"(?:\w+[ _])?(?:min|minimum|low|lo|from|start)", re.IGNORECASE)
_HIGH_HEADER = re.compile(r"(?:\w+[ _])?(?:max|maximum|high|hi|to|end)", re.IGNORECASE)
_WEIGHT_HEADER = re.compile(r"weights?|chances?|odds|probability", re.IGNORECASE)


@dataclass
class _Part:
    """One table's share of a grid."""

    above: list[Line]
    header: list[str]
    rows: list[Cells] = field(default_factory=list)
    spans: list[list[Span]] = field(default_factory=list)


def read_grid(grid: Grid, above: list[Line], found: Findings) -> None:
    rows = _trimmed(grid.rows)
    if not rows:
        return
    count = len(found.drafts)
    warned = len(found.warnings)
    if grid.caption:
        above = [*above, Line(0, Words(grid.caption), heading=True)]
    for side in _side_by_side(_ranges_first(_upright(rows), above, grid.block_id)):
        for part in _parts(side, above, found):
            _add(part, grid, found)
    if len(found.drafts) == count:
        del found.warnings[warned:]
        found.skip(rows[0].number, _shown(rows[0]), "the table that starts there has no column of ranges with results")


def _shown(row: Cells) -> str:
    return joined(row.cells, " | ").text


def _filled(row: Cells) -> int:
    return sum(bool(cell.text) for cell in row.cells)


def _trimmed(rows: list[Cells]) -> list[Cells]:
    """The rows, all of one width, without empty rows and columns."""
    rows = [row for row in rows if _filled(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell.text})
    within(len(used), MAX_COLUMNS, "columns")
    within(len(used) * len(rows), 1_000_000, "cells in a grid")
    return [Cells(row.number, [row.cells[at] if at < len(row.cells) else Words() for at in used]) for row in rows]


def _is_roll_header(text: str) -> bool:
    return len(text) < 80 and (dice_in_header(text) is not None or bool(_ROLL_HEADER.fullmatch(text)))


def _upright(rows: list[Cells]) -> list[Cells]:
    """Turns a table that lies on its side, with its ranges along a row."""
    for at, row in enumerate(rows[:5]):
        across = [spans_of(cell.text) for cell in row.cells[1:] if cell.text]
        if len(across) < 2 or not all(across) or at + 1 == len(rows):
            continue
        if any(spans_of(lower.cells[0].text) for lower in rows[at + 1 : at + 3]) and not _in_bands(rows[at:]):
            break
        turned = [title for title in rows[:at] if _filled(title) == 1]
        bands = [at for at, each in enumerate(rows) if _is_band(each)] if _in_bands(rows[at:]) else [at]
        for top, bottom in pairwise([*bands, len(rows)]):
            within(bottom - top, MAX_COLUMNS, "columns")
            band = rows[:at][len(turned) :] if top == at else []
            for column in zip_longest(*(each.cells for each in [rows[top], *band, *rows[top + 1 : bottom]])):
                turned.append(Cells(rows[top].number, list(column)))
        return _trimmed(turned)
    return rows


def _is_band(row: Cells) -> bool:
    return _filled(row) > 2 and all(spans_of(cell.text) for cell in row.cells[1:] if cell.text)


def _in_bands(rows: list[Cells]) -> bool:
    """Whether rows of ranges and rows of results take turns."""
    return len(rows) > 3 and all(_is_band(row) == (at % 2 == 0) for at, row in enumerate(rows))


def _holds_ranges(rows: list[Cells], column: int) -> bool:
    texts = [row.cells[column].text for row in rows if row.cells[column].text and _filled(row) > 1]
    return sum(bool(spans_of(text)) for text in texts) * 2 >= max(len(texts), 1)


def _ranges_first(rows: list[Cells], above: list[Line], block_id: str) -> list[Cells]:
    """The same rows with one range in the first cell, wherever and however the file gives it."""
    top = next((at for at, row in enumerate(rows[:20]) if _filled(row) > 1), 0)
    header, body = [cell.text for cell in rows[top].cells], rows[top + 1 :]

    def column(pattern: re.Pattern[str]) -> int | None:
        matching = (at for at, text in enumerate(header) if len(text) < 40 and pattern.fullmatch(text))
        return next((at for at in matching if _holds_ranges(body, at)), None)

    def relabelled(title: str, labels: list[str], drop: set[int | None]) -> list[Cells]:
        return rows[:top] + [
            Cells(row.number, [Words(label), *(cell for at, cell in enumerate(row.cells) if at not in drop)])
            for label, row in zip([title, *labels], rows[top:], strict=True)
        ]

    low, high, weight = column(_LOW_HEADER), column(_HIGH_HEADER), column(_WEIGHT_HEADER)
    if low is not None and high is not None:
        ends = [(row.cells[low].text, row.cells[high].text) for row in body]
        labels = [f"{a} to {b}" if a and b else f"{a}+" if a else f"{b} or less" if b else "" for a, b in ends]
        return relabelled("Roll", labels, {low, high, weight})
    named = [at for at, text in enumerate(header) if text and _is_roll_header(text) and _holds_ranges(body, at)]
    keys = [at for at in named if dice_in_header(header[at])] or named
    if keys and keys[0] > 0 and not (_holds_ranges(body, 0) and 0 in named):
        return relabelled(header[keys[0]], [row.cells[keys[0]].text for row in body], {keys[0]})
    weights = [row.cells[weight].text.rstrip("% ") for row in body] if weight is not None and not keys else []
    # A weight beside a cost is pounds, not a chance.
    if weights and len(header) <= 3 and all(re.fullmatch(r"[1-9]\d{0,4}", each) for each in weights):
        total, labels = 0, []
        for each in weights:
            labels.append(f"{total + 1}-{(total := total + int(each))}")
        return relabelled(f"1d{total}", labels, {weight})
    if body and not any(spans_of(row.cells[0].text) for row in rows):
        dice = dice_in_header(header[0]) or dice_above(above[-2:], [(1, len(body))], must_fit=True)
        if (dice and totals_of(dice) == range(1, len(body) + 1)) or (block_id and not dice):
            labels = [str(face) for face in range(1, len(body) + 1)]
            return relabelled(dice or "Roll", labels, set())
    return rows


def _side_by_side(rows: list[Cells]) -> list[list[Cells]]:
    """Parts a grid that has several columns of ranges. A long table printed in two halves is put together."""
    top = next((at for at, row in enumerate(rows[:20]) if _filled(row) > 1), 0)
    header, width = [cell.text for cell in rows[top].cells], len(rows[top].cells)
    headless = bool(spans_of(header[0]))

    def opens(column: int) -> bool:
        if headless:
            lowest = next((spans for row in reversed(rows) if (spans := spans_of(row.cells[0].text))), [])
            return any(follows(lowest[-1], span) for span in spans_of(header[column]))
        alike = header[column] == header[0] or whole_formula(header[column]) is not None
        return alike and not spans_of(header[column]) and _holds_ranges(rows[top + 1 :], column)

    starts = [0]
    for column in range(2, width - 1):
        if column > starts[-1] + 1 and opens(column):
            starts.append(column)
    if len(starts) == 1:
        return [rows]
    sides: list[list[Cells]] = []
    for start, end in pairwise([*starts, width]):
        side = [cut for row in rows if _filled(cut := Cells(row.number, row.cells[start:end]))]
        before = [spans for row in (sides[-1] if sides else []) if (spans := spans_of(row.cells[0].text))]
        own = [spans for row in side if (spans := spans_of(row.cells[0].text))]
        if before and own and not any(overlap(spans[0], own[0][0]) for spans in before):
            sides[-1] += [row for row in side if row.number > rows[top].number or headless]
        else:
            sides.append(side)
    return [_trimmed(side) for side in sides]


def _parts(rows: list[Cells], above: list[Line], found: Findings) -> list[_Part]:
    parts: list[_Part] = []
    waiting: list[Cells] = []
    lowest, highest = 0, 0
    for at, row in enumerate(rows):
        spans = spans_of(row.cells[0].text)
        if not spans:
            waiting.append(row)
            continue
        low, high = closed(spans[0])
        part = parts[-1] if parts else None
        if part is None or _opens_table(part, waiting, rows[at : at + 2], lowest <= high and low <= highest):
            if part:
                while waiting and not waiting[0].cells[0].text and _filled(waiting[0]) == 1:
                    _stray(part, waiting.pop(0), found)
            parts.append(part := _opened(waiting, above if part is None else [], part, found))
            lowest, highest = low, high
        else:
            for stray in waiting:
                _stray(part, stray, found)
        waiting = []
        lowest, highest = min(lowest, low), max(highest, high)
        part.rows.append(row)
        part.spans.append(spans)
    warned = len(found.warnings)
    for stray in waiting if parts else []:
        _stray(parts[-1], stray, found)
        if len(found.warnings) > warned + 1 and _filled(stray) == 1 and stray.cells[0].text[:1].isalpha():
            found.warnings.pop()  # The rest of a pasted post needs one warning, not one a line.
    return parts


def _opens_table(part: _Part, waiting: list[Cells], rows: list[Cells], repeats: bool) -> bool:
    spans = [spans_of(row.cells[0].text) for row in rows]
    if not any(row.cells[0].text for row in waiting):
        again = len(part.rows) > 1 and overlap(part.spans[0][0], spans[0][0])
        return again and len(rows) > 1 and bool(spans[1]) and follows(spans[0][-1], spans[1][0])
    header = [cell.text for cell in waiting[-1].cells]
    if _filled(waiting[-1]) > 1 and header != part.header and header[0] and _is_roll_header(header[0]):
        return True
    titled = any(_filled(row) == 1 for row in waiting) and _filled(waiting[-1]) > 1
    return repeats or (titled and not follows(part.spans[-1][-1], spans[0][0]))


def _opened(waiting: list[Cells], above: list[Line], before: _Part | None, found: Findings) -> _Part:
    """A new table, from the rows above its first: the last wide one is its header, and narrow ones are titles."""
    header = next((row for row in reversed(waiting) if _filled(row) > 1), None)
    wide = [row for row in waiting if _filled(row) > 1]
    # A first row with a mistyped range must not pass for the header.
    header = next((row for row in reversed(wide) if row.cells[0].text and _is_roll_header(row.cells[0].text)), header)
    if header and re.match(r"\W?\d", header.cells[0].text) and not dice_in_header(header.cells[0].text):
        header = None
    lines = list(above)
    for row in waiting:
        if _filled(row) == 1:
            lines.append(Line(row.number, joined(row.cells)))
        elif row is not header:
            found.skip(row.number, _shown(row), "its first cell is not a range")
    return _Part(lines, [cell.text for cell in header.cells] if header else [])


def _stray(part: _Part, row: Cells, found: Findings) -> None:
    """A row without a range: more words for the row above, the header again, or something to warn of."""
    first = row.cells[0].text
    last = part.rows[-1]
    if [cell.text for cell in row.cells] == part.header:
        return
    if not first:
        found.warnings.append(f"{found.place} {row.number} has no range, so its words were added to the row above.")
        last.cells[:] = [joined(pair) for pair in zip(last.cells, row.cells, strict=True)]
    elif _filled(row) == 1 and row.number == last.number + 1 and re.match(r"[a-z]|\d+d\d", first):
        at = max(at for at, cell in enumerate(last.cells) if cell.text)
        last.cells[at] = joined([last.cells[at], row.cells[0]])
        part.rows[-1] = last._replace(number=row.number)
    else:
        found.skip(row.number, _shown(row), "its first cell is not a range")


def _add(part: _Part, grid: Grid, found: Findings) -> None:
    spans = [span for each in part.spans for span in each]
    key = part.header[0] if part.header else ""
    dice, lookup = dice_in_header(key), None
    if dice is None:
        lookup = lookup_above(part.above) if _is_roll_header(key) else key[:60]
        dice = dice_above(part.above, spans, must_fit=lookup is not None)
    if dice is None and (len(spans) < 2 or all(spans_of(cell.text) for row in part.rows for cell in row.cells[1:])):
        found.skip(part.rows[0].number, _shown(part.rows[0]), "it is not part of a table of ranges and results")
        return
    title = tidy_title(grid.caption) or title_above(part.above)
    results, remark = results_of(part.header[1:], [row.cells[1:] for row in part.rows], found.columns)
    for heading, cells in results:
        if not any(cell.text for cell in cells):
            continue
        name = heading if len(results) > 1 else title
        if not name and not re.fullmatch(DETAIL_WORDS, heading[:40], re.IGNORECASE):
            name = heading
        rows = [row_of(span, cell) for each, cell in zip(part.spans, cells, strict=True) for span in each]
        draft = Draft(name[:100], dice, rows, None if dice else lookup, (grid.block_id,))
        if remark:
            draft.remarks.append(remark)
            remark = ""
        found.add(draft)
