"""Answering the questions of one step, so that taking it again and again covers every way that it can go."""

from collections.abc import Callable

from msgspec import Struct

from zerohp.engine import Answer, Question
from zerohp.formula import TooLarge
from zerohp.odds.outcomes import Outcomes

Script = tuple[tuple[Answer, ...], int, int]
"""The first answers to a step's questions, which have a chance of so many ways in so many."""


class RolledAgain(Exception):
    """These answers would be rolled again, so they carry no weight."""


class Attempt(Struct):
    """One taking of a step. Past its script it gives a first answer, and writes a script for each of the others."""

    script: tuple[Answer, ...]
    ways: int
    out_of: int
    dice: tuple[Answer, ...]
    answers: Callable[[Question], Outcomes]
    scripts: list[Script]
    asked: int = 0
    typed: bool = False

    def answer(self, question: Question) -> Answer:
        if question.dice and self.dice:
            typed, self.dice, self.typed = self.dice[0], self.dice[1:], True
            return question.read(typed)
        if question.kind == "choice":
            return question.default
        if self.asked == len(self.script):
            answers = self.answers(question)
            self.out_of *= sum([ways for _, ways in answers])
            self.scripts += [((*self.script, answer), self.ways * ways, self.out_of) for answer, ways in answers]
            self.script, self.ways, _ = self.scripts.pop()
        self.asked += 1
        return self.script[self.asked - 1]

    def rejected(self, throws: int) -> None:
        if self.asked and self.typed and throws > 1:
            raise TooLarge("The typed dice run out in the middle of a roll that may be made again.")
        if self.asked:
            raise RolledAgain
