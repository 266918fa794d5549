"""Putting every answer to the engine: all the ways that one call can turn out, with their weights."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from zerohp.engine import Answer, Call, Effect, Question
from zerohp.engine.effects import THIS
from zerohp.engine.perform import PERFORM, locate
from zerohp.engine.play import DEEPEST
from zerohp.errors import ZerohpError
from zerohp.formula import TooLarge
from zerohp.odds.needs import Needs
from zerohp.odds.outcomes import Outcomes, outcomes, table_outcomes
from zerohp.odds.work import Budget, Noticed, NoticingScene
from zerohp.rules import Ruleset
from zerohp.rules.steps import Roll, Step

MOST_SCENES = 20_000


class WeightedScene(NoticingScene):
    """One way that things have gone, with a chance of `ways` in `out_of`."""

    __slots__ = ("dice", "out_of", "ways")

    def __init__(
        self,
        weigher: "Weigher",
        values: dict[str, Any],
        effects: tuple[Effect, ...],
        dice: tuple[Answer, ...] = (),
        ways: int = 1,
        out_of: int = 1,
    ) -> None:
        # Scenes are made by the thousand, so this takes `values` as they are, where a plain scene copies a sheet.
        self.rules, self.answers, self.noticed = weigher.rules, weigher, weigher.noticed
        self.log = self.party = None
        self.who = self.purpose = ""
        self.values, self.effects, self.dice = values, effects, dice
        self.ways, self.out_of = ways, out_of


class _PastTheScript(Exception):
    """The step has reached a question that has no answer yet."""


class _RolledAgain(Exception):
    """These answers would be rolled again, so they carry no weight."""


Branch = tuple[WeightedScene, Sequence[Call]]
"""A scene after one step, and the calls that follow from it."""


class Weigher:
    """Answers a step from a script, and takes it again for each answer to the first question past the script."""

    def __init__(self, rules: Ruleset, budget: Budget, noticed: Noticed) -> None:
        self.rules, self.budget, self.noticed = rules, budget, noticed
        self._script: tuple[Answer, ...] = ()
        self._dice: tuple[Answer, ...] = ()
        self._asked = self._typed = 0
        self._rolled: dict[Hashable, list[WeightedScene]] = {}

    def answer(self, question: Question) -> Answer:
        if question.dice and self._typed < len(self._dice):
            self._typed += 1
            return question.read(self._dice[self._typed - 1])
        if question.kind == "choice":
            return question.default
        if self._asked == len(self._script):
            raise _PastTheScript(question)
        self._asked += 1
        return self._script[self._asked - 1]

    def rejected(self, throws: int) -> None:
        if self._asked and self._typed and throws > 1:
            raise TooLarge("The typed dice run out in the middle of a roll that may be made again.")
        if self._asked:
            raise _RolledAgain

    def run(self, call: Call, scene: WeightedScene, needs: Needs, depth: int = 0) -> list[WeightedScene]:
        block, typed = call.block, bool(scene.dice)
        steps = block.steps if typed else needs.lean.get(block)
        if not steps or scene.values["dead"] or (call.effect and call.effect not in scene.effects):
            return [scene]
        if depth > DEEPEST:
            raise TooLarge("The rules go round too often to weigh.")
        self.budget.spend(len(steps))
        before = scene.bind(call.given, block.binds) if call.given or block.binds else None
        scenes = [scene]
        for step in steps:
            if typed:
                scenes = merged([last for each in scenes for last in self._take_typed(step, each, needs, depth)])
            elif len(scenes) == 1:
                scenes = self.take(step, scenes[0], needs, depth)
            else:
                self.budget.spend(len(scenes))
                scenes = _fewer([last for each in scenes for last in self.take(step, each, needs, depth)], scenes)
        if before:
            for each in scenes:
                each.unbind(before)
        return merged(scenes) if block.binds else scenes

    def branches(self, step: Step, scene: WeightedScene, needs: Needs | None = None) -> list[Branch]:
        try:
            return [(scene, self._attempt(step, scene, ()))]
        except _PastTheScript as unanswered:
            return self._every_answer(step, scene, needs, unanswered.args[0])

    def _take_typed(self, step: Step, scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        """A block begun with typed dice is taken in full while they last, and lean from there on."""
        self.budget.spend(1)
        scenes = [scene]
        for actual in (step,) if scene.dice else needs.in_place_of.get(step, ()):
            scenes = [last for each in scenes for last in self.take(actual, each, needs, depth)]
        return scenes

    def take(self, step: Step, scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        values = scene.values
        if values["dead"]:
            return [scene]
        if THIS in values and type(step) is Roll and not scene.dice and values[THIS] not in scene.effects:
            return self._roll_once(step, scene, needs, depth)
        try:
            # Most steps ask nothing, and so need no script.
            calls = self._attempt(step, scene, ()) if scene.dice else PERFORM[type(step)](step, scene)
        except ZerohpError as error:
            if not scene.dice:
                locate(error, step)
            raise
        except _PastTheScript as unanswered:
            branches = self._every_answer(step, scene, needs, unanswered.args[0])
            return merged([last for each, calls in branches for last in self._follow(calls, each, needs, depth)])
        if not calls:
            return [scene]
        if len(calls) == 1:
            return self.run(calls[0], scene, needs, depth + 1)
        return self._follow(calls, scene, needs, depth)

    def _follow(self, calls: Sequence[Call], scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        scenes = [scene]
        for call in calls:
            if len(scenes) == 1:
                scenes = self.run(call, scenes[0], needs, depth + 1)
            else:
                scenes = _fewer([last for each in scenes for last in self.run(call, each, needs, depth + 1)], scenes)
        return scenes

    def _roll_once(self, step: Step, scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        """An effect that ends itself and rolls leaves the same sheet whatever its timer was, so roll that just once."""
        this = scene.values.pop(THIS)
        key = step, needs, frozenset(scene.values.items()), scene.effects
        if key not in self._rolled:
            self._rolled[key] = self.take(step, WeightedScene(self, scene.values, scene.effects), needs, depth)
        self.budget.spend(len(self._rolled[key]))
        after = [self._fork(each, scene.ways, scene.out_of) for each in self._rolled[key]]
        for each in after:
            each.values[THIS] = this
        return after

    def _attempt(self, step: Step, scene: WeightedScene, script: tuple[Answer, ...]) -> Sequence[Call]:
        self._script, self._dice = script, scene.dice
        try:
            calls = PERFORM[type(step)](step, scene)
            scene.dice = scene.dice[self._typed :]
        except ZerohpError as error:
            locate(error, step)
            raise
        finally:
            self._script = self._dice = ()
            self._asked = self._typed = 0
        return calls or ()

    def _every_answer(self, step: Step, scene: WeightedScene, needs: Needs | None, first: Question) -> list[Branch]:
        waiting: list[tuple[tuple[Answer, ...], int, int, Question]] = [((), 1, 1, first)]
        branches, rolled_again = [], False
        while waiting:
            script, ways, out_of, question = waiting.pop()
            answers = self._answers(question, step, scene, needs)
            out_of *= sum([count for _, count in answers])
            for answer, count in answers:
                other = self._fork(scene, ways * count, out_of)
                try:
                    branches.append((other, self._attempt(step, other, (*script, answer))))
                except _PastTheScript as unanswered:
                    waiting.append(((*script, answer), ways * count, out_of, unanswered.args[0]))
                except _RolledAgain:
                    rolled_again = True
            if len(branches) > MOST_SCENES:
                raise TooLarge("One step has too many outcomes to weigh.")
        if rolled_again:
            _share_out(scene, branches)
        return branches

    def _answers(self, question: Question, step: Step, scene: WeightedScene, needs: Needs | None) -> Outcomes:
        if question.dice and question.dice.explodes:
            self.noticed.exploding.add(question.dice)
        if needs and type(step) is Roll and not scene.dice:
            answers = table_outcomes(question, step, scene, needs)
        else:
            answers = outcomes(question)
        self.budget.spend(len(answers))
        return answers

    def _fork(self, scene: WeightedScene, ways: int, out_of: int) -> WeightedScene:
        values = scene.values.copy()
        return WeightedScene(self, values, scene.effects, scene.dice, scene.ways * ways, scene.out_of * out_of)


def _share_out(scene: WeightedScene, branches: list[Branch]) -> None:
    """Rolling again until a result stands is the same as leaving out the results that do not."""
    if not branches:
        raise TooLarge("No result stands.")  # Sampling will meet the engine's own refusal.
    scale = Fraction(scene.ways, scene.out_of) / sum(Fraction(each.ways, each.out_of) for each, _ in branches)
    for each, _ in branches:
        each.ways *= scale.numerator
        each.out_of *= scale.denominator


def _fewer(after: list[WeightedScene], before: list[WeightedScene]) -> list[WeightedScene]:
    """Scenes that differed seldom become equal without branching, so merging is then not worth its cost."""
    return merged(after) if len(after) > len(before) else after


def merged(scenes: list[WeightedScene]) -> list[WeightedScene]:
    if len(scenes) < 2:
        return scenes
    alike: dict[object, WeightedScene] = {}
    for scene in scenes:
        # Values are many, and are slow to hash, so that is put off until two scenes differ only there.
        first = alike.setdefault((scene.effects, scene.dice), scene)
        if first is not scene and first.values != scene.values:
            first = alike.setdefault((scene.effects, scene.dice, frozenset(scene.values.items())), scene)
        if first is scene:
            continue
        if first.out_of == scene.out_of:
            first.ways += scene.ways
        else:
            out_of = lcm(first.out_of, scene.out_of)
            first.ways = first.ways * (out_of // first.out_of) + scene.ways * (out_of // scene.out_of)
            first.out_of = out_of
    if len(alike) > MOST_SCENES:
        raise TooLarge("One step has too many outcomes to weigh.")
    return list(alike.values())
