"""Putting every answer to the engine: all the ways that one call can turn out, with their weights."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any

from zerohp.engine import Answer, Call, Effect, Question
from zerohp.engine.effects import THIS
from zerohp.engine.perform import PERFORM, locate
from zerohp.engine.play import DEEPEST
from zerohp.errors import ZerohpError
from zerohp.formula import TooLarge
from zerohp.odds.attempts import Attempt, RolledAgain, Script
from zerohp.odds.needs import Needs
from zerohp.odds.outcomes import Outcomes, outcomes, table_outcomes
from zerohp.odds.work import Budget, Noticed, NoticingScene
from zerohp.rules import Ruleset
from zerohp.rules.steps import Check, Roll, Step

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


class _Asks(Exception):
    """A step that was taken as if it had no question has one."""


Branch = tuple[WeightedScene, Sequence[Call]]
"""A scene after one step, and the calls that follow from it."""


class Weigher:
    """Takes a call on one scene, every way that it can go."""

    def __init__(self, rules: Ruleset, budget: Budget, noticed: Noticed) -> None:
        self.rules, self.budget, self.noticed = rules, budget, noticed
        self._attempt: Attempt | None = None
        self._rolled: dict[Hashable, list[WeightedScene]] = {}

    def answer(self, question: Question) -> Answer:
        if self._attempt:
            return self._attempt.answer(question)
        if question.kind == "choice":
            return question.default
        raise _Asks

    def rejected(self, throws: int) -> None:
        if self._attempt:
            self._attempt.rejected(throws)

    def run(self, call: Call, scene: WeightedScene, needs: Needs, depth: int = 0) -> list[WeightedScene]:
        block, typed = call.block, scene.dice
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
        """The step is taken once for each way of answering it."""
        scripts: list[Script] = [((), 1, 1)]
        branches, rolled_again = [], False
        answers = partial(self._answers, step, scene, needs)
        try:
            while scripts:
                other = self._fork(scene, 1, 1)
                self._attempt = attempt = Attempt(*scripts.pop(), scene.dice, answers, scripts)
                try:
                    branches.append((other, PERFORM[type(step)](step, other) or ()))
                except RolledAgain:
                    rolled_again = True
                other.ways *= attempt.ways
                other.out_of *= attempt.out_of
                other.dice = attempt.dice
                if len(branches) + len(scripts) > MOST_SCENES:
                    raise TooLarge("One step has too many outcomes to weigh.")
        except ZerohpError as error:
            locate(error, step)
            raise
        finally:
            self._attempt = None
        if rolled_again:
            _share_out(scene, branches)
        return branches

    def _take_typed(self, step: Step, scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        """A block begun with typed dice is taken in full while they last, and lean from there on."""
        self.budget.spend(1)
        scenes = [scene]
        for actual in (step,) if scene.dice else needs.in_place_of.get(step, ()):
            scenes = [last for each in scenes for last in self.take(actual, each, needs, depth)]
        return scenes

    def take(self, step: Step, scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        """One step, and all that follows from it."""
        if scene.values["dead"]:
            return [scene]
        kind = type(step)
        if kind is Roll or kind is Check or scene.dice:
            return self._each_way(step, scene, needs, depth)
        try:
            # Most steps ask nothing, and so need no copy of the scene.
            calls = PERFORM[kind](step, scene)
        except ZerohpError as error:
            locate(error, step)
            raise
        except _Asks:
            return self._each_way(step, scene, needs, depth)
        if not calls:
            return [scene]
        if len(calls) == 1:
            return self.run(calls[0], scene, needs, depth + 1)
        return self._follow(calls, scene, needs, depth)

    def _each_way(self, step: Step, scene: WeightedScene, needs: Needs, depth: int) -> list[WeightedScene]:
        if type(step) is Roll and THIS in scene.values and not scene.dice and scene.values[THIS] not in scene.effects:
            return self._roll_once(step, scene, needs, depth)
        branches = self.branches(step, scene, needs)
        return merged([last for each, calls in branches for last in self._follow(calls, each, needs, depth)])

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

    def _answers(self, step: Step, scene: WeightedScene, needs: Needs | None, question: Question) -> Outcomes:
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
        first = alike.setdefault((scene.effects, scene.dice, scene.values["dead"]), scene)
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
