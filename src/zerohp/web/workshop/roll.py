"""/roll: one blow with no campaign. The address holds a seed and every answer, so a reload tells the same story."""

import re
from collections import deque
from secrets import randbelow
from typing import Any
from urllib.parse import quote, unquote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from zerohp.campaign import Unanswered
from zerohp.engine import Answer, Answers, Character, Event, Question, Result, resolve
from zerohp.errors import ZerohpError
from zerohp.rules import Ruleset
from zerohp.web.pages import read_form, render, see
from zerohp.web.workshop.blow_form import BlowForm

CHANCE = "~"
_REST = re.compile(r"\*([0-9]{1,3})")
"""Among the answers, `*3` has chance settle every die, but no choice, until three steps are done."""


class _Roll:
    """The blow, played as far as its answers go."""

    def __init__(self, form: BlowForm) -> None:
        self.later = form.typed.get("later", "").splitlines()
        """The steps taken once the result was seen. They are not the form's, so the next blow starts without them."""
        self.steps = [*(form.steps or form.rules.example), *self.later]
        form.check_steps(self.steps)
        self.answers = [each for each in form.typed.get("answers", "").split(",") if each]
        self.log: list[Event] = []
        self.question: Question | None = None
        self.result: Result | None = None
        self._waiting, self._rest_until, self._steps_begun, self._counted = deque(self.answers), 0, 0, 0
        seed = form.typed["seed"]
        if not (seed.isascii() and seed.isdigit() and len(seed) < 20):
            raise ZerohpError("The seed in this address is not a number. Roll again.")
        try:
            self.result = resolve(form.blow(self.steps), Answers(seed=int(seed), ask=self._ask), self.log)
        except Unanswered as stop:
            self.question = stop.question

    def _ask(self, question: Question) -> Answer | None:
        self._steps_begun += sum(event.kind == "step" for event in self.log[self._counted :])
        self._counted = len(self.log)
        while self._waiting and (rest := _REST.fullmatch(self._waiting[0])):
            self._waiting.popleft()
            self._rest_until = int(rest[1])
        if self._steps_begun <= self._rest_until and question.kind != "choice":
            return None
        if not self._waiting:
            raise Unanswered(question)
        answer = self._waiting.popleft()
        return None if answer == CHANCE else unquote(answer)

    def reply(self, posted: dict[str, str]) -> str:
        """The next answer for the address. A die that was typed counts, even with Roll the rest."""
        assert self.question
        typed = posted.get("answer") or posted.get("dice")
        answer = quote(str(self.question.read(typed)), safe="") if typed else CHANCE
        return ",".join([*self.answers, answer, *([f"*{len(self.steps) + 1}"] if posted.get("rest") else [])])


def show(request: Request, posted: dict[str, str] | None = None) -> Response:
    form = BlowForm(request)
    roll, error = None, None
    try:
        form.check()
        if go := form.typed.get("go"):
            rest = f"*{len(form.steps or form.rules.example) + 1}" if go == "all" else ""
            return see(form.address("/roll", go="", later="", seed=str(randbelow(10**9)), answers=rest))
        roll = _Roll(form) if "seed" in form.typed else None
        if roll and posted is not None:
            return see(_next_address(form, roll, posted))
    except ZerohpError as refusal:
        error = refusal
    context: dict[str, Any] = {"form": form, "roll": roll}
    context["next_steps"] = _next_steps(form.rules, roll.result.character) if roll and roll.result else {}
    return render(request, "workshop/roll.html", None, form.typed | (posted or {}), error, **context)


def _next_address(form: BlowForm, roll: _Roll, posted: dict[str, str]) -> str:
    if roll.question:
        return form.address("/roll", answers=roll.reply(posted))
    step = posted.get("next-step") or posted.get("typed-step")
    if not step:
        raise ZerohpError("Type a step, such as: heal 1d8, hit 4, or wait 2 days.", field="typed-step")
    form.check_steps([*roll.steps, step], "typed-step")
    return form.address("/roll", later="\n".join([*roll.later, step]))


def _next_steps(rules: Ruleset, character: Character) -> dict[str, str]:
    """What a referee is likely to do now, with the words for each button."""
    helps = [key for effect in character.effects if effect.lethal for key in effect.helped_by if key in rules.actions]
    steps = {f"do {key}": rules.actions[key].name for key in helps}
    return steps | {"next": "Next round", "tend 1 hour": "Tend for an hour", "wait 1 week": "Wait a week"}


async def answer(request: Request) -> Response:
    return await run_in_threadpool(show, request, await read_form(request))


routes = [Route("/roll", show), Route("/roll", answer, methods=["POST"])]
