"""Answering a command from answers that were already given."""

from collections import deque
from collections.abc import Iterable

from zerohp.engine import Answer, Answers, Question
from zerohp.errors import ZerohpError


class Unanswered(ZerohpError):
    """The recorded answers ran out."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"This still needs an answer: {question}.", field="dice")
        self.question = question


def recorded(given: Iterable[Answer], *, roll_rest: bool = False, seed: int | None = None) -> Answers:
    """Answers that settle each question in turn, be it a die or a choice. They serve one run or one preview.

    Where they run out, a preview stops at the next question and a run is refused, unless `roll_rest` is set.
    """
    waiting = deque(given)

    def ask(question: Question) -> Answer | None:
        if not waiting and not roll_rest:
            raise Unanswered(question)
        return waiting.popleft() if waiting else None

    return Answers(seed=seed, ask=ask)
