"""`zerohp show`: the party, or one sheet."""

from typing import TYPE_CHECKING, Any

import click

from zerohp.cli import options
from zerohp.cli.campaign.running import complete_name, open_campaign
from zerohp.cli.campaign.telling import plight, rules_name
from zerohp.cli.terminal import say, say_json, say_table
from zerohp.engine import Character, Condition
from zerohp.engine.clock import FIRST_AID
from zerohp.formula import Value, as_text, in_words
from zerohp.rules import ValueRule

if TYPE_CHECKING:
    from zerohp.campaign import Party
    from zerohp.odds import Figure

_SAID_ELSEWHERE = ("hp", "max_hp", "level", "dead", "retired", "cause_of_death")


@click.command()
@click.argument("who", metavar="[NAME]", nargs=-1, shell_complete=complete_name)
@click.option("--by", default="", metavar="NAME", shell_complete=complete_name, help="Who would tend the dying.")
@options.json_option
def show(who: tuple[str, ...], by: str, as_json: bool) -> None:
    """Show the party, the dying first, or one character's sheet.

    The chance to live supposes first aid every round from now, by a helper with no modifier unless --by names one.

    \b
    Examples:
      zerohp show
      zerohp show Bob --by Alice
    """
    campaign = open_campaign()
    party = campaign.party()
    standing: dict[str, Value] = {**party.options, **(party.help_from(by) if by else {})}
    name = party.member(" ".join(who)).name if who else ""
    characters = {name: party[name]} if name else party.by_urgency()
    chances = {each: _chance(party, each, standing) for each in characters if _needs_aid(characters[each])}
    if as_json:
        sheets = [_as_json(party, each, chances.get(each)) for each in characters]
        rules = {"ruleset": party.rules.key, "crits": party.rules.crits or None, "options": party.options}
        whole = {"campaign": campaign.name, **rules, "clock": party.clock, "date": party.date, "characters": sheets}
        say_json(sheets[0] if name else whole)
        return
    say(f"{campaign.name}: {rules_name(party)}, {party.date}", "faint")
    for each, chance in chances.items():
        if characters[each].dies_in:
            say(f"{each} {plight(characters[each], party)}", "bad")
        elif chance.value < 1:
            say(f"{each} needs first aid: {', '.join(ill.name for ill in _treatable(characters[each]))}.", "bad")
        else:
            continue
        helper = f" by {party.member(by).name}" if by else ""
        say(f"Lives if tended{helper}: {chance} ({chance.one_in}).", "warning", 2)
    if name:
        _say_sheet(party, name, characters[name])
    elif characters:
        say_table(("Name", "HP", "State", "Conditions"), [_row(party, *pair) for pair in characters.items()])
    else:
        say("Nobody is here yet. Add someone: zerohp add Bob hp=8")


def _treatable(character: Character) -> list[Condition]:
    return [each for each in character.effects if each.harms and FIRST_AID in each.helped_by]


def _needs_aid(character: Character) -> bool:
    return not character.dead and bool(character.dies_in or _treatable(character))


def _chance(party: "Party", name: str, standing: dict[str, Value]) -> "Figure":
    from zerohp.odds import chance_to_live

    return chance_to_live(party.rules, party.sheets[name], standing)


def _as_json(party: "Party", name: str, chance: "Figure | None") -> dict[str, Any]:
    return {**party.sheet_json(name), "chance_to_live": chance.to_json() if chance else None}


def _row(party: "Party", name: str, character: Character) -> tuple[str, ...]:
    conditions = [_briefly(party, each) for each in character.effects]
    said = str(character["cause_of_death"]) if character.dead else ", ".join(conditions)
    return name, f"{character.hp}/{character.max_hp}", _state(character), said


def _briefly(party: "Party", condition: Condition) -> str:
    return condition.name + (f" [{in_words(condition.left, party.round)}]" if condition.left else "")


def _state(character: Character) -> str:
    states = {
        "dead": character.dead,
        "dying": character.dies_in,
        "retired": character.retired,
        "cannot act": "act" in character.cannot,
        "up and about": character.bed_rest and character["up_and_about"],
        "in bed": character.bed_rest,
    }
    return next((state for state, holds in states.items() if holds), "up")


def _say_sheet(party: "Party", name: str, character: Character) -> None:
    rules = party.rules
    cause = f": {character['cause_of_death']}" if character.dead and character["cause_of_death"] else ""
    state = f"{_state(character)}{cause}"
    say(f"{name}, level {character['level']}, HP {character.hp}/{character.max_hp}, {state}", "title")
    scores = (f"{rules.values[s].label} {character[s]} ({int(character[f'{s}_mod']):+})" for s in rules.scores)
    say("  ".join(scores), indent=2)
    others = [rule for rule in rules.values.values() if rule.of == "character" and rule.name not in _SAID_ELSEWHERE]
    say("  ".join(_value(rule, character) for rule in others if character.values.get(rule.name)), "faint", 2)
    for tie in party.ties(name):
        say(tie.text, indent=2)
    totals = [f"{what} {size:+}" for what, size in character.modifiers.items() if size and what != "move"]
    totals += [f"move {character['move']}%"] * (character["move"] != 100)
    totals += [f"disadvantage on {', '.join(character.disadvantage)}"] * bool(character.disadvantage)
    totals += [f"cannot {', '.join(character.cannot)}"] * bool(character.cannot)
    if totals:
        say(f"In all: {'; '.join(totals)}", "warning", 2)
    for title, lasting in (("At death" if character.dead else "For now", False), ("For good", True)):
        conditions = [each for each in character.effects if (each.ends == "for good") == lasting]
        if conditions:
            say(title, "title")
        for condition in conditions:
            _say_condition(condition)
    if character.lost_parts:
        gone = (part + (f" ×{count}" if count > 1 else "") for part, count in character.lost_parts.items())
        say(f"Missing: {', '.join(gone)}")


def _value(rule: ValueRule, character: Character) -> str:
    """By the name that `set` takes, and its label too where that says more."""
    label = f" ({rule.label})" if len(rule.label) > len(rule.name) + 1 else ""
    return f"{rule.name}={as_text(character[rule.name])}{label}"


def _say_condition(condition: Condition) -> None:
    cause = f", from {condition.cause}" if condition.cause.casefold() not in ("", condition.name.casefold()) else ""
    said = "; ".join(filter(None, (condition.ends, *condition.mechanics, condition.help)))
    say(f"#{condition.number} {condition.name}{cause}: {said}", "bad" if condition.lethal else "plain", 2)
    if condition.text:
        say(condition.text, "faint", 5)
