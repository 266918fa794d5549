"""Blows, healing, actions and time."""

from typing import Any

import click

from zerohp.cli import options
from zerohp.cli.campaign.running import open_campaign, rest_argument, run, who_argument, yes_option
from zerohp.cli.campaign.words import action_first, name_first, sorted_out
from zerohp.cli.terminal import say_json, say_table
from zerohp.errors import ZerohpError


@click.command()
@who_argument
@rest_argument("DAMAGE [NAME=VALUE]...")
@click.option("--crit", is_flag=True, help="The blow is a critical hit.")
@options.answer_options
def hit(who: str, rest: tuple[str, ...], crit: bool, **flags: Any) -> None:
    """Land a blow on a character.

    DAMAGE is a number or dice. Several names, with commas between, each take the blow.

    \b
    Examples:
      zerohp hit Bob 9 type=sharp --dice 5
      zerohp hit Bob,Alice 3d6 type=fire --ask
    """
    who, rest = name_first(who, rest, needs=1)
    words, values = sorted_out(rest)
    if len([word for word in rest if "=" not in word]) > 1 and rest[-1].isalpha():
        raise ZerohpError(f"Give each value its name, as in: zerohp hit {who} {rest[0]} type={rest[-1]}")
    if crit and "critical" not in open_campaign().party().rules.when:
        raise ZerohpError("This campaign has no critical hits. Add them with: zerohp adopt --crits RULESET")
    run("hit", who, words, values | ({"crit": "yes"} if crit else {}), **flags)


@click.command()
@who_argument
@rest_argument("AMOUNT")
@options.answer_options
def heal(who: str, rest: tuple[str, ...], **flags: Any) -> None:
    """Heal a character by magic.

    \b
    Example:
      zerohp heal Bob 1d8+1
    """
    who, rest = name_first(who, rest, needs=1)
    run("heal", who, *sorted_out(rest), **flags)


@click.command()
@click.argument("action", default="")
@rest_argument("[NAME] [NAME=VALUE]...")
@options.answer_options
@yes_option
def do(action: str, rest: tuple[str, ...], **flags: Any) -> None:
    """Take one of the ruleset's actions, or list them.

    A party's action needs no name. by=NAME brings in a helper's own modifier.

    \b
    Examples:
      zerohp do
      zerohp do first-aid Bob by=Alice
      zerohp do end-fight
    """
    if not action:
        _list_actions(flags["as_json"])
        return
    action, rest = action_first(action, rest)
    who, values = sorted_out(rest)
    run("do", who, action, values, **flags)


def _list_actions(as_json: bool) -> None:
    actions = open_campaign().party().rules.actions.values()
    if as_json:
        say_json([{"action": a.key, "party": a.party, "values": a.values, "text": a.text} for a in actions])
        return
    rows = [(a.key, "party" if a.party else "one", " ".join(a.values), a.text) for a in actions]
    say_table(("Action", "For", "Values", "What it does"), rows)


@click.command("next")
@rest_argument("")
@options.answer_options
def next_round(rest: tuple[str, ...], **flags: Any) -> None:
    """Go on to the next round.

    A clock begun in this round loses nothing, so 3 rounds means three whole rounds to help.

    \b
    Example:
      zerohp next
    """
    run("next", "", *sorted_out(rest), **flags)


@click.command()
@rest_argument("TIME")
@options.answer_options
@yes_option
def wait(rest: tuple[str, ...], **flags: Any) -> None:
    """Let time pass for everyone, with nobody helping.

    \b
    Examples:
      zerohp wait 3 weeks
      zerohp wait 1 hour 30 min
    """
    run("wait", "", *sorted_out(rest), **flags)


@click.command()
@who_argument
@rest_argument("TIME [by=NAME]")
@options.answer_options
@yes_option
def tend(who: str, rest: tuple[str, ...], **flags: Any) -> None:
    """Let time pass, with first aid for one character each round.

    \b
    Example:
      zerohp tend Bob 1 hour by=Alice
    """
    who, rest = name_first(who, rest, needs=len(rest))
    run("tend", who, *sorted_out(rest), **flags)
