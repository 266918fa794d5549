"""One call for each question about a blow. The odds are imported when first asked for, as a roll needs none of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from zerohp.engine import Answer, Answers, Blow, Question, Result, land
from zerohp.errors import ZerohpError
from zerohp.rules import Finding, Ruleset, gather, load

if TYPE_CHECKING:
    from zerohp.odds import Cohort, Comparison, Driver, Odds, Summary
    from zerohp.odds.tuning import Tuning

Named = str | PathLike[str]
Rules = Named | Ruleset
Values = Mapping[str, int | str]
Dice = Iterable[Answer] | str


def _rules(ruleset: Rules, crits: Named | None) -> Ruleset:
    if not isinstance(ruleset, Ruleset):
        return load(ruleset, crits)
    if crits:
        raise ZerohpError("These rules are loaded already. Give crits to load(): load(ruleset, crits).", field="crits")
    return ruleset


def _rules_to_weigh(ruleset: Rules, crits: Named | None) -> Ruleset:
    from zerohp.app.doubts import with_deaths_unread

    return with_deaths_unread(_rules(ruleset, crits))


def check(ruleset: Named, crits: Named | None = None) -> list[Finding]:
    """Every mistake in a ruleset. Raises only if the file cannot be read as one at all."""
    from zerohp.exchange.unwritten import check_with_words

    return check_with_words(gather(ruleset, crits))


def _subject(
    rules: Rules | Blow, crits: Named | None, values: Values | None, named: Values, then: Iterable[str]
) -> "Blow | Cohort":
    from zerohp.app.doubts import doubted
    from zerohp.odds import new_characters

    if not isinstance(rules, Blow):
        return new_characters(_rules_to_weigh(rules, crits), {**(values or {}), **named}, then)
    if crits or values or named or then:
        raise ZerohpError("Give the steps and values to Campaign.blow(), which knows the character.")
    return doubted(rules)


def roll(
    ruleset: Rules,
    values: Values | None = None,
    /,
    *,
    then: Iterable[str] = (),
    dice: Dice = (),
    seed: int | None = None,
    crits: Named | None = None,
    ask: Callable[[Question], Answer | None] | None = None,
    **named: int | str,
) -> Result:
    """Make a character, land one blow, then take each step in `then`.

    Values go in as keywords, or in `values` if they come from a user and might be called `seed` or `dice`.
    `dice` are the first rolls. `ask` is offered every other question, and returns None to leave it to chance.
    Raises `ZerohpError` for input that is refused.
    """
    return land(_rules(ruleset, crits), {**(values or {}), **named}, then, Answers(dice, seed, ask))


def weigh(
    ruleset: Rules | Blow,
    values: Values | None = None,
    /,
    *,
    of: str | Sequence[str],
    given: str = "",
    then: Iterable[str] = (),
    dice: Dice = (),
    sample: int | None = None,
    seed: int = 0,
    crits: Named | None = None,
    **named: int | str,
) -> "Odds":
    """The odds of each formula in `of`, after a blow and the steps in `then`. Exact unless too large, or sampled.

    Any value may be dice. With `given`, only those for whom that formula holds at the end are counted.
    In place of a ruleset it takes `Campaign.blow(name)`, to start from a character as they are now.
    """
    from zerohp import odds

    return odds.weigh(
        _subject(ruleset, crits, values, named, then), of, given=given, dice=dice, sample=sample, seed=seed
    )


def summarise(
    ruleset: Rules | Blow,
    values: Values | None = None,
    /,
    *,
    given: str = "",
    then: Iterable[str] = (),
    dice: Dice = (),
    sample: int | None = None,
    seed: int = 0,
    crits: Named | None = None,
    **named: int | str,
) -> "Summary":
    """Each row's chance, and the chances of dying and of being maimed. It takes what `weigh` does."""
    from zerohp import odds

    return odds.summarise(
        _subject(ruleset, crits, values, named, then), given=given, dice=dice, sample=sample, seed=seed
    )


def drivers(
    ruleset: Rules | Blow,
    values: Values | None = None,
    /,
    *,
    of: str = "dead_tended",
    given: str = "",
    then: Iterable[str] = (),
    crits: Named | None = None,
    **named: int | str,
) -> "tuple[Driver, ...]":
    """Each row's share of one of `summarise`'s figures, or of a formula: table by table, the greatest first."""
    from zerohp import odds

    return odds.drivers(_subject(ruleset, crits, values, named, then), of, given=given)


def tune(
    ruleset: Named,
    values: Values | None = None,
    /,
    *,
    targets: Mapping[str, object],
    table: str = "",
    by: str = "",
    then: Iterable[str] = (),
    crits: Named | None = None,
    **named: int | str,
) -> "Tuning":
    """The least change to one table that comes nearest to `targets`, such as `{"dead_tended": "10%"}`.

    `by` may keep it to "ranges" or to a "modifier". No file is written: the new ruleset is the result's `text`.
    """
    from zerohp.app.doubts import with_deaths_unread
    from zerohp.odds import tuning

    sources, stated = gather(ruleset, crits), {**(values or {}), **named}
    return tuning.tune(sources, stated, targets, table=table, by=by, then=then, marked=with_deaths_unread)


def compare(
    rulesets: Rules | Sequence[Rules],
    values: Mapping[str, Any] | None = None,
    /,
    *,
    of: str | Sequence[str] = (),
    given: str = "",
    then: Iterable[str] = (),
    dice: Dice = (),
    sample: int | None = None,
    seed: int = 0,
    crits: Named | None = None,
    **named: int | str | range | Sequence[int | str],
) -> "Comparison":
    """Figures side by side. One value may be a `range` to sweep, and any may be a list of things to try."""
    from zerohp import odds

    listed = [rulesets] if isinstance(rulesets, str | PathLike | Ruleset) else rulesets
    loaded, stated = [_rules_to_weigh(each, crits) for each in listed], {**(values or {}), **named}
    return odds.compare(loaded, stated, then=then, of=of, given=given, dice=dice, sample=sample, seed=seed)


def career(
    ruleset: Rules,
    values: Values | None = None,
    /,
    *,
    times: int = 5,
    then: Iterable[str] = (),
    sample: int | None = None,
    seed: int = 0,
    crits: Named | None = None,
    **named: int | str,
) -> "Comparison":
    """Who is dead, retired, maimed or whole after each of `times` falls, tended and rested between."""
    from zerohp import odds

    return odds.career(_subject(ruleset, crits, values, named, then), times, sample=sample, seed=seed)
