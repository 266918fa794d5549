"""Who is in the party."""

from typing import Any, BinaryIO

import click

from zerohp.cli import options
from zerohp.cli.campaign.running import open_campaign, rest_argument, run, run_command, who_argument
from zerohp.cli.campaign.words import name_first, sorted_out
from zerohp.errors import ZerohpError


@click.command()
@click.argument("name")
@rest_argument("[NAME=VALUE]...")
@options.answer_options
def add(name: str, rest: tuple[str, ...], **flags: Any) -> None:
    """Add a character. A name and HP are enough.

    \b
    Examples:
      zerohp add Bob hp=8 con=16 level=2
      zerohp add "Old Meg" hp=4
    """
    words, values = sorted_out(rest)
    if any(word.isdigit() for word in words.split()) and "hp" not in values:
        raise ZerohpError(f"Give each value its name, as in: zerohp add {name} hp=8", field="hp")
    run("add", f"{name} {words}", "", values, **flags)


@click.command()
@click.argument("file", type=click.File("rb"))
@options.answer_options
def enlist(file: BinaryIO, **flags: Any) -> None:
    """Add a whole party from a CSV.

    It needs the columns Name and HP. Any other value of a character may have a column. FILE may be -.

    \b
    Example:
      zerohp enlist party.csv
    """
    from zerohp.campaign import Command
    from zerohp.campaign.spreadsheet import LARGEST_FILE, as_text

    run_command(open_campaign(), Command("enlist", text=as_text(file.read(LARGEST_FILE + 1))), **flags)


@click.command()
@who_argument
@click.argument("new_name", nargs=-1, required=True, metavar="NEW_NAME")
@options.answer_options
def rename(who: str, new_name: tuple[str, ...], **flags: Any) -> None:
    """Change a character's name.

    \b
    Example:
      zerohp rename Bob "Bob One-Eye"
    """
    who, rest = name_first(who, new_name, needs=1)
    run("rename", who, " ".join(rest), **flags)


@click.command()
@who_argument
@rest_argument("")
@options.answer_options
def remove(who: str, rest: tuple[str, ...], **flags: Any) -> None:
    """Take a character out of the campaign.

    The dead and the retired need not be removed: they stay in the chronicle. Undo brings anyone back.

    \b
    Example:
      zerohp remove Bob
    """
    run("remove", " ".join((who, *rest)), **flags)
