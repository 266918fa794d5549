"""Estimated odds: the plan is played many times with seeded dice.

The engine gives the same result for the same answers, so each path through a stage is played once and then remembered
as a tree of questions. Most samples only walk that tree.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from random import Random
from typing import Any

from zerohp.engine import Answer, Call, Question, Scene, Sheet
from zerohp.engine.answers import by_chance, left_over
from zerohp.engine.play import MOST_STEPS, Player
from zerohp.engine.questions import FAILED, PASSED
from zerohp.engine.rolls import ROWS
from zerohp.odds.faces import outcomes
from zerohp.odds.plan import Plan, Probe, Stage, State

Progress = Callable[[int, int], None]
"""Told how many samples or exact answers are done, and how many are wanted."""

MOST_NODES = 60_000
FEWEST_SAMPLES = 100
_BATCH = 50
_LISTED = 1296


class _Node:
    __slots__ = ("after", "faces", "question")

    def __init__(self, question: Question, faces: tuple[Answer, ...]) -> None:
        self.question, self.faces = question, faces
        self.after: dict[Any, Any] = {}


class _Counting(Player):
    work = 0

    def take(self, call: Call) -> None:
        super().take(call)
        self.work += MOST_STEPS - self.steps_left + 5


class Sampler:
    def __init__(self, plan: Plan, seed: int) -> None:
        self.plan = plan
        self.random = Random(seed)
        self.warnings: list[str] = []
        self.samples = self.work = 0
        self._nodes = 0
        self._faces: dict[Question, tuple[Answer, ...]] = {}
        self._path: list[tuple[Question, Answer]] = []
        self._replayed = 0
        self._dice: list[Answer] = []
        shared: dict[Hashable, dict[State, Any]] = {}
        self._stages = [(stage, shared.setdefault(_alike(stage), {})) for stage in plan.stages]

    def readings(self, wanted: int, budget: float, progress: Progress | None = None) -> list[Counter[Any]]:
        """How often each value was seen at each probe. It stops early once `budget` steps have been taken."""
        counts: dict[Stage, Counter[Any]] = {s: Counter() for s in self.plan.stages if isinstance(s.move, Probe)}
        uniform, unused = self.random.random, None
        while self.samples < wanted and (self.work < budget or self.samples < FEWEST_SAMPLES):
            batch = min(_BATCH, wanted - self.samples)
            for _ in range(batch):
                state = self.plan.start
                for stage, trees in self._stages:
                    node, path = trees.get(state), []
                    while type(node) is _Node:
                        faces = node.faces
                        answer = faces[int(uniform() * len(faces))] if faces else self._draw(node.question)
                        path.append((node.question, answer))
                        node = node.after.get(answer)
                    state, reading = node or self._play(stage, trees, state, path)
                    if reading is not None:
                        counts[stage][reading] += 1
                if unused is None or len(state[2]) < len(unused):
                    unused = state[2]
            self.samples += batch
            self.work += batch * len(self._stages) // 4
            if progress:
                progress(self.samples, wanted)
        self.warnings = [left_over(unused)] if unused else []
        return list(counts.values())

    def _draw(self, question: Question) -> Answer:
        answer = by_chance(question, self.random)
        return answer if question.kind != "check" else PASSED if question.passes(answer) else FAILED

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

    def _play(
        self, stage: Stage, trees: dict[State, Any], state: State, path: list[tuple[Question, Answer]]
    ) -> tuple[State, Any]:
        """Take a stage with the answers drawn so far, and remember where they led."""
        plan, move, reading = self.plan, stage.move, None
        scene = Scene(plan.rules, Sheet(plan.thaw(state, stage.during), state[1]), None, self)
        self._path, self._replayed, self._dice = path, 0, []
        if isinstance(move, Probe):
            reading = move.formula(scene) if move.formula else scene.values[ROWS]
            scene.values |= {} if move.formula else {ROWS: ()}
            self._dice = list(state[2])
        else:
            self._dice = list(state[2])
            player = _Counting(scene, None if state[2] or not stage.needs else stage.needs.lean)
            for _ in player.proceed([move]):
                pass
            self.work += player.work
        self.work += 5
        leaf = plan.freeze(scene.values, scene.effects, tuple(self._dice), stage.after), reading
        if self._nodes + len(path) < MOST_NODES:
            branches: dict[Any, Any] = trees
            key: Any = state
            for question, answer in path:
                if key not in branches:
                    branches[key] = _Node(question, self._listed(question))
                    self._nodes += 1
                branches, key = branches[key].after, answer
            branches[key] = leaf
            self._nodes += 1
        return leaf

    def _listed(self, question: Question) -> tuple[Answer, ...]:
        """Every equally likely answer, if they are few enough to list."""
        if question not in self._faces:
            dice = question.dice
            few = not dice or (dice.count <= 4 and dice.sides**dice.count <= _LISTED)
            self._faces[question] = tuple(a for a, ways in outcomes(question) for _ in range(ways)) if few else ()
        return self._faces[question]


def _alike(stage: Stage) -> Hashable:
    move = stage.move
    if isinstance(move, Probe):
        return move.formula, stage.during, stage.after
    what = move.block if isinstance(move, Call) else move.seconds
    return what, tuple(move.given.items()), stage.needs, stage.during, stage.after
