"""Estimated odds: the plan is played many times with seeded dice.

The engine gives the same result for the same answers, so each path through a stage is played once and then remembered
as a tree of questions. Most samples only walk that tree.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from zerohp.engine import Answer, Call, Move, Question, Sheet
from zerohp.engine.answers import by_chance
from zerohp.engine.play import MOST_STEPS, Player
from zerohp.engine.questions import FAILED, PASSED
from zerohp.engine.rolls import ROWS
from zerohp.odds.course import Only, Probe
from zerohp.odds.outcomes import only_passes_or_fails, outcomes
from zerohp.odds.plan import Plan, Stage, Start
from zerohp.odds.states import State
from zerohp.odds.work import Noticed, NoticingScene

Progress = Callable[[int, int], None]
"""Told how many samples or exact answers are done, and how many are wanted."""

MOST_NODES = 60_000
_BATCH = 10
_MOST_FACES_LISTED = 1296

Path = list[tuple[Question, Answer]]


class _Fork:
    """A question in the tree, with what follows each answer that has been met."""

    __slots__ = ("after", "faces", "question")

    def __init__(self, question: Question, faces: tuple[Answer, ...]) -> None:
        self.question, self.faces = question, faces
        self.after: dict[Any, Any] = {}


class _Route(NamedTuple):
    """A plan's stages, each with its tree for each state: one for those who take moves, and one for the spared."""

    plan: Plan
    stages: list[tuple[Stage, dict[State, Any], dict[State, Any]]]


class _CountingPlayer(Player):
    work = 0

    def take(self, call: Call) -> None:
        super().take(call)
        self.work += MOST_STEPS - self.steps_left + 5


class Sampler:
    def __init__(self, starts: Sequence[Start], seed: int, noticed: Noticed) -> None:
        """The starts share one denominator."""
        self.random, self.noticed = Random(seed), noticed
        self.tried = self.samples = self.work = 0
        """`samples` are those tried that the question is about."""
        self.unused_dice = starts[0].plan.dice
        self.counts: list[Counter[Any]] = [Counter() for each in starts[0].plan.stages if isinstance(each.leg, Probe)]
        """How often each value was seen at each probe."""
        weights: Counter[tuple[int, State]] = Counter()
        for number, start in enumerate(starts):
            for sheet, ways in start.sheets:
                weights[number, start.plan.start(sheet)] += ways
        routes = [_route(start.plan) for start in starts]
        self._starts = [(routes[number], state) for number, state in weights]
        self._weights = list(accumulate(weights.values()))
        self._nodes = 0
        self._faces: dict[Question, tuple[Answer, ...]] = {}
        self._path: Path = []
        self._replayed = 0
        self._dice: list[Answer] = []

    def sample(self, most: int) -> None:
        """Try a few more characters."""
        batch = min(_BATCH, most)
        for route, state in self.random.choices(self._starts, cum_weights=self._weights, k=batch):
            if (readings := self._walk(route, state)) is not None:
                self.samples += 1
                for counts, reading in zip(self.counts, readings, strict=True):
                    counts[reading] += 1
        self.tried += batch
        self.work += 1 + batch * len(self._starts[0][0].stages) // 4

    def _walk(self, route: _Route, state: State) -> list[Any] | None:
        """One character's reading at each probe, or None if the question is not about them."""
        uniform, readings, spared = self.random.random, [], False
        for stage, trees, spared_trees in route.stages:
            if spared:
                trees = spared_trees
            node, path = trees.get(state), []
            while type(node) is _Fork:
                faces = node.faces
                answer = faces[int(uniform() * len(faces))] if faces else self._draw(node.question)
                path.append((node.question, answer))
                node = node.after.get(answer)
            if node is None:
                node = self._play(route.plan, stage, state, path, spared=spared)
                self._remember(trees, state, path, node)
            state, reading = node
            if reading is None:
                continue
            if isinstance(stage.leg, Probe):
                readings.append(reading)
            elif isinstance(stage.leg, Only):
                if not reading:
                    return None
            elif reading:
                spared = True
        if len(state.dice) < len(self.unused_dice):
            self.unused_dice = state.dice
        return readings

    def _draw(self, question: Question) -> Answer:
        answer = by_chance(question, self.random)
        if only_passes_or_fails(question):
            return PASSED if question.passes(answer) else FAILED
        return answer

    def answer(self, question: Question) -> Answer:
        if question.dice and self._dice:
            return question.read(self._dice.pop(0))
        if question.kind == "choice":
            return question.default
        if self._replayed == len(self._path):
            self._path.append((question, self._draw(question)))
        self._replayed += 1
        return self._path[self._replayed - 1][1]

    def rejected(self, throws: int) -> None:
        """The next question simply gets the next answer."""

    def _play(self, plan: Plan, stage: Stage, state: State, path: Path, *, spared: bool) -> tuple[State, Any]:
        """Take a stage with the answers drawn so far, adding to them. Returns the next state, and what was read."""
        leg, reading = stage.leg, None
        scene = NoticingScene(plan.rules, Sheet(plan.thaw(state, stage.before), state.effects), None, self)
        scene.noticed = self.noticed
        self._path, self._replayed, self._dice = path, 0, []
        if not isinstance(leg, Move):
            reading = leg.formula(scene)
        if isinstance(leg, Probe):
            reading = leg.reading(reading, scene.values)
            if leg.beside == ROWS:
                scene.values[ROWS] = ()
        self._dice = list(state.dice)
        if isinstance(leg, Move) and stage.needs and not spared:
            player = _CountingPlayer(scene, None if state.dice else stage.needs.lean)
            player.play([leg])
            self.work += player.work
        self.work += 5
        after = stage.after
        if spared or scene.values["dead"]:
            # Forgetting what only a move would read lets those who take none share their paths.
            ended = plan.freeze(scene.values, scene.effects, tuple(self._dice), stage.once_ended)
            return plan.freeze(plan.thaw(ended, stage.once_ended), ended.effects, ended.dice, after), reading
        return plan.freeze(scene.values, scene.effects, tuple(self._dice), after), reading

    def _remember(self, trees: dict[State, Any], state: State, path: Path, leaf: tuple[State, Any]) -> None:
        if self._nodes + len(path) >= MOST_NODES:
            return
        branches: dict[Any, Any] = trees
        key: Any = state
        for question, answer in path:
            if key not in branches:
                branches[key] = _Fork(question, self._listed(question))
                self._nodes += 1
            branches, key = branches[key].after, answer
        branches[key] = leaf
        self._nodes += 1

    def _listed(self, question: Question) -> tuple[Answer, ...]:
        """Every equally likely answer, if they are few enough to list."""
        if question not in self._faces:
            dice = question.dice
            few = not dice or (
                not dice.is_modified and dice.count <= 4 and dice.sides**dice.count <= _MOST_FACES_LISTED
            )
            self._faces[question] = tuple(a for a, ways in outcomes(question) for _ in range(ways)) if few else ()
        return self._faces[question]


def _route(plan: Plan) -> _Route:
    shared: dict[Hashable, tuple[dict[State, Any], dict[State, Any]]] = {}
    return _Route(
        plan, [(stage, *shared.setdefault((stage.kind, stage.once_ended), ({}, {}))) for stage in plan.stages]
    )
