"""Several columns of results: a table each (Edged, Blunt), or the parts of one result (Name, Effect)."""

import re

from zerohp.exchange.dice import whole_formula
from zerohp.exchange.readers.context import DETAIL_WORDS
from zerohp.exchange.readers.page import Columns
from zerohp.exchange.readers.words import Words, joined
from zerohp.exchange.spans import DASH, spans_of

AS_LEFT = Words("<---")
_AS_LEFT = re.compile(rf"<{DASH}{{1,9}}|[←⟵⬅]{DASH}{{0,9}}|(?:same )?as left", re.IGNORECASE)
_AS_RIGHT = re.compile(rf"{DASH}{{1,9}}>|{DASH}{{0,9}}[→⟶]")
_AS_ABOVE = re.compile(r'["″〃”↑]|\^{1,3}|ditto|(?:same )?as above\.?', re.IGNORECASE)
_NOTHING = re.compile(rf"{DASH}{{0,3}}|n/a", re.IGNORECASE)
_DETAIL = re.compile(rf"\b{DETAIL_WORDS}\b", re.IGNORECASE)
_SHARED = re.compile(r"severity|location", re.IGNORECASE)
"""A column that belongs to each of the tables beside it."""
_UNLABELLED = re.compile(r"|names?|effects?|descriptions?|desc|results?|text|details?|efeito|efecto|effet|effekt", re.I)


def results_of(
    header: list[str], rows: list[list[Words]], choice: Columns
) -> tuple[list[tuple[str, list[Words]]], str]:
    """Each table that the columns make, as its heading and its results, and a remark if that was a guess."""
    arrows = any(_AS_LEFT.fullmatch(cell.text) or _AS_RIGHT.fullmatch(cell.text) for row in rows for cell in row[1:])
    rows = resolved(rows)
    used = [at for at in range(len(rows[0])) if any(row[at].text for row in rows)]
    header = [header[at] if at < len(header) else "" for at in used]
    columns = [[row[at] for row in rows] for at in used]
    if len(columns) < 2:
        return list(zip(header, columns, strict=True)), ""
    if (
        choice != "join"
        and len(columns) > 3
        and _SHARED.fullmatch(header[0])
        and not _DETAIL.search(" ".join(header[1:]))
    ):
        tables, remark = results_of(header[1:], [[row[at] for at in used[1:]] for row in rows], choice)
        if len(tables) > 1:
            return [
                (name, [_one_result(["", ""], pair) for pair in zip(columns[0], cells, strict=True)])
                for name, cells in tables
            ], remark
    # "Edged wounds" beside "Blunt wounds" names two tables, but "Wound" beside "Effect" does not.
    details = [{word.lower() for word in _DETAIL.findall(heading)} for heading in header]
    detailed = any(details) and (any(each != details[0] for each in details) or len(set(header)) < len(header))
    # A cell that spans Name and Effect is still one result.
    arrows = arrows and all(header) and not any(map(_UNLABELLED.fullmatch, header))
    lengths = [sum(len(cell.text) for cell in column) for column in columns]
    alike = max(lengths) <= 2.5 * min(lengths) and all(header)
    split = choice == "split" or (choice == "auto" and (arrows or (alike and not detailed)))
    remark = ""
    if choice == "auto" and not detailed and all(header) and not arrows:
        remark = f"the columns {', '.join(header)} were read as " + (
            "a table each. If they are parts of one result, use --columns join."
            if split
            else "parts of one result. If each is a table, use --columns split."
        )
    for heading, column in zip(header, columns, strict=True):
        if whole_formula(heading) and "d" in heading.lower() and all(spans_of(c.text) for c in column if c.text):
            remark = f"the column {heading} holds more ranges. They were kept as words, and are not rolled."
    if split:
        return list(zip(header, columns, strict=True)), remark
    if named := next((at for at, heading in enumerate(header) if heading.lower() == "name"), 0):
        header.insert(0, header.pop(named))
        columns.insert(0, columns.pop(named))
    return [("", [_one_result(header, cells) for cells in zip(*columns, strict=True)])], remark


def resolved(rows: list[list[Words]]) -> list[list[Words]]:
    """The rows, with each cell that points at a neighbour replaced by that neighbour."""
    done: list[list[Words]] = []
    for row in rows:
        cells: list[Words] = []
        for at, cell in enumerate(row):
            if at and _AS_LEFT.fullmatch(cell.text):
                cell = cells[-1]
            elif done and _AS_ABOVE.fullmatch(cell.text):
                cell = done[-1][at]
            cells.append(cell)
        for at in reversed(range(len(cells) - 1)):
            if _AS_RIGHT.fullmatch(cells[at].text):
                cells[at] = cells[at + 1]
        done.append(cells)
    return done


def _one_result(header: list[str], cells: tuple[Words, ...]) -> Words:
    parts: list[Words] = []
    for at, (heading, cell) in enumerate(zip(header, cells, strict=True)):
        if _NOTHING.fullmatch(cell.text) or (at and cell is cells[at - 1]):
            continue
        # A bare number means nothing without its heading.
        leads = at == 0 and any(map(str.isalpha, cell.text))
        if leads and len(cell.text) <= 60:
            cell = cell._replace(bold=(*cell.bold, cell.text))
        elif not leads and not _UNLABELLED.fullmatch(heading):
            cell = cell._replace(text=f"{heading}: {cell.text}")
        if parts and parts[-1].text[-1] not in ".!?:;":
            stop = ":" if at == 1 and _UNLABELLED.fullmatch(heading) and ":" not in parts[-1].text else "."
            parts[-1] = parts[-1]._replace(text=parts[-1].text + stop)
        parts.append(cell)
    return joined(parts)
