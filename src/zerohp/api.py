"""One blow in one call."""

from collections.abc import Callable, Iterable
from os import PathLike

from zerohp.engine import Answer, Answers, Question, Result, resolve, set_up
from zerohp.rules import Ruleset, load


def roll(
    ruleset: str | PathLike[str] | Ruleset,
    values: dict[str, int | str] | None = None,
    /,
    *,
    then: Iterable[str] = (),
    dice: Iterable[Answer] | str = (),
    seed: int | None = None,
    crits: str | PathLike[str] | None = None,
    ask: Callable[[Question], Answer | None] | None = None,
    **named: int | str,
) -> Result:
    """Make a character, land one blow, then take each step in `then`.

    Values go in as keywords, or in `values` if they come from a user and might be called `seed` or `dice`.
    `dice` are the first rolls. `ask` is offered every other question, and returns None to leave it to chance.
    Raises `ZerohpError` for input that is refused.
    """
    rules = ruleset if isinstance(ruleset, Ruleset) else load(ruleset, crits)
    return resolve(set_up(rules, {**(values or {}), **named}, then), Answers(dice, seed, ask))
