"""A command that is waiting for dice. It is kept in the campaign's file, so no reload or restart loses one."""

from collections import deque
from collections.abc import Mapping
from hashlib import sha256

import msgspec
from msgspec import Struct, structs

from zerohp.campaign import Campaign, Command, Outcome, Unanswered, recorded
from zerohp.engine import Answer, Answers, Event, Question
from zerohp.errors import ZerohpError
from zerohp.web.forecasts import risks

ROLL, WARNINGS, ROLL_FOR_ME = "roll", "warnings", "roll-for-me"
"""Keys of the campaign's store."""


class Roll(Struct, frozen=True):
    command: Command
    once: str
    answers: tuple[tuple[str, Answer], ...] = ()
    """Each with its question, so that if the campaign changes meanwhile, no die answers one it was not rolled for."""
    moves: int = 0
    """Counts answers given and taken back, so that no form answers twice."""
    rest: bool = False
    """Whether to roll what is left."""
    risky: bool = False
    """It may kill, and the referee has yet to say go ahead."""
    player: int = 0
    """The id of the character whose player has the dice."""
    about: str = ""
    """Whose questions that player answers."""

    @property
    def step(self) -> str:
        """A player is sent this, and `once` names the form, which would say who was hit."""
        return sha256(f"{self.once}.{self.moves}".encode()).hexdigest()[:24]


class Waiting(Struct, frozen=True):
    """How a roll stands. With no question, the campaign has changed so that none is left, or so that it is refused."""

    roll: Roll
    events: tuple[Event, ...] = ()
    question: Question | None = None
    refusal: str = ""


def stored_roll(store: Mapping[str, str]) -> Roll | None:
    return msgspec.json.decode(store[ROLL], type=Roll) if ROLL in store else None


def waiting(campaign: Campaign, store: Mapping[str, str]) -> Waiting | None:
    if (roll := stored_roll(store)) is None:
        return None
    try:
        outcome, roll = _replay(campaign, roll, onward=False)
    except ZerohpError as error:
        return Waiting(roll, refusal=str(error))
    return Waiting(roll, outcome.events, outcome.question)


def warnings_of(store: Mapping[str, str], number: int) -> list[str]:
    """What the screen was warned of when it made the journal entry of that number."""
    entry, warnings = msgspec.json.decode(store.get(WARNINGS, "[0, []]"), type=tuple[int, list[str]])
    return warnings if entry == number else []


def begin(campaign: Campaign, command: Command, once: str, revision: int) -> bool:
    """Carry a command out, or leave it waiting. True if it is done."""
    store = campaign.screen.items()
    other = stored_roll(store)
    if other and other.once == once:
        return False
    roll = Roll(command, once, rest=ROLL_FOR_ME in store)
    if other:
        outcome, _ = _replay(campaign, roll, onward=False)
        if not outcome.question and outcome.entry.ended == outcome.entry.began:
            _finish(campaign, roll, outcome, revision, {})
            return True
        # A warning holds no dice, and the natural answer to it is first aid, so it gives way.
        if not other.risky:
            raise ZerohpError("A roll is still waiting. Finish it or cancel it first.", field="roll")
    if risks(campaign, command):
        keep(campaign, structs.replace(roll, risky=True))
        return False
    return go_on(campaign, roll, revision)


def answer(campaign: Campaign, now: Waiting, typed: Answer, *, rest: bool = False) -> None:
    """Settle the question that is waiting. Nothing typed leaves it to chance, or takes its default."""
    roll = structs.replace(now.roll, rest=rest or now.roll.rest)
    if question := now.question:
        given = Answers(ask=lambda _: None if typed == "" else typed).answer(question)
        roll = structs.replace(roll, answers=(*roll.answers, (_asked(question), given)))
    go_on(campaign, roll)


def go_on(campaign: Campaign, roll: Roll, revision: int | None = None) -> bool:
    outcome, roll = _replay(campaign, structs.replace(roll, risky=False), onward=True)
    if outcome.question:
        keep(campaign, roll)
    else:
        _finish(campaign, roll, outcome, outcome.before.revision if revision is None else revision, {ROLL: None})
    return not outcome.question


def step_back(campaign: Campaign, roll: Roll) -> None:
    """Take back the last answer or, with none, the command."""
    keep(campaign, structs.replace(roll, answers=roll.answers[:-1], rest=False) if roll.answers else None)


def keep(campaign: Campaign, roll: Roll | None) -> None:
    moved = msgspec.json.encode(structs.replace(roll, moves=roll.moves + 1)).decode() if roll else None
    campaign.screen.update({ROLL: moved})


def shifts_a_total(question: Question) -> bool:
    """As Luck does. That is the player's to decide, so rolling the rest stops for it."""
    return question.kind == "choice" and bool(question.table)


def _asked(question: Question) -> str:
    return f"{question.who}: {question}"


def _replay(campaign: Campaign, roll: Roll, *, onward: bool) -> tuple[Outcome, Roll]:
    """Play the answers so far. `onward` goes on to roll whatever nobody is to be asked."""
    given = deque(roll.answers)

    def ask(question: Question) -> Answer | None:
        if given and given[0][0] == _asked(question):
            return given.popleft()[1]
        given.clear()
        if onward and ((roll.rest and not shifts_a_total(question)) or (roll.player and question.kind == "pick")):
            return None
        raise Unanswered(question)

    answers = Answers(ask=ask)
    outcome = campaign.preview(roll.command, answers)
    return outcome, structs.replace(roll, answers=tuple((_asked(each), said) for each, said in answers.given))


def _finish(campaign: Campaign, roll: Roll, played: Outcome, revision: int, changes: dict[str, str | None]) -> None:
    def along(outcome: Outcome) -> dict[str, str | None]:
        return changes | {WARNINGS: msgspec.json.encode((outcome.entry.number, outcome.warnings)).decode()}

    if campaign.run(roll.command, recorded(played.given), expect=revision, once=roll.once, screen=along).repeated:
        campaign.screen.update(changes)
