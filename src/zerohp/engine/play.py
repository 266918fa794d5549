"""Playing moves out, with one answer to each question."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence

from zerohp.engine import clock
from zerohp.engine.moves import Call, Move, Pass
from zerohp.engine.perform import PERFORM, locate
from zerohp.engine.scene import Scene
from zerohp.errors import ZerohpError
from zerohp.rules.steps import Block, Step

DEEPEST = 150
MOST_STEPS = 20_000
MOST_MOMENTS = 25_000


class Player:
    """Takes one character through moves. `lean` gives the steps to take in place of a block's own."""

    def __init__(self, scene: Scene, lean: Mapping[Block, Sequence[Step]] | None = None) -> None:
        self.scene = scene
        self.lean = lean
        self.steps_left = 0

    def take(self, call: Call) -> None:
        self.steps_left = MOST_STEPS
        self._run(call, 0)

    def _run(self, call: Call, depth: int) -> None:
        scene, block = self.scene, call.block
        values = scene.values
        if values["dead"] or (call.effect and call.effect not in scene.effects):
            return
        self.steps_left -= len(block.steps) + 1
        if depth > DEEPEST or self.steps_left < 0:
            raise ZerohpError(
                f"The rules go round and round: they passed the limit of {DEEPEST} levels or {MOST_STEPS:,} steps "
                "at one moment. Give the tables or events that call each other a likelier way out."
            )
        before = scene.bind(call.given, block.binds)
        for step in block.steps if self.lean is None else self.lean.get(block, ()):
            try:
                calls = PERFORM[type(step)](step, scene)
            except ZerohpError as error:
                locate(error, step)
                raise
            for inner in calls or ():
                self._run(inner, depth + 1)
            if values["dead"]:
                break
        scene.unbind(before)

    def proceed(self, moves: Iterable[Move]) -> Iterator[int]:
        """Take the moves, stopping before each jump in time to give the moment that it leads to."""
        for move in moves:
            if isinstance(move, Call):
                self.take(move)
            else:
                yield from self._pass(move)

    def _pass(self, move: Pass) -> Iterator[int]:
        scene = self.scene
        start, passed, moments = scene.now, 0, 0
        round_length = scene.value("round")
        if move.grace and not scene.values["dead"]:
            clock.grant_grace(scene, move.seconds)
        while passed < move.seconds and not scene.values["dead"]:
            moments += 1
            if moments > MOST_MOMENTS:
                raise ZerohpError(
                    f"More than {MOST_MOMENTS:,} things would happen in that time. "
                    "Wait for less, or end whatever keeps recurring."
                )
            if move.aid and passed % round_length == 0 and clock.needs_aid(scene):
                self.take(move.aid)
            tended = round_length if move.aid and clock.needs_aid(scene) else 0
            span = clock.stride(move, passed, clock.next_due(scene), tended)
            passed += span
            yield start + passed
            scene.now = start + passed
            self.take(Call(clock.ELAPSE, {**move.given, clock.SPAN: span}))
        scene.now = start + move.seconds
        if move.seconds:
            clock.end_grace(scene)


def play(scene: Scene, moves: Iterable[Move]) -> None:
    for _ in Player(scene).proceed(moves):
        pass


def play_together(party: Iterable[tuple[Scene, Iterable[Move]]]) -> None:
    """Play several characters on one clock, so that everything happens, and is asked, in order of time."""
    waiting = [(0, order, Player(scene).proceed(moves)) for order, (scene, moves) in enumerate(party)]
    while waiting:
        _, order, moments = heapq.heappop(waiting)
        if (moment := next(moments, None)) is not None:
            heapq.heappush(waiting, (moment, order, moments))
