"""Putting every answer to the engine: all the ways that one call can turn out, with their weights."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import lcm

from zerohp.engine import Answer, Call, Question, Scene
from zerohp.engine.effects import THIS
from zerohp.engine.perform import PERFORM, locate
from zerohp.engine.play import DEEPEST
from zerohp.errors import ZerohpError
from zerohp.formula import TooLarge
from zerohp.odds.faces import outcomes, table_outcomes
from zerohp.odds.needs import Needs
from zerohp.rules.steps import Roll, Step

MOST_WORLDS = 20_000


class World(Scene):
    """One way that things have gone, with a chance of `ways` in `out_of`."""

    __slots__ = ("dice", "out_of", "ways")

    ways: int
    out_of: int
    dice: tuple[Answer, ...]

    def fork(self, ways: int, out_of: int) -> "World":
        other = World.__new__(World)
        other.rules, other.answers, other.log, other.party = self.rules, self.answers, None, None
        other.who = other.purpose = ""
        other.values, other.effects, other.dice = self.values.copy(), self.effects, self.dice
        other.ways, other.out_of = self.ways * ways, self.out_of * out_of
        return other


class _Open(Exception):
    """The step has reached a question that has no answer yet."""


class _Rejected(Exception):
    """These answers would be rolled again, so they carry no weight."""


Branch = tuple[World, Sequence[Call]]


class Weigher:
    """Answers a step from a script, and takes it again for each answer to the first question past the script."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._script: tuple[Answer, ...] = ()
        self._dice: tuple[Answer, ...] = ()
        self._asked = self._typed = 0
        self._rolled: dict[Hashable, list[World]] = {}

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise TooLarge("The question has too many outcomes to weigh.")

    def answer(self, question: Question) -> Answer:
        if question.dice and self._typed < len(self._dice):
            self._typed += 1
            return question.read(self._dice[self._typed - 1])
        if question.kind == "choice":
            return question.default
        if self._asked == len(self._script):
            raise _Open(question)
        self._asked += 1
        return self._script[self._asked - 1]

    def rejected(self, throws: int) -> None:
        if self._asked and self._typed and throws > 1:
            raise TooLarge("The typed dice run out in the middle of a roll that may be made again.")
        if self._asked:
            raise _Rejected

    def _attempt(self, step: Step, world: World, script: tuple[Answer, ...]) -> Sequence[Call]:
        self._script, self._dice = script, world.dice
        self._asked = self._typed = 0
        try:
            calls = PERFORM[type(step)](step, world)
        except ZerohpError as error:
            locate(error, step)
            raise
        if self._typed:
            world.dice = world.dice[self._typed :]
        return calls or ()

    def branches(self, step: Step, world: World, needs: Needs | None = None) -> list[Branch]:
        try:
            return [(world, self._attempt(step, world, ()))]
        except _Open as asked:
            waiting: list[tuple[tuple[Answer, ...], int, int, Question]] = [((), 1, 1, asked.args[0])]
        branches, conditioned = [], False
        while waiting:
            script, ways, out_of, question = waiting.pop()
            if needs and isinstance(step, Roll) and not world.dice:
                answers = table_outcomes(question, step, world, needs)
            else:
                answers = outcomes(question)
            self.spend(len(answers))
            out_of *= sum(count for _, count in answers)
            for answer, count in answers:
                other = world.fork(ways * count, out_of)
                try:
                    branches.append((other, self._attempt(step, other, (*script, answer))))
                except _Open as asked:
                    waiting.append(((*script, answer), ways * count, out_of, asked.args[0]))
                except _Rejected:
                    conditioned = True
            if len(branches) > MOST_WORLDS:
                raise TooLarge("One step has too many outcomes to weigh.")
        if conditioned:
            _share_out(world, branches)
        return branches

    def run(self, call: Call, world: World, needs: Needs, depth: int = 0) -> list[World]:
        block = call.block
        steps = block.steps if world.dice else needs.lean.get(block)
        if not steps or world.values["dead"] or (call.effect and call.effect not in world.effects):
            return [world]
        self.budget -= len(steps)
        if self.budget < 0 or depth > DEEPEST:
            raise TooLarge("The question has too many outcomes to weigh.")
        typed = bool(world.dice)
        before = world.bind(call.given, block.binds) if call.given or block.binds else None
        worlds = [world]
        for step in steps:
            if len(worlds) == 1 and not typed:
                worlds = self._take(step, worlds[0], needs, depth)
                continue
            self.spend(len(worlds))
            following = []
            for each in worlds:
                some = [each]
                for actual in (step,) if each.dice or not typed else needs.in_place_of.get(step, ()):
                    some = [after for one in some for after in self._take(actual, one, needs, depth)]
                following += some
            worlds = merged(following)
        if before:
            for each in worlds:
                each.unbind(before)
            return merged(worlds) if block.binds else worlds
        return worlds

    def _roll_once(self, step: Step, world: World, needs: Needs, depth: int) -> list[World]:
        """An effect that ends itself and rolls leaves the same sheet whatever its timer was, so roll that just once."""
        this = world.values.pop(THIS)
        key = step, needs, frozenset(world.values.items()), world.effects
        if key not in self._rolled:
            alone = world.fork(1, 1)
            alone.ways = alone.out_of = 1
            self._rolled[key] = self._take(step, alone, needs, depth)
        after = [each.fork(world.ways, world.out_of) for each in self._rolled[key]]
        self.spend(len(after))
        for each in after:
            each.values[THIS] = this
        return after

    def _take(self, step: Step, world: World, needs: Needs, depth: int) -> list[World]:
        values = world.values
        if values["dead"]:
            return [world]
        if THIS in values and type(step) is Roll and not world.dice and values[THIS] not in world.effects:
            return self._roll_once(step, world, needs, depth)
        branches = self.branches(step, world, needs)
        if len(branches) == 1 and not branches[0][1]:
            return [branches[0][0]]
        after = []
        for branch, calls in branches:
            worlds = [branch]
            for call in calls:
                if len(worlds) == 1:
                    worlds = self.run(call, worlds[0], needs, depth + 1)
                else:
                    worlds = merged([last for each in worlds for last in self.run(call, each, needs, depth + 1)])
            after += worlds
        return merged(after) if len(branches) > 1 else after


def _share_out(world: World, branches: list[Branch]) -> None:
    """Rolling again until a result stands is the same as leaving out the results that do not."""
    if not branches:
        raise TooLarge("No result stands.")  # Sampling will meet the engine's own refusal.
    scale = Fraction(world.ways, world.out_of) / sum(Fraction(each.ways, each.out_of) for each, _ in branches)
    for each, _ in branches:
        each.ways *= scale.numerator
        each.out_of *= scale.denominator


def merged(worlds: list[World]) -> list[World]:
    if len(worlds) < 2:
        return worlds
    alike: dict[object, World] = {}
    for world in worlds:
        first = alike.setdefault((frozenset(world.values.items()), world.effects, world.dice), world)
        if first is world:
            continue
        if first.out_of == world.out_of:
            first.ways += world.ways
        else:
            out_of = lcm(first.out_of, world.out_of)
            first.ways = first.ways * (out_of // first.out_of) + world.ways * (out_of // world.out_of)
            first.out_of = out_of
    if len(alike) > MOST_WORLDS:
        raise TooLarge("One step has too many outcomes to weigh.")
    return list(alike.values())
