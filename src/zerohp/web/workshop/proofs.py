"""What the editor shows of a draft: the checker's findings, each step in words, and the effects that it suggests."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

from msgspec import structs

from zerohp import exchange
from zerohp.errors import ZerohpError
from zerohp.exchange import Step
from zerohp.exchange.model import table_key
from zerohp.exchange.writer import as_yaml
from zerohp.rules import Finding, Ruleset, check_sources, from_sources, gather_text
from zerohp.rules.document import Node, map_at, seq_at, text_at
from zerohp.rules.findings import Findings, Place
from zerohp.rules.model import slug
from zerohp.rules.read_steps import StepReader
from zerohp.rules.wording import phrases
from zerohp.web.workshop.manuscript import FILE, Line, Manuscript

ROWS_A_PAGE = 120


class Offer(NamedTuple):
    """A suggested effect."""

    id: str
    phrase: str
    start: int
    step: Step
    conditional: bool


class Proofs:
    def __init__(self, text: str) -> None:
        self.sources = gather_text(text, FILE)
        self.manuscript = Manuscript(text)
        self.findings = check_sources(self.sources)
        self.plays = not any(finding.stops_play for finding in self.findings)
        self.lines = [line for table in self.manuscript.tables for line in table.rows]
        self.pages = max(1, -(-len(self.lines) // ROWS_A_PAGE))

    def page(self, number: int) -> list[Line]:
        return self.lines[(number - 1) * ROWS_A_PAGE : number * ROWS_A_PAGE]

    def page_of(self, at: str) -> int:
        return next((place for place, line in enumerate(self.lines) if line.at == at), 0) // ROWS_A_PAGE + 1

    def line_of(self, finding: Finding) -> Line | None:
        return next((line for line in self.lines if finding.file == FILE and finding.line in line.lines), None)

    @cached_property
    def rules(self) -> Ruleset:
        """While it cannot be played, the basics and its tables' names stand in, so that steps can still be worded."""
        if self.plays:
            return from_sources(self.sources)
        outline = {
            table_key(table.key): {"name": table.name, "dice": "1d2", "rows": {"any": "Any"}}
            for table in self.manuscript.tables
        }
        return from_sources(gather_text(as_yaml({"format": 1, "tables": outline}), FILE))

    def words(self, step: Step) -> str:
        rules, findings = self.rules, Findings()
        reader = StepReader(findings)
        reader.values, reader.parts, reader.effects = rules.values, rules.parts, dict(rules.effects)
        reader.table_dice = {key: table.dice for key, table in rules.tables.items()}
        if isinstance(step, dict) and len(step.keys() - {"condition", "for", "until"}) and "condition" in step:
            reader.effects.pop(slug(str(step["condition"])), None)
        try:
            block = reader.block(_node(step))
        except ZerohpError:
            return _as_written(step)
        known = {"effect": set(reader.effects), "routine": set(rules.routines)}
        unknown = any(kind in known and name not in known[kind] for kind, name, _ in reader.mentions)
        if unknown or (findings.sorted() and not self.plays):
            return _as_written(step)
        return "; ".join(phrases(structs.replace(rules, effects=reader.effects), block)) or _as_written(step)

    def offers(self, lines: Sequence[Line], dismissed: Sequence[str]) -> dict[str, list[Offer]]:
        """By row, the suggestions that were neither taken, in this form or another, nor turned down."""
        tables = self.manuscript.tables
        shown = [[line for line in lines if line.table == table.number] for table in tables]
        read = [exchange.Table(t.name, t.dice, tuple(map(_as_read, own))) for t, own in zip(tables, shown, strict=True)]
        keys = {table_key(table.name): table.key for table in tables}
        offers: dict[str, list[Offer]] = {line.at: [] for line in lines}
        for each in exchange.suggest(exchange.Reading(tuple(read), ())):
            line, step = shown[each.table][each.row], each.step
            if isinstance(step, dict) and "roll" in step:
                step = step | {"roll": keys[step["roll"]]}
            id = f"{crc32(repr((tables[each.table].key, line.totals, step)).encode()):x}"
            if id not in dismissed and not set(_gists([step])) <= set(_gists(line.steps)):
                start = each.start - (len(_as_read(line).text) - len(line.words))
                offers[line.at].append(Offer(id, each.phrase, start, step, each.conditional))
        return offers


def _as_read(line: Line) -> exchange.Row:
    joint = ". " if line.words[:1].isupper() else " "
    return exchange.Row(None, None, joint.join(filter(None, (line.name, line.words))), line.name)


def _gists(steps: Any) -> Iterator[tuple[str, str]]:
    """What each step does, leaving aside how long it lasts, what it is called and any save against it."""
    for step in steps if isinstance(steps, list) else [steps]:
        if isinstance(step, dict) and "failed" in step:
            yield from _gists(step["failed"])
        elif isinstance(step, dict):
            for kind, what in list(step.items())[:1]:
                yield kind, "" if kind == "die" else str(step.get("for") if kind == "condition" else what).lower()
        else:
            yield str(step), ""


def _node(step: Any) -> Node:
    place = Place(FILE, 1)
    if isinstance(step, dict):
        return map_at({text_at(key, place): _node(value) for key, value in step.items()}, place)
    return seq_at(map(_node, step), place) if isinstance(step, list) else text_at(str(step), place)


def _as_written(step: Any) -> str:
    if isinstance(step, dict):
        return ", ".join(f"{key}: {_as_written(value)}" for key, value in step.items())
    return f"({'; '.join(map(_as_written, step))})" if isinstance(step, list) else str(step)
