"""Finding the campaign, and running one command on it."""

import sys
from collections.abc import Callable
from pathlib import Path
from random import getrandbits
from typing import TYPE_CHECKING, Any

import click

from zerohp.cli import options
from zerohp.cli.campaign.telling import Teller, say_aftermath
from zerohp.cli.terminal import say, say_json, say_warnings
from zerohp.engine import Answer, Answers, Question
from zerohp.engine.clock import needs_aid
from zerohp.errors import ZerohpError
from zerohp.formula import in_words

if TYPE_CHECKING:
    from zerohp.campaign import Campaign, Command, Outcome


def open_campaign(ctx: click.Context | None = None) -> "Campaign":
    """The campaign named by --campaign or ZEROHP_CAMPAIGN, else the one used last."""
    from zerohp.campaign import Campaign, last_used, remember

    path = named_file(ctx) or last_used()
    if path is None:
        raise ZerohpError("There is no campaign yet. Start one with: zerohp new RULESET")
    campaign = Campaign.open(path)
    remember(path)
    return campaign


def named_file(ctx: click.Context | None = None) -> Path | None:
    path: Path | None = (ctx or click.get_current_context()).find_root().obj
    return path


def complete_name(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from zerohp.campaign import Campaign, last_used

    try:
        party = Campaign.open(ctx.find_root().params.get("campaign") or last_used() or "").party()
    except ZerohpError:
        return []
    return [name for name in party.sheets if name.casefold().startswith(typed.casefold())]


who_argument = click.argument("who", metavar="NAME", shell_complete=complete_name)
yes_option = click.option("--yes", "-y", is_flag=True, help="Go ahead without asking, even if someone would die.")


def rest_argument(metavar: str) -> Callable[[options.F], options.F]:
    return click.argument("rest", nargs=-1, metavar=metavar)


def run(verb: str, who: str = "", words: str = "", values: dict[str, str] | None = None, **flags: Any) -> None:
    from zerohp.campaign import Command

    run_command(open_campaign(), Command(verb, who, words, values or {}), **flags)


def run_command(
    campaign: "Campaign",
    command: "Command",
    *,
    dice: str,
    row: int | None,
    seed: int | None,
    ask: bool,
    as_json: bool,
    yes: bool = True,
) -> None:
    expect = None
    if not (yes or as_json) and in_a_terminal():
        # The same seed again makes the real thing fall as the preview did.
        seed = getrandbits(63) if seed is None else seed
        preview = campaign.preview(command, Answers(dice, seed, None, row))
        if not _may_go_ahead(preview, certain=not ask):
            say("Nothing was changed.")
            return
        expect = preview.before.revision
    teller = Teller(campaign.party().round if ask else 0, command.verb)

    def asking(question: Question) -> Answer | None:
        teller.catch_up()
        return options.prompt(question)

    answers = Answers(dice, seed, asking if ask and not as_json else None, row)
    outcome = campaign.run(command, answers, expect=expect, log=teller.log)
    say_warnings(outcome.warnings)
    if as_json:
        say_json(outcome.to_json())
        return
    teller.round = outcome.party.round
    teller.catch_up()
    say_aftermath(campaign.name, outcome)


def in_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _may_go_ahead(preview: "Outcome", *, certain: bool) -> bool:
    entry, party = preview.entry, preview.before
    deaths = preview.deaths if entry.ended > entry.began else []
    if entry.command.verb == "tend" and needs_aid(party.scene(entry.command.who)):
        # Whether first aid works is for the dice to say, not for a warning to give away.
        deaths = [death for death in deaths if death.who != entry.command.who]
    for death in deaths:
        when = f"after {in_words(death.at, party.round)}" if death.at else "at once"
        say(f"{death.who} {'would' if certain else 'could'} die {when}{death.text.removeprefix('Dead')}", "bad")
    return not deaths or click.confirm("Go ahead?", default=False)
