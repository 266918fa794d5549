"""What happens at 0 HP. The names in `__all__` are the whole public API; docs/api.md shows them in use."""

from zerohp.api import roll
from zerohp.engine import Character, Condition, Event, Question, Result, TableRoll
from zerohp.errors import ZerohpError
from zerohp.rules import Finding, Ruleset, RulesetError, built_in, check, load

__all__ = [
    "Character",
    "Condition",
    "Event",
    "Finding",
    "Question",
    "Result",
    "Ruleset",
    "RulesetError",
    "TableRoll",
    "ZerohpError",
    "built_in",
    "check",
    "load",
    "roll",
]
