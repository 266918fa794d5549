"""Everything that can be done to a campaign, as one storable value."""

import shlex
from collections.abc import Mapping

import msgspec
from msgspec import Struct

from zerohp.engine import read_pairs
from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.formula import as_text
from zerohp.rules import Sources

LONGEST_WORDS = 5_000

VERBS = {
    "add": "`who` joins, with `values`.",
    "enlist": "Everyone in the CSV `text` joins.",
    "rename": "`who` is now called `words`.",
    "remove": "`who` leaves the campaign.",
    "hit": "`who` takes `words` damage. `values` are the blow's, such as type and crit.",
    "heal": "`who` is magically healed by `words`.",
    "do": "The action `words`, for `who` or the whole party. `values` may hold `by`.",
    "next": "The next round.",
    "wait": "`words` of time pass.",
    "tend": "`words` of time pass while `who` is given first aid. `values` may hold `by`.",
    "set": "`values` are set on `who`. An empty value frees a fixed modifier, or clears a text.",
    "options": "`values` become the campaign's options.",
    "kill": "`who` dies of `words`.",
    "revive": "`who` lives again, with no death clock, at 1 HP or more. `values` are set too.",
    "apply": "`who` gains the condition `words`, the rules' or a new one. `values`: for, until, at, text, lethal.",
    "lose": "`who` loses `words`: `2 dex`, `left hand` or `2 fingers`. `values`: for, until.",
    "end": "The condition `words`, a name or a `Condition.number`, ends for `who`.",
    "note": "`words` go in the journal, about `who` if given.",
    "adopt": "The campaign takes up the rules in `sources`.",
    "undo": "The last command is taken back.",
    "redo": "The last command taken back is restored.",
}


class Command(Struct, frozen=True, omit_defaults=True):
    """One thing to do. `VERBS` says what each verb makes of the fields."""

    verb: str
    who: str = ""
    """A name in any letter case. For hit, heal, do and set, it may be several with commas between."""
    words: str = ""
    values: dict[str, str] = {}
    text: str = ""
    sources: Sources | None = None

    def __str__(self) -> str:
        """As it is typed after `zerohp`."""
        who = shlex.quote(self.who) if " " in self.who else self.who
        pairs = (f"{name}={shlex.quote(value) if ' ' in value else value}" for name, value in self.values.items())
        middle = (self.words, who) if self.verb == "do" else (who, self.words)
        return " ".join(filter(None, (self.verb, *middle, *pairs)))


def as_typed(values: Mapping[str, object]) -> dict[str, str]:
    return {name: as_text(value) for name, value in values.items()}


def tidied(command: Command) -> Command:
    """The command with its names in one spelling, or a refusal."""
    if command.verb not in VERBS:
        raise ZerohpError(f"There is no command {quoted(command.verb)}. {nearest(command.verb, VERBS)}")
    if max(len(command.words), len(command.who), *map(len, command.values.values())) > LONGEST_WORDS:
        raise ZerohpError(f"That is too long: the limit is {LONGEST_WORDS:,} characters.", field="words")
    try:
        msgspec.json.encode(command)
    except UnicodeError:
        raise ZerohpError("That holds bytes which are not text. Type it again.") from None
    values = read_pairs(f"{name}={value}" for name, value in command.values.items())
    return msgspec.structs.replace(command, who=command.who.strip(), words=command.words.strip(), values=values)
