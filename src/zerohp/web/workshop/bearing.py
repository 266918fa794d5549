"""Which options bear on a table."""

import re
from collections.abc import Iterator

from zerohp.formula import Duration, Formula, Template
from zerohp.rules import Ruleset, Table
from zerohp.rules import steps as s


def options_for(rules: Ruleset, table: Table) -> set[str]:
    """Those that its rulings name, that its rows read, or that decide whether and how it is rolled on."""
    rulings = " ".join(ruling.text for ruling in rules.rulings if table.key in ruling.tables)
    names = set(re.findall(r"\boption (\w+)", rulings))
    names.update(_names(table.dice))
    for step in rules.all_steps:
        if isinstance(step, s.Roll) and table.key in step.dice:
            names.update(_names((step.table, step.dice[table.key], step.times)))
        elif isinstance(step, s.If):
            inner = (*step.then.steps, *step.otherwise.steps)
            if any(isinstance(each, s.Roll) and table.key in each.dice for each in inner):
                names.update(step.condition.names)
    waiting = [row.steps for row in table.rows]
    seen = set(waiting)
    while waiting:
        for step in s.every_step(waiting.pop()):
            names.update(_names(tuple(getattr(step, field) for field in step.__struct_fields__)))
            if isinstance(step, s.Run) and (routine := rules.routines[step.routine]) not in seen:
                seen.add(routine)
                waiting.append(routine)
    return {name for name in names if name in rules.values and rules.values[name].of == "option"}


def _names(part: object) -> Iterator[str]:
    if isinstance(part, Formula):
        yield from part.names
    elif isinstance(part, Duration):
        yield from part.amount.names
    elif isinstance(part, Template):
        yield from _names(part.pieces)
    elif isinstance(part, tuple):
        for each in part:
            yield from _names(each)
