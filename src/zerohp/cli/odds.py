"""`zerohp odds`, `compare` and `career`. The odds are imported late, so that other commands do not wait for them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from zerohp.cli import options
from zerohp.cli.terminal import say, say_warnings
from zerohp.cli.writing import force_option
from zerohp.engine import read_pairs
from zerohp.errors import ZerohpError
from zerohp.rules import built_in, load

if TYPE_CHECKING:
    from zerohp.odds import Comparison

_CURVES = ("dead_tended", "dead_at_once", "dead_untended", "maimed")

of_option = click.option(
    "--of",
    multiple=True,
    metavar="FORMULA",
    help="A formula over the sheet, such as dead or 'dex < 8'. May be repeated.",
)


def _odds_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        force_option,
        click.option(
            "-o", "--output", type=click.Path(path_type=Path), help="Write a .json, .csv, .svg or .html file."
        ),
        click.option("--html", is_flag=True, help="Print a page with a chart and a table."),
        click.option("--svg", is_flag=True, help="Print a chart."),
        click.option("--csv", is_flag=True, help="Print CSV."),
        options.json_option,
        click.option("--seed", type=int, default=0, metavar="N", help="The seed for sampling. Default: 0."),
        click.option(
            "--sample", type=int, metavar="N", help="Estimate from N samples, even if exact odds are in reach."
        ),
        options.dice_option,
        options.crits_option,
        options.then_option,
    ):
        command = option(command)
    return command


class _Asked:
    """The options that the three commands share."""

    def __init__(self, given: dict[str, Any]) -> None:
        from zerohp.cli.odds_report import chosen_format

        self.then, self.crits, self.output = given["then"], given["crits"], given["output"]
        self.how = {name: given[name] for name in ("dice", "sample", "seed")}
        flags = {"json": given["as_json"], **{name: given[name] for name in ("csv", "svg", "html")}}
        self.format = chosen_format(flags, self.output, given["force"])

    def show(self, comparison: "Comparison", curves: Sequence[str]) -> None:
        from zerohp.cli.odds_report import deliver, say_comparison

        say_warnings(comparison.warnings)
        if self.format:
            deliver(comparison.to_json(), comparison, curves if comparison.over else (), self.format, self.output)
        else:
            say_comparison(comparison, curves or list(comparison.columns))

    def compare(self, rulesets: Sequence[str], values: dict[str, str], of: Sequence[str]) -> None:
        from zerohp.cli.odds_report import progress_bar
        from zerohp.odds import compare

        loaded = [load(ruleset, self.crits) for ruleset in rulesets]
        with progress_bar() as progress:
            comparison = compare(loaded, values, then=self.then, of=of, progress=progress, **self.how)
        self.show(comparison, () if of else _CURVES)


@click.command()
@click.argument("ruleset", required=False, shell_complete=options.complete_ruleset)
@options.values_argument
@of_option
@click.option("--character", metavar="NAME", help="Start from someone in the campaign, as they are now, with no blow.")
@_odds_options
@click.pass_context
def odds(
    ctx: click.Context,
    /,
    ruleset: str | None,
    values: tuple[str, ...],
    of: tuple[str, ...],
    character: str,
    **given: Any,
) -> None:
    """Exact odds of a blow, and of what follows.

    With no --of, it gives each row's chance and the chances of dying and of being maimed. One value may be a range to
    sweep (damage=1..20), and any may be a list to compare (table=long,short).

    \b
    Examples:
      zerohp odds horrible-wounds type=sharp hp=1 damage=5 con=16
      zerohp odds death-and-dismemberment hp=3 damage=7 --then "tend 1 hour" --of dead
      zerohp odds goddess-blade hp=4 damage=4..20 -o sweep.svg
      zerohp odds --character Bob --then "hit 6" --of dead
    """
    from zerohp.cli.odds_report import deliver, progress_bar, say_odds, say_summary
    from zerohp.odds import Odds, first_blow, laid_out, summarise, varies, weigh

    asked = _Asked(given)
    if character:
        from zerohp.cli.campaign import open_campaign

        if (ruleset and "=" not in ruleset) or asked.crits:
            raise ZerohpError("--character plays by the campaign's rules, so leave the ruleset out.")
        party = open_campaign(ctx).party()
        character = party.member(character).name
        blow = party.blow(character, asked.then, read_pairs([*filter(None, [ruleset]), *values]))
    elif not ruleset:
        raise ZerohpError(f"Name a ruleset, or a --character. The built-in ones are: {', '.join(built_in())}.")
    elif varies(pairs := read_pairs(values)):
        asked.compare([ruleset], pairs, of)
        return
    else:
        blow = first_blow(load(ruleset, asked.crits), pairs, asked.then)
    with progress_bar() as progress:
        answer = (
            weigh(blow, of, progress=progress, **asked.how) if of else summarise(blow, progress=progress, **asked.how)
        )
    say_warnings(answer.warnings)
    if asked.format:
        deliver(answer.to_json(), laid_out(answer, blow), (), asked.format, asked.output)
        return
    say(f"{character or blow.rules.name}: {'; '.join(map(str, blow.orders)) or 'as things stand'}", "title")
    if isinstance(answer, Odds):
        say_odds(answer)
    else:
        say_summary(answer)


@click.command()
@click.argument("words", nargs=-1, metavar="[RULESET]... [NAME=VALUE]...", shell_complete=options.complete_ruleset)
@of_option
@_odds_options
def compare(words: tuple[str, ...], of: tuple[str, ...], **given: Any) -> None:
    """Set rulesets, or options, side by side for one character and blow.

    With no RULESET it takes the built-in ones that act at 0 HP. Each value goes to the rulesets that know it.

    \b
    Examples:
      zerohp compare horrible-wounds goddess-blade hp=4 damage=9 type=blunt
      zerohp compare cripples-and-crutches table=long,short
      zerohp compare hp=5 damage=5..20 -o deadliness.html
    """
    asked = _Asked(given)
    pairs = [word for word in words if "=" in word and not Path(word[:255]).suffix.lower().endswith(("yaml", "yml"))]
    rulesets = [word for word in words if word not in pairs]
    asked.compare(rulesets or [name for name in built_in() if "down" in load(name).when], read_pairs(pairs), of)


@click.command()
@options.ruleset_argument
@options.values_argument
@click.option("--times", type=int, default=5, metavar="N", help="How often the character goes down. Default: 5.")
@_odds_options
def career(ruleset: str, values: tuple[str, ...], times: int, **given: Any) -> None:
    """What becomes of characters who go down again and again.

    They take the same blow each time, and are tended and rested between. It gives the share who are dead, retired,
    maimed or whole after each time, and the share living with each kind of loss.

    \b
    Example:
      zerohp career death-and-dismemberment hp=6 damage=9 helper_mod=1 --times 4
    """
    from zerohp import odds
    from zerohp.cli.odds_report import progress_bar, say_career

    asked = _Asked(given)
    blow = odds.first_blow(load(ruleset, asked.crits), read_pairs(values), asked.then)
    with progress_bar() as progress:
        comparison = odds.career(blow, times, progress=progress, **asked.how)
    if asked.format:
        asked.show(comparison, odds.FATES)
    else:
        say_warnings(comparison.warnings)
        say_career(comparison)
        say(f"Between falls: {'; '.join(blow.rules.aftercare)}.", "faint")


COMMANDS: list[click.Command] = [odds, compare, career]
