"""Tables in and out: read them from a file, give them effects, write a ruleset, and export one."""

from zerohp.exchange.exports import FORMATS, Export, export
from zerohp.exchange.model import MAX_BYTES, Reading, Row, Table
from zerohp.exchange.reading import read_tables
from zerohp.exchange.suggestions import Step, Suggestion, suggest
from zerohp.exchange.writer import RulesetFile, write_ruleset

__all__ = [
    "FORMATS",
    "MAX_BYTES",
    "Export",
    "Reading",
    "Row",
    "RulesetFile",
    "Step",
    "Suggestion",
    "Table",
    "export",
    "read_tables",
    "suggest",
    "write_ruleset",
]
