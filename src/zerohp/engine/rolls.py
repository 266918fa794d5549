"""The steps that roll for an outcome: on a table, or against a target."""

from typing import Any

from zerohp.engine.events import TableRoll
from zerohp.engine.luck import named_shift, spend
from zerohp.engine.moves import Call
from zerohp.engine.queries import TYPE_AS_TYPED
from zerohp.engine.questions import ROW, Question
from zerohp.engine.scene import DEPTH, Scene, with_total
from zerohp.errors import ZerohpError
from zerohp.formula import Dice, parse_template
from zerohp.formula.syntax import Throw
from zerohp.formula.working import Witness
from zerohp.rules import Table
from zerohp.rules import steps as s

ROWS = "#rows"
"""Where it is among a scene's values, each row that comes up is added to it."""
NO_CHART = ""
"""What picks a critical hit's table, when the type of damage has none."""
MOST_RESULTS = 100
MOST_REROLLS = 2_000
MOST_LUCK = 100
_HEADING = s.Block(s.Note(parse_template("{cause}:")))
"""Several results are all rolled before any takes effect, so each one's effects need its name over them."""


class _TableDice(Witness):
    """Asks for a table's dice, and lets the referee name a row in their place."""

    def __init__(self, scene: Scene, table: Table) -> None:
        super().__init__(scene)
        self.scene, self.table = scene, table
        self.chosen: int | None = None
        self.natural = 0

    def throw(self, dice: Dice, term: Throw) -> int:
        if term not in self.shown:
            face = dice.low
            if self.chosen is None and dice.low < dice.high:
                question = Question("table", self.table.name, dice, self.scene.who, self.table.key)
                answer = self.scene.answers.answer(question)
                if isinstance(answer, str):
                    self.chosen = int(answer.removeprefix(ROW))
                else:
                    face = answer
            self.shown[term] = dice, face
            self.natural += face
        return self.shown[term][1]


def roll(step: s.Roll, scene: Scene) -> list[Call]:
    picked = {formula: formula(scene) for formula in step.table.formulas}
    if NO_CHART in picked.values():
        scene.say("note", f"There is no chart for {scene.values[TYPE_AS_TYPED]} damage, so none is rolled.")
        return []
    key = step.table.fill(picked.__getitem__) if len(step.dice) > 1 else next(iter(step.dice))
    if key not in step.dice:
        raise ZerohpError(f"There is no table {key!r} among {', '.join(step.dice)}.")
    table = scene.rules.tables[key]
    times = scene.number(step.times, f"Rolls on {table.name}") if step.times else 1
    if times > MOST_RESULTS:
        raise ZerohpError(f"{times:,} rolls on {table.name} are too many: the limit is {MOST_RESULTS}.")
    # Every question comes before any change, which lets the odds put one step to many answers.
    luck = scene.value(step.luck) if step.luck else 0
    results = []
    for _ in range(times):
        results.append(_result(step, scene, table, luck))
        luck -= results[-1][2]
    calls = []
    for index, given, spent in results:
        if spent:
            spend(scene, scene, step.luck, spent)
        if ROWS in scene.values:
            scene.values[ROWS] += ((key, index),)
        if times > 1 and scene.log is not None and table.rows[index].steps.steps:
            calls.append(Call(_HEADING, given))
        calls += [Call(block, given) for block in (step.first, table.rows[index].steps, step.then) if block.steps]
    return calls


def _result(step: s.Roll, scene: Scene, table: Table, luck: int) -> tuple[int, dict[str, Any], int]:
    """One result that stands: its row, the names that its steps see, and the luck spent."""
    formula = step.dice[table.key]
    for _ in range(MOST_REROLLS):
        dice = _TableDice(scene, table)
        total = formula.number(dice)
        natural = dice.natural
        if dice.chosen is not None:
            most = sum(each.high for each, _ in dice.shown.values())
            natural, total = min(most, natural + max(0, dice.chosen - total)), dice.chosen
            index, shift = table.index_of(total), 0
            break
        index = table.naturals.get(natural, table.index_of(total))
        again = step.reroll_if, table.rows[index].reroll_if
        if not (any(again) and any(scene.supposing({"total": total, "natural": natural}, t) for t in again if t)):
            shift = _luck(step, scene, table, total, luck) if step.luck else 0
            if shift:
                total += shift
                index = table.naturals.get(natural, table.index_of(total))
            break
        scene.answers.rejected(len(dice.shown))
        scene.say("reroll", f"{table.name}: {total}, {table.rows[index].name}, is rolled again.")
    else:
        raise ZerohpError(f"Every roll on {table.name} has to be rolled again. Leave one row that can stand.")
    rolled = total
    while index + 1 < len(table.rows) and (test := table.rows[index].skip_if):
        if not scene.supposing({"total": total, "natural": natural}, test):
            break
        index += 1
        total = int(table.rows[index].range.floor)
    bound: dict[str, Any] = {"total": total, "natural": natural}
    if scene.log is not None:
        bound |= {"cause": table.rows[index].name, DEPTH: scene.values.get(DEPTH, 0) + 1}
        luck_term = f" {'+' if shift > 0 else '-'} {abs(shift)} {scene.label(step.luck)}" if shift else ""
        working = (
            f"{rolled}, chosen" if dice.chosen is not None else with_total(dice.show(formula.tree) + luck_term, rolled)
        )
        if total != rolled:
            working += f", which counts as {total}"
        elif dice.chosen is None and natural in table.naturals:
            working += f", a natural {natural}"
        _tell(scene, table, index, total, dice.dice(), working)
    return index, bound, abs(shift)


def _luck(step: s.Roll, scene: Scene, table: Table, total: int, luck: int) -> int:
    if (shift := named_shift(scene, step.luck, luck)) is not None:
        scene.used(f"spend_{step.luck}")
        return shift
    if luck <= 0:
        return 0
    most = min(luck, MOST_LUCK)
    label = f"{total} is {table.rows[table.index_of(total)].name}. Shift it with {scene.label(step.luck)}"
    options = tuple(range(-most, most + 1))
    question = Question("choice", label, None, scene.who, table.key, total, True, options, 0, spends=step.luck)
    return int(scene.answers.answer(question))


def _tell(scene: Scene, table: Table, index: int, total: int, dice: str, working: str) -> None:
    row = table.rows[index]
    # Text with dice in it is told by the row's first step, once they are rolled.
    text = "" if row.text.formulas else str(row.text)
    result = TableRoll(table.key, total, row.name, text, str(row.range), dice, working, table.name, row.unread)
    scene.say("table", f"{table.name}{f' ({dice})' if dice else ''}: {working}. {row.name}.", result)
    if row.unread:
        scene.say("warning", f"Apply this by hand, as the row has no steps for it: {row.unread}")
