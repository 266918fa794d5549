"""What is needed by the steps that set values, branch, call and roll."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from zerohp.engine.rolls import ROWS
from zerohp.formula import Formula, parse
from zerohp.odds.needs import cell
from zerohp.odds.needs.cell import Cells, Fork, Need
from zerohp.rules import steps as s

if TYPE_CHECKING:
    from zerohp.odds.needs.pruning import Needs

_ALWAYS = parse("yes")
OF_A_RESULT = frozenset(("total", "natural"))
"""The names that a table's roll binds for its row."""


def let(needs: "Needs", step: s.Let, live: Cells) -> Need | None:
    return Need(needs.index.read_by(step.formula), (step,)) if step.name in live else None


def assign(needs: "Needs", step: s.Set, live: Cells) -> Need | None:
    return Need(needs.index.read_by(step.formula) | {step.name}, (step,)) if step.name in live else None


def ask(needs: "Needs", step: s.Ask, live: Cells) -> Need | None:
    return Need(needs.index.value(step.name), (step,)) if step.name in live else None


def die(needs: "Needs", step: s.Die, live: Cells) -> Need:
    return Need(cell.NONE, (step,))


def refuse(needs: "Needs", step: s.Refuse, live: Cells) -> Need:
    return Need(needs.index.read_by(*step.text.formulas), (step,))


def note(needs: "Needs", step: s.Note, live: Cells) -> None:
    """Words change no odds."""


def branch(needs: "Needs", step: s.If, live: Cells) -> Need | None:
    branches = needs.index.reach.branches(step)
    reads = needs.visit_any(branches, live)
    if not needs.keeps(*branches):
        return None
    if len(branches) == 1:
        step = replace(step, condition=_ALWAYS, then=branches[0])
    return _forking(needs, step, reads, cell.NONE, step.condition)


def _forking(needs: "Needs", step: s.Step, reads: Cells, own: Cells, *formulas: Formula | None) -> Need:
    """`reads` is of the blocks that may follow."""
    return Need(reads | own | needs.index.read_by(*formulas), (step,), Fork(own, formulas))


def one_of(needs: "Needs", step: s.OneOf, live: Cells) -> Need | None:
    reads = needs.visit_any(step.options.values(), live)
    return _forking(needs, step, reads, cell.NONE) if needs.keeps(*step.options.values()) else None


def check(needs: "Needs", step: s.Check, live: Cells) -> Need | None:
    results = s.inner_blocks(step)
    reads = needs.visit_any(results, live, frozenset([step.natural]))
    luck = _luck(step.luck)
    if not (needs.keeps(*results) or live & luck):
        return None
    return _forking(needs, step, reads, luck, step.add, step.target, step.advantage, step.disadvantage)


def _luck(name: str) -> Cells:
    return frozenset((name, f"spend_{name}")) if name else cell.NONE


def run(needs: "Needs", step: s.Run, live: Cells) -> Need | None:
    routine = needs.rules.routines[step.routine]
    reads = needs.visit(routine, live, frozenset(name for name, _ in step.given))
    if not needs.keeps(routine):
        return None
    given = tuple((name, formula) for name, formula in step.given if name in needs.reads[routine])
    if not given:
        return Need(reads, (replace(step, given=given),), Fork(cell.NONE), [routine])
    return _forking(needs, replace(step, given=given), reads, cell.NONE, *(formula for _, formula in given))


def roll(needs: "Needs", step: s.Roll, live: Cells) -> Need | None:
    index = needs.index
    tables = index.reach.tables(step, needs.choices)
    rows = [row for key in tables for row in needs.rules.tables[key].rows]
    results = [row.steps for row in rows]
    reads = _one_result(needs, step, results, live)
    # With several results, any row may come before any other.
    if step.times:
        reads |= _one_result(needs, step, results, live | reads)
    luck = _luck(step.luck)
    tallied = live & {ROWS}
    if not (needs.keeps(step.first, *results, step.then) or tallied or live & luck):
        return None
    tests = [step.reroll_if, *(test for row in rows for test in (row.reroll_if, row.skip_if) if test)]
    sums = [step.times, *map(step.dice.get, tables), *step.table.formulas]
    reads |= (index.read_by(*tests) - OF_A_RESULT) | index.read_by(*sums)
    return Need(reads | tallied | luck, (step,), Fork(tallied | luck, (*tests, *sums)))


def _one_result(needs: "Needs", step: s.Roll, results: list[s.Block], live: Cells) -> Cells:
    reads = needs.visit(step.then, live, OF_A_RESULT)
    reads |= needs.visit_any(results, live | reads, OF_A_RESULT)
    return reads | needs.visit(step.first, live | reads, OF_A_RESULT)
