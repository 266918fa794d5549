"""What happens at 0 HP. The names in `__all__` are the whole public API; docs/api.md shows them in use."""

from importlib import import_module
from typing import TYPE_CHECKING

from zerohp.api import career, compare, roll, summarise, weigh
from zerohp.engine import Answers, Character, Condition, Event, Question, Result, TableRoll
from zerohp.errors import ZerohpError
from zerohp.rules import Finding, Ruleset, RulesetError, built_in, check, load

if TYPE_CHECKING:
    from zerohp.campaign import Campaign, Command, Entry, Outcome, Party, Stale
    from zerohp.exchange import export, read_tables, suggest, write_ruleset
    from zerohp.odds import Comparison, Figure, Odds, Summary

__all__ = [
    "Answers",
    "Campaign",
    "Character",
    "Command",
    "Comparison",
    "Condition",
    "Entry",
    "Event",
    "Figure",
    "Finding",
    "Odds",
    "Outcome",
    "Party",
    "Question",
    "Result",
    "Ruleset",
    "RulesetError",
    "Stale",
    "Summary",
    "TableRoll",
    "ZerohpError",
    "built_in",
    "career",
    "check",
    "compare",
    "export",
    "load",
    "read_tables",
    "roll",
    "suggest",
    "summarise",
    "weigh",
    "write_ruleset",
]

# These parts take longer to import than a blow takes to resolve, so they wait until they are named.
_LATE = {
    **dict.fromkeys(("Campaign", "Command", "Entry", "Outcome", "Party", "Stale"), "campaign"),
    **dict.fromkeys(("export", "read_tables", "suggest", "write_ruleset"), "exchange"),
    **dict.fromkeys(("Comparison", "Figure", "Odds", "Summary"), "odds"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'zerohp' has no attribute {name!r}")
        return getattr(import_module(f"zerohp.{_LATE[name]}"), name)
