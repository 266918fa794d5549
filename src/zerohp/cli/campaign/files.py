"""Campaigns as files: starting, choosing, copying."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from zerohp.cli import options
from zerohp.cli.campaign.running import named_file, open_campaign
from zerohp.cli.terminal import say, say_json, say_table, tame
from zerohp.engine import read_pairs
from zerohp.errors import ZerohpError

if TYPE_CHECKING:
    from zerohp.campaign import Campaign

output_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write here, not to standard output."
)
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
name_option = click.option("--name", metavar="NAME", help="What to call it in the campaigns folder.")


def write_out(text: str, output: Path | None, force: bool) -> None:
    if output is None:
        click.echo(tame(text), nl=False)
        return
    try:
        if force and output.is_file():
            with output.open("rb") as old:
                if old.read(15) == b"SQLite format 3":
                    raise ZerohpError(f"{output} is a campaign or another database, and was left alone.")
        with output.open("w" if force else "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise ZerohpError(f"{output} exists already. Choose another name, or add --force.") from None
    except OSError as error:
        raise ZerohpError(f"{output} cannot be written: {error.strerror}.") from None
    say(f"Wrote {output}.")


def _place(name: str | None, fallback: str) -> Path:
    from zerohp.campaign import new_path

    if path := named_file():
        if name:
            raise ZerohpError(f"The file {path} is named already, by --campaign or ZEROHP_CAMPAIGN. Drop --name.")
        return path
    if name is not None:
        return new_path(name)
    plain = "".join(each for each in fallback if each.isalnum() or each in " -").strip(" -")[:60]
    return new_path(plain or "campaign", numbered=True)


def _summary(campaign: "Campaign") -> dict[str, Any]:
    party = campaign.party()
    facts = {"ruleset": party.rules.key, "characters": list(party.sheets), "clock": party.clock, "date": party.date}
    return {"campaign": campaign.name, "file": str(campaign.path), **facts}


def _settle_on(campaign: "Campaign", said: str, as_json: bool) -> None:
    from zerohp.campaign import remember

    remember(campaign.path)
    if as_json:
        say_json(_summary(campaign))
    else:
        say(f"{said} {campaign.name}, under {campaign.party().rules.name}.")
        say(f"Its file is {campaign.path}", "faint")


@click.command()
@options.ruleset_argument
@options.values_argument
@options.crits_option
@name_option
@options.answer_options
def new(ruleset: str, values: tuple[str, ...], crits: str | None, name: str | None, as_json: bool, **_: Any) -> None:
    """Start a campaign, and make it the one in use.

    It goes in the campaigns folder, unless --campaign FILE comes before the command. NAME=VALUE sets an option.

    \b
    Examples:
      zerohp new horrible-wounds --name barrowmaze
      zerohp --campaign game.zerohp new goddess-blade --crits critical-hits hp_a_day=1
    """
    from zerohp.campaign import Campaign

    campaign = Campaign.create(_place(name, Path(ruleset).stem), ruleset, crits=crits, options=read_pairs(values))
    _settle_on(campaign, "Started", as_json)
    if not as_json:
        say("Now add someone: zerohp add Bob hp=8")


@click.command()
@options.json_option
def campaigns(as_json: bool) -> None:
    """List your campaigns, the one in use first.

    \b
    Example:
      zerohp campaigns
    """
    from zerohp.campaign import Campaign, known_campaigns, last_used

    listed = []
    in_use = named_file() or last_used()
    for path in known_campaigns():
        try:
            facts = _summary(Campaign.open(path))
        except ZerohpError as error:
            facts = {"campaign": path.stem, "file": str(path), "error": str(error)}
        listed.append({**facts, "in_use": bool(in_use and in_use.resolve() == path)})
    if as_json:
        say_json({"campaigns": listed})
    elif listed:
        say_table(("", "Name", "Ruleset", "Party", "Clock", "File"), [_row(facts) for facts in listed])
    else:
        say("There are no campaigns yet. Start one with: zerohp new RULESET")


def _row(facts: dict[str, Any]) -> tuple[str, ...]:
    middle = ("cannot be opened", "", "")
    if "error" not in facts:
        middle = facts["ruleset"], str(len(facts["characters"])), facts["date"]
    return "*" * facts["in_use"], facts["campaign"], *middle, facts["file"]


@click.command()
@click.argument("name")
@options.json_option
def use(name: str, as_json: bool) -> None:
    """Switch to a campaign, by its name or its file.

    \b
    Example:
      zerohp use barrowmaze
    """
    from zerohp.campaign import Campaign, find_campaign

    campaign = Campaign.open(name if os.path.isfile(name) else find_campaign(name))  # noqa: PTH113
    _settle_on(campaign, "Now using", as_json)
    if not as_json and (other := os.environ.get("ZEROHP_CAMPAIGN")) and Path(other).absolute() != campaign.path:
        say(f"ZEROHP_CAMPAIGN names {other}, and wins until it is unset.", "warning")


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@options.json_option
def backup(file: Path | None, as_json: bool) -> None:
    """Copy the campaign to a new file, safely even while in use.

    With a folder, or with no FILE, the copy is named for the date. A backup is itself a campaign: open it with `use`.

    \b
    Example:
      zerohp backup before-the-dragon.zerohp
    """
    campaign = open_campaign()
    if file is None:
        file = campaign.path.parent / "backups"
        with suppress(OSError):  # Writing the copy will say what is wrong.
            file.mkdir(exist_ok=True)
    if os.path.isdir(file):  # noqa: PTH112
        file /= f"{campaign.name}-{datetime.now():%Y-%m-%d-%H%M%S}.zerohp"
    campaign.backup(file)
    if as_json:
        say_json({"file": str(file.absolute())})
    else:
        say(f"Backed up to {file}")


@click.command()
@output_option
@force_option
@click.option("--json", "as_json", is_flag=True, hidden=True)
def dump(output: Path | None, force: bool, as_json: bool) -> None:
    """Export the whole campaign, journal and rules included, as JSON.

    \b
    Example:
      zerohp dump -o barrowmaze.json
    """
    text = open_campaign().dump()
    if output:
        write_out(text, output, force)
    else:
        # Escaped rather than tamed, so that a dump through a pipe loses nothing.
        click.echo(text.translate({ord(c): f"\\u{ord(c):04x}" for c in set(text) if tame(c) != c}), nl=False)


@click.command()
@click.argument("file", type=click.File("rb"))
@name_option
@options.json_option
def restore(file: BinaryIO, name: str | None, as_json: bool) -> None:
    """Make a new campaign from a dump.

    \b
    Example:
      zerohp restore barrowmaze.json --name barrowmaze-again
    """
    from zerohp.campaign import Campaign

    data = file.read()
    if data.startswith(b"SQLite format 3"):
        raise ZerohpError("That is a backup, not a dump. It opens as it is: zerohp use FILE")
    path = _place(name, Path(getattr(file, "name", "")).stem)
    _settle_on(Campaign.restore(path, data), "Restored", as_json)
