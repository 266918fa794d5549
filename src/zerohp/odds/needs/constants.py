"""What is known of a question before any step is taken: the values that nothing in it changes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from zerohp.engine import Blow, Call, Move
from zerohp.formula import Value
from zerohp.formula.syntax import Constant, Name, Node, Operation, Query
from zerohp.odds.needs.flow import OF_A_RESULT
from zerohp.rules import Ruleset
from zerohp.rules import steps as s
from zerohp.rules.basics import LOSABLE

_SET_BY_THE_ENGINE = ("dead", "cause_of_death", "score", "part", "part_side", "cause", *OF_A_RESULT)
_NO = Constant(False)

Choices = frozenset[tuple[str, Value]]
"""Each value that picks a table, with every word that it can hold."""


class Constants(NamedTuple):
    """Only what is likely to be the same from one question to the next, so that they can share their analysis."""

    absent: frozenset[str]
    """The values that are 0, no or empty throughout."""
    choices: Choices

    def truth(self, node: Node) -> bool | None:
        """Whether a condition holds, if that is the same throughout."""
        match node:
            case Name(name) | Query("among", name) | Operation(">", (Name(name), Constant(0))) if name in self.absent:
                return False
            case Operation("not", (operand,)):
                truth = self.truth(operand)
                return None if truth is None else not truth
            case Operation("and" | "or" as operator, operands):
                deciding = operator == "or"
                truths = set(map(self.truth, operands))
                return deciding if deciding in truths else None if None in truths else not deciding
        return None


def constants_of(blow: Blow, moves: Sequence[Move]) -> Constants:
    present = {name for name, value in blow.sheet.values.items() if value}.union(blow.standing)
    for move in moves:
        present.update(move.given)
        if isinstance(move, Call):
            # An order may set a value of the sheet, with a step that is not among the ruleset's.
            present.update([step.name for step in move.block.steps if type(step) is s.Set])
    choices = Choices().union(*[choices_in(blow, move) for move in moves])
    return Constants(_unchanging(blow.rules)[0] - present, choices)


def choices_in(blow: Blow, move: Move) -> Choices:
    picking = _unchanging(blow.rules)[1]
    givens = [move.given] if isinstance(move, Call) or not move.aid else [move.given, move.aid.given]
    return Choices(
        [(name, each.get(name, blow.standing.get(name, usual))) for name, usual in picking.items() for each in givens]
    )


@lru_cache(maxsize=32)
def _unchanging(rules: Ruleset) -> tuple[frozenset[str], dict[str, Value]]:
    """The names that stay absent unless they are given, and the values that pick tables and that no step changes."""
    changed = _changed(rules)
    defaults = {name: value for name, value in rules.plain_defaults.items() if name not in changed}
    absent = [name for name, rule in rules.values.items() if rule.on_sheet and name not in changed]
    absent += [name for name, value in defaults.items() if not value and rules.values[name].of in ("option", "blow")]
    absent += {step.name for step in rules.all_steps if isinstance(step, s.Let)} - changed
    rolls = [step for step in rules.all_steps if isinstance(step, s.Roll)]
    naming_tables = {formula.text.lower() for step in rolls for formula in step.table.formulas}
    return frozenset(absent), {name: defaults[name] for name in naming_tables & defaults.keys()}


def _changed(rules: Ruleset) -> set[str]:
    """The names that can come to have a value when they had none."""
    changed = {*_SET_BY_THE_ENGINE, *LOSABLE, *(rule.level for rule in rules.effects.values())}
    changed |= {name for name, rule in rules.values.items() if rule.of == "score"}
    only_if_present = {
        inner
        for step in rules.all_steps
        if isinstance(step, s.If)
        for inner in step.then.steps
        if isinstance(inner, s.Set) and inner.name in rules.values and rules.values[inner.name].on_sheet
        if Constants(frozenset([inner.name]), frozenset()).truth(step.condition.tree) is False
    }
    for step in rules.all_steps:
        if isinstance(step, s.Let) and step.name not in rules.values and step.formula.tree == _NO:
            continue
        if isinstance(step, s.Let | s.Set | s.Ask) and step not in only_if_present:
            changed.add(step.name)
        elif isinstance(step, s.Check):
            changed.add(step.natural)
        elif isinstance(step, s.Run | s.Apply):
            changed |= {name for name, _ in step.given}
    return changed
