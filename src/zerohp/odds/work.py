"""The work that a question may take, and what was noticed in doing it."""

from collections.abc import Callable
from typing import Any

from zerohp.engine import Scene
from zerohp.formula import Dice, Formula, TooLarge

Pulse = Callable[[], None]
"""Called many times a second while a question is worked on, so that a face can show a sign of life."""

TOO_MANY = "The question has too many outcomes to weigh."
_STEPS_A_PULSE = 2_000
_SHEETS_A_STEP = 12


class Budget:
    """Work is counted in steps, not timed, so that the same question always ends with the same answer."""

    __slots__ = ("_next_pulse", "_pulse", "left")

    def __init__(self, steps: int, pulse: Pulse | None = None) -> None:
        self.left, self._pulse = steps, pulse
        self._next_pulse = max(0, steps - _STEPS_A_PULSE)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < self._next_pulse:
            if self.left < 0:
                raise TooLarge(TOO_MANY)
            self._next_pulse = max(0, self.left - _STEPS_A_PULSE)
            if self._pulse:
                self._pulse()

    def spend_on_sheets(self, sheets: int) -> None:
        """Moving packed sheets along is far less work than a step of the engine."""
        self.spend(1 + sheets // _SHEETS_A_STEP)


class Noticed:
    """What bore on the answers so far."""

    def __init__(self) -> None:
        self.read: set[str] = set()
        self.renewed: set[str] = set()
        """The values that were given a new one, as a running count is."""
        self.exploding: set[Dice] = set()
        self.sampled = False
        self.long_run = False
        """Whether a loop was followed to its end, and not round by round."""


class NoticingScene(Scene):
    __slots__ = ("noticed",)

    noticed: Noticed

    def value(self, name: str) -> Any:
        self.noticed.read.add(name)
        value = self.values.get(name)
        if value is None:
            value = self.rules.plain_defaults.get(name)
        # Most values, by far, need nothing more.
        return Scene.value(self, name) if value is None or name in self.rules.worked_on_reading else value

    def used(self, name: str) -> None:
        self.noticed.read.add(name)

    def renewed(self, name: str, formula: Formula, purpose: str) -> Any:
        self.noticed.renewed.add(name)
        return self.roll(formula, purpose)
