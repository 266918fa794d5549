"""A ruleset file as rows and steps that can be changed, and written out again. It need not be free of mistakes."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from zerohp.errors import ZerohpError
from zerohp.exchange import Step
from zerohp.exchange.writer import as_yaml
from zerohp.formula import parse_range
from zerohp.rules.document import Map, Node, Seq, read_document
from zerohp.rules.findings import Findings
from zerohp.rules.model import slug

T = TypeVar("T")

FILE = "ruleset.yaml"
_BRACED = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_GAP = {"name": "Roll again", "reroll_if": "yes"}
"""What the importer puts in a gap. Once it is given words or an effect, it has to be able to come up."""
_PROVISOS = {"natural": "Found by a natural", "reroll_if": "Rolled again if", "skip_if": "Skipped if"}
_DICE = re.compile(r"\d*d\d+(?:[-+*]\d+)*")


class Line(NamedTuple):
    """One row, as the file has it."""

    table: int
    row: int
    totals: str
    name: str
    text: str
    steps: list[Step]
    lines: range
    provisos: str = ""
    """When the row is found, skipped or rolled again, which only its YAML can change."""

    @property
    def at(self) -> str:
        return f"{self.table}-{self.row}"

    @property
    def words(self) -> str:
        """The text as it is read aloud, without its braces."""
        return _BRACED.sub(lambda found: found[0][0] if found[1] is None else found[1], self.text)


class Chapter(NamedTuple):
    """One table, as the file has it."""

    number: int
    key: str
    name: str
    dice: str
    rows: list[Line]


class Manuscript:
    def __init__(self, text: str) -> None:
        findings = Findings()
        self._read = read_document(text, FILE, findings)
        if faults := findings.sorted():
            # Writing such a file out again would lose whatever could not be read.
            raise ZerohpError("\n".join(f"Line {fault.line}: {fault.message}" for fault in faults[:5]))
        self.top: dict[str, Any] = _plain(self._read)
        self.tables = list(self._chapters())

    def _chapters(self) -> Iterator[Chapter]:
        for number, (key, table) in enumerate(_entries(self._read.get("tables"))):  # type: ignore[call-overload]
            if isinstance(table, Map):
                fields = dict(_entries(table))
                rows = [_line(number, at, *row) for at, row in enumerate(_entries(fields.get("rows")))]
                name = _text(fields.get("name")) or slug(key).replace("-", " ").capitalize()
                yield Chapter(number, str(key), name, _text(fields.get("dice")), rows)

    @property
    def name(self) -> str:
        return _text(self.top.get("name"))

    def __str__(self) -> str:
        sections = [as_yaml({key: section}) for key, section in self.top.items()]
        return "".join(("\n" if "\n " in each and at else "") + each for at, each in enumerate(sections))

    def table(self, number: str) -> Chapter:
        return _one([table for table in self.tables if str(table.number) == number])

    def line(self, at: str) -> Line:
        return _one([line for table in self.tables for line in table.rows if line.at == at])

    def rename(self, name: str) -> None:
        self.top = {"format": self.top.get("format", "1"), "name": name} | self.top | {"name": name}

    def fields(self, table: Chapter) -> dict[str, Any]:
        fields: dict[str, Any] = self.top["tables"][table.key]
        return fields

    def add_table(self, key: str, fields: dict[str, Any]) -> None:
        if not isinstance(self.top.get("tables"), dict):
            self.top["tables"] = {}
        self.top["tables"][key] = fields

    def rewrite(self, line: Line) -> None:
        """Give a row the name, text and steps of `line`, and keep whatever else it has."""
        rows = self.fields(self.table(str(line.table)))["rows"]
        row = rows[line.totals] if isinstance(rows[line.totals], dict) else {}
        if row == _GAP and (line.steps or line.text or line.name != _GAP["name"]):
            row = {}
        own = {"name": line.name, "text": line.text, "do": line.steps}
        rows[line.totals] = {key: value for key, value in (own | row | own).items() if value or key not in own}

    def place(self, table: Chapter, totals: str, was: str = "") -> int:
        """Put a new row, or the one that `was` elsewhere, at these totals. Gives its position."""
        fields = self.fields(table)
        rows = fields["rows"] if isinstance(fields.get("rows"), dict) else {}
        row = rows.pop(was, {})
        if totals in rows:
            raise ZerohpError(f"There is a row {totals} already. Change that one first.", field="totals")
        fields["rows"] = dict(sorted([*rows.items(), (totals, row)], key=lambda pair: _floor(pair[0])))
        return list(fields["rows"]).index(totals)


def with_step(line: Line, step: Step, near: int = 0) -> Line:
    """Dice that the step rolls lose their braces in the text, so that they are not rolled twice.

    Of several alike, those at or after `near` in `line.words` go first. Steps that hang on one save share it.
    """
    text = line.text
    for dice in _DICE.findall(repr(step).replace(" ", "")):
        alike = [found for found in _BRACED.finditer(text) if (found[1] or "").replace(" ", "") == dice]
        if found := next((each for each in alike if each.start() >= near), alike[0] if alike else None):
            text = text[: found.start()] + found[1] + text[found.end() :]
    steps = list(line.steps)
    last = steps[-1] if steps else None
    if isinstance(step, dict) and isinstance(last, dict) and "save" in step and last.get("save") == step["save"]:
        steps[-1] = last | {"failed": [*_listed(last.get("failed")), *step["failed"]]}
    else:
        # Nothing after a death is played.
        steps.insert(len(steps) - (last == "die"), step)
    return line._replace(text=text, steps=steps)


def _one(found: list[T]) -> T:
    if not found:
        raise ZerohpError("That is no longer in the table. Reload the page.")
    return found[0]


def _floor(totals: str) -> float:
    try:
        return parse_range(totals).floor
    except ZerohpError:
        return float("inf")


def _plain(node: Node) -> Any:
    if isinstance(node, Map):
        return {str(key): _plain(value) for key, value in node.items()}
    return [_plain(each) for each in node] if isinstance(node, Seq) else str(node)


def _entries(node: object) -> list[tuple[Any, Node]]:
    return list(node.items()) if isinstance(node, Map) else []


def _text(node: object) -> str:
    return str(node) if isinstance(node, str) else ""


def _listed(steps: Any) -> list[Step]:
    return steps if isinstance(steps, list) else [steps] if steps else []


def _last_line(node: Node) -> int:
    inner = node.values() if isinstance(node, Map) else node if isinstance(node, Seq) else ()
    return max([node.place.line, *map(_last_line, inner)])


def _line(table: int, at: int, totals: Any, node: Node) -> Line:
    row = _plain(node) if isinstance(node, Map) else {"text": _text(node)}
    lines = range(totals.place.line, max(totals.place.line, _last_line(node)) + 1)
    name, text, steps = _text(row.get("name")), _text(row.get("text")), _listed(row.get("do"))
    provisos = [f"{words} {row[key]}." for key, words in _PROVISOS.items() if key in row and row != _GAP]
    return Line(table, at, str(totals), name, text, steps, lines, " ".join(provisos))
