"""Printing what happened, and how a character stands."""

from collections.abc import Iterable, Mapping

from zerohp.cli.terminal import say
from zerohp.engine import Character, Event
from zerohp.formula import Value, as_text
from zerohp.rules import Ruleset

_TONES = {
    "step": "title",
    "dice": "dice",
    "check": "dice",
    "reroll": "faint",
    "effect": "warning",
    "score": "warning",
    "part": "warning",
    "warning": "warning",
    "ended": "good",
    "good": "good",
    "bad": "bad",
    "died": "bad",
}


def tell(events: Iterable[Event], indent: int = 2) -> None:
    for event in events:
        margin = 0 if event.kind == "step" else indent + 2 * event.depth
        if event.roll:
            roll = event.roll
            say(f"{roll.table_name}{f' ({roll.dice})' if roll.dice else ''}: {roll.working}", "dice", margin)
            say(f"▸ {roll.name}", "title", margin)
            if roll.text:
                say(roll.text, "plain", margin + 2)
        else:
            say(event.text, _TONES.get(event.kind, "plain"), margin)


def say_assumed(assumed: Mapping[str, Value], whose: str = "") -> None:
    if assumed:
        pairs = " ".join(f"{name}={as_text(value)}" for name, value in assumed.items())
        say(f"Assumed{f' for {whose}' if whose else ''}: {pairs}", "faint")


def say_standing(character: Character, rules: Ruleset) -> None:
    """The scores on one line, then what must happen next."""
    scores = "  ".join(f"{rules.values[score].label} {character[score]}" for score in rules.scores)
    state = "Dead" if character.dead else "Retired" if character.retired else "Now"
    move = f"  Move {character['move']}%" if character["move"] != 100 else ""
    say(f"{state}: HP {character.hp}/{character.max_hp}  {scores}{move}", "bad" if character.dead else "title")
    for effect in () if character.dead else character.effects:
        said = "; ".join(filter(None, (effect.ends, *effect.mechanics, effect.help)))
        say(f"{effect.name}: {said}", "bad" if effect.lethal else "plain", 2)
