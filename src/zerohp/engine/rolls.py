"""The steps that roll for an outcome: on a table, or against a target."""

from typing import Any

from zerohp.engine.events import TableRoll
from zerohp.engine.moves import Call
from zerohp.engine.questions import ROW, Question
from zerohp.engine.scene import DEPTH, Scene, with_total
from zerohp.errors import ZerohpError
from zerohp.formula import Dice, Formula, parse_template
from zerohp.formula.syntax import Constant, Sum, Throw
from zerohp.formula.working import Witness
from zerohp.rules import Table
from zerohp.rules import steps as s

ROWS = "#rows"
"""Where it is among a scene's values, each row that comes up is added to it."""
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
        return self.shown[term][1]


def roll(step: s.Roll, scene: Scene) -> list[Call]:
    key = step.table.fill(lambda formula: formula(scene)) if len(step.dice) > 1 else next(iter(step.dice))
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
            scene.values[step.luck] -= spent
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
        natural = sum(face for _, face in dice.shown.values())
        if dice.chosen is not None:
            most = sum(each.high for each, _ in dice.shown.values())
            natural, total = min(most, natural + max(0, dice.chosen - total)), dice.chosen
            index, shift = table.index_of(total), 0
            break
        index = table.naturals.get(natural, table.index_of(total))
        tests = [test for test in (step.reroll_if, table.rows[index].reroll_if) if test]
        if not (tests and any(scene.supposing({"total": total, "natural": natural}, test) for test in tests)):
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
    name = f"spend_{step.luck}"
    shift = scene.values.get(name)
    if shift is None:
        if luck <= 0:
            return 0
        most = min(luck, MOST_LUCK)
        label = f"{total} is {table.rows[table.index_of(total)].name}. Shift it with {scene.label(step.luck)}"
        options = tuple(range(-most, most + 1))
        shift = scene.answers.answer(Question("choice", label, None, scene.who, table.key, total, True, options, 0))
    if abs(int(shift)) > luck:
        have = f"{step.luck} is {luck}"
        raise ZerohpError(f"{name}={shift} is more than there is to spend: {have}. Spend less.", field=name)
    return int(shift)


def _tell(scene: Scene, table: Table, index: int, total: int, dice: str, working: str) -> None:
    row = table.rows[index]
    # Text with dice in it is told by the row's first step, once they are rolled.
    text = "" if row.text.formulas else str(row.text)
    result = TableRoll(table.key, total, row.name, text, str(row.range), dice, working, table.name)
    scene.say("table", f"{table.name}{f' ({dice})' if dice else ''}: {working}. {row.name}.", result)


def check(step: s.Check, scene: Scene) -> list[Call]:
    at_least = step.comparison[0] == ">"
    dice = step.dice
    if step.disadvantage and step.disadvantage(scene):
        dice = Dice(2, dice.sides, -1 if at_least else 1)
    add = step.add.number(scene)
    target = step.target.number(scene) + {">": 1, "<": -1}.get(step.comparison, 0)
    label = step.label if dice is step.dice else f"{step.label}, at disadvantage"
    question = Question("check", label, dice, scene.who, "", target - add, at_least)
    answer = scene.answers.answer(question)
    passed = question.passes(answer)
    if scene.log is not None:
        verdict = "passed" if passed else "failed"
        if isinstance(answer, int):
            working = with_total(Witness(scene).show(_plus(answer, step.add)), answer + add)
            verdict = f"{working}, needs {target} or {'more' if at_least else 'less'}: {verdict}"
        scene.say("check", f"{label} ({dice}): {verdict}.")
    return [Call(step.passed if passed else step.failed)]


def _plus(face: int, add: Formula) -> Sum:
    assert isinstance(add.tree, Sum)
    return Sum(((1, Constant(face)), *add.tree.terms))
