"""Options and prompts that several commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

from zerohp.cli.terminal import tame, warn
from zerohp.engine import Answer, Question
from zerohp.errors import ZerohpError
from zerohp.rules import built_in, load

F = TypeVar("F", bound=Callable[..., object])


def complete_ruleset(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list["click.shell_completion.CompletionItem"]:
    from click.shell_completion import CompletionItem

    names = [CompletionItem(name) for name in built_in() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def complete_value(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    try:
        rules = load(ctx.params["ruleset"], ctx.params.get("crits"))
    except ZerohpError:
        return []
    shown = [rule for rule in rules.values.values() if rule.of != "setting" and not rule.hidden]
    words = [f"{rule.name}={choice}" for rule in shown for choice in rule.choices or [""]]
    return [word for word in words if word.startswith(typed)]


ruleset_argument = click.argument("ruleset", shell_complete=complete_ruleset)
values_argument = click.argument("values", nargs=-1, metavar="[NAME=VALUE]...", shell_complete=complete_value)
crits_option = click.option(
    "--crits", metavar="RULESET", shell_complete=complete_ruleset, help="Critical-hit rules that feed the ruleset."
)
then_option = click.option(
    "--then", multiple=True, metavar="STEP", help="A step after the blow: hit, heal, wait, tend or do. May be repeated."
)
dice_option = click.option(
    "--dice", default="", metavar="N,N,...", help="The first rolls, in the order asked, without modifiers."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document, and never prompt.")


def answer_options(command: F) -> F:
    """`dice`, `row`, `seed`, `ask` and `as_json`, for a command that rolls."""
    for option in (
        json_option,
        click.option("--ask", is_flag=True, help="Prompt for each roll and choice. Enter rolls it."),
        click.option("--seed", type=int, metavar="N", help="Make the random dice repeatable."),
        click.option("--row", type=int, metavar="N", help="Take this total in place of the first table roll."),
        dice_option,
    ):
        command = option(command)
    return command


def prompt(question: Question) -> Answer | None:
    """Ask until the answer is possible. None, for Enter or the end of the input, leaves it to chance or the default."""
    otherwise = f"Enter: {question.default}" if question.kind == "choice" else "Enter rolls"
    who = f"{question.who}, " if question.who else ""
    while True:
        click.secho(tame(f"  ? {who}{question} [{otherwise}] "), nl=False, err=True, fg="cyan")
        try:
            typed = input().strip()
        except EOFError:
            warn("")
            return None
        try:
            return question.read(typed) if typed else None
        except ZerohpError as error:
            warn(f"    {error}")
