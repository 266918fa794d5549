"""Reading a command's words as a hurried referee types them, with no quotes."""

from itertools import takewhile

from zerohp.cli.campaign.running import open_campaign
from zerohp.engine import read_pairs
from zerohp.rules.model import slug

Words = tuple[str, ...]

_LONGEST_NAME = 40
"""In words."""


def sorted_out(rest: Words) -> tuple[str, dict[str, str]]:
    """The plain words, and the NAME=VALUE pairs. Where plain words lead, a value runs on: `stunned for=3 rounds`."""
    words: list[str] = []
    pairs: list[str] = []
    for word in rest:
        if "=" in word:
            pairs.append(word)
        elif pairs and "=" not in rest[0] and word[:1].isalpha():
            pairs[-1] += f" {word}"
        else:
            words.append(word)
    return " ".join(words), read_pairs(pairs)


def name_first(first: str, rest: Words, needs: int = 0) -> tuple[str, Words]:
    """The character, or several with commas, and the words after.

    The longest name that leaves the `needs` words of the command is meant: `hit Goblin 2 5`, but `hit Goblin 2`.
    Failing that the shortest is, which suits commands whose words may begin with a number: `lose Goblin 2 dex`.
    """
    party, plain = open_campaign().party(), _plain(rest)
    names = {taken: " ".join((first, *plain[:taken])) for taken in range(min(len(plain), _LONGEST_NAME) + 1)}
    known = [taken for taken, name in names.items() if name in party or all(each in party for each in name.split(","))]
    taken = max((each for each in known if each <= len(plain) - needs), default=min(known, default=0))
    return names[taken], rest[taken:]


def action_first(first: str, rest: Words) -> tuple[str, Words]:
    """The action and the words after, be it typed `first-aid Bob`, `first aid Bob` or `Bob first-aid`."""
    actions, words = open_campaign().party().rules.actions, _plain((first, *rest))[:_LONGEST_NAME]
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if (key := slug(" ".join(words[start:end]))) in actions:
                return key, (*words[:start], *rest[end - 1 :])
    return first, rest


def _plain(words: Words) -> Words:
    return tuple(takewhile(lambda word: "=" not in word, words))
