"""From tables, and the steps that a referee accepted, to the text of a ruleset file."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from zerohp.errors import ZerohpError
from zerohp.exchange.dice import is_digit_dice, is_modifier, terms_of
from zerohp.exchange.mending import Mended, Slot, mend, rolls_again
from zerohp.exchange.model import Reading, Row, Table, table_key, within
from zerohp.exchange.spans import label_of
from zerohp.exchange.suggestions import Step, phrases_of
from zerohp.formula import parse
from zerohp.formula.syntax import KEYWORDS
from zerohp.rules import from_sources, gather_text
from zerohp.rules.loader import LARGEST_FILE
from zerohp.rules.read_values import RESERVED
from zerohp.rules.shape import ENGINE_NAMES
from zerohp.rules.steps import bound_by

Steps = Mapping[tuple[int, int], Sequence[Step]]

_DICE_IN_TEXT = re.compile(
    r"(?<![\w./])((?:[1-9]\d?)?d(?:[1-9]\d{0,2}))(?: ?\+ ?\d{1,3}\b|-\d{1,3}\b| ?[x×*] ?\d{1,4}\b)?(?![\w/])", re.I
)
_CHOICE = "table"
_OF_THE_BLOW = (
    (r"overflow|(?:excess|negative)_(?:damage|hp|hit_points)|(?:damage|hp|hit_points)_below", "overflow"),
    (r"(?:hp|hit_points)_lost", "hp_lost"),
    (r"^(?:total_)?damage(?:_taken|_dealt)?$", "damage"),
)


class RulesetFile(NamedTuple):
    text: str
    notes: tuple[str, ...]
    """What was mended, and what must be given to play it."""


def write_ruleset(reading: Reading, steps: Steps | None = None, *, name: str = "") -> RulesetFile:
    """A ruleset that rolls these tables at 0 HP. `steps` gives rows their effects, by (table, row) position."""
    values = _Values()
    notes: list[str] = []
    mended = [mend(table) for table in reading.tables]
    endless = _endless(reading.tables, mended)
    tables = {}
    for at, (table, (dice, slots, mends)) in enumerate(zip(reading.tables, mended, strict=True)):
        if table.name in endless:
            mends.append("its links lead round for ever, so they are not rolled.")
        rows = {}
        for slot in slots:
            own = [(table.rows[row], (steps or {}).get((at, row), ())) for row in slot.rows]
            rows[label_of(slot.span)] = _row(own, endless) if own else _gap(dice)
        formula = values.formula(dice, mends) if dice else values.number(table.lookup or "", mends)
        tables[table_key(table.name)] = {"name": table.name, "dice": formula, "rows": rows}
        notes += [f"{table.name}: {note}" for note in mends]
    first = _choose(reading.tables, values, notes)
    document = {"format": "1", "name": name or reading.title, "values": values.declared}
    document |= {"when": {"down": [{"roll": first}]}, "tables": tables}
    text = "\n".join(as_yaml({key: section}) for key, section in document.items() if section)
    text = text.replace("\n\nname:", "\nname:", 1)
    within(len(text.encode()), LARGEST_FILE, "bytes in a ruleset file")
    return RulesetFile(text, tuple(notes))


class _Tidy(yaml.SafeDumper):
    """A ruleset's scalars are all text, so 7 and yes need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def as_yaml(data: object) -> str:
    return yaml.dump(_as_text(data), Dumper=_Tidy, sort_keys=False, allow_unicode=True, width=110)


def _as_text(data: object) -> object:
    if isinstance(data, Mapping):
        return {str(key): _as_text(value) for key, value in data.items()}
    return [_as_text(each) for each in data] if isinstance(data, list | tuple) else str(data)


class _Values:
    """The values that the tables' formulas need, beyond those that every ruleset has."""

    def __init__(self) -> None:
        basics = from_sources(gather_text("format: 1", "empty"))
        self.known = basics.values
        self.taken = {*self.known, *RESERVED, *ENGINE_NAMES, *KEYWORDS, _CHOICE, "and", "or", "not", "this"}
        self.taken.update(name for step in basics.all_steps for name in bound_by(step))
        self.declared: dict[str, dict[str, Any]] = {}

    def formula(self, dice: str, notes: list[str]) -> str:
        terms = []
        for sign, term in terms_of(dice):
            if is_modifier(term):
                term = self._modifier(term, notes)
            elif is_digit_dice(term) and term != "d66":
                places = reversed(range(len(term) - 1))
                term = "(" + " + ".join(f"1d{term[1]}" + (f" * {10**place}" if place else "") for place in places) + ")"
            elif term == "1d66":
                term = "(1d33 * 2 - 1d2 + 1)"  # A ruleset reads 1d66 as tens and units.
            terms.append(f"{sign} {term}")
        return parse(" ".join(terms).removeprefix("+ ")).text

    def _modifier(self, label: str, notes: list[str]) -> str:
        name = _value_name(label)
        for score in (rule for rule in self.known.values() if rule.of == "score"):
            if re.fullmatch(rf"(?:abilities_)?(?:{score.name}|{score.text.lower()})(?:_mod|_modifier|_bonus)?", name):
                notes.append(f"{label} is taken to be the {score.label} modifier.")
                return f"{score.name}_mod"
        return self.number(label, notes)

    def number(self, label: str, notes: list[str]) -> str:
        """The value that a table means by some words, declared now if the sheet and the blow have none."""
        name = _value_name(label)
        meant = _of_the_blow(name)
        if meant or (name in self.known and self.known[name].kind == "number"):
            notes.append(f"{label} is taken to be the value {meant or name}.")
            return meant or name
        name = f"{name}_value" if name in self.taken else name
        self.declared.setdefault(name, {"of": "blow", "default": 0, "label": label.lstrip("@")})
        notes.append(f"give {name}=N with a blow, or it counts as 0.")
        return name


def _of_the_blow(name: str) -> str | None:
    return next((value for words, value in _OF_THE_BLOW if re.search(words, name)), None)


def _value_name(label: str) -> str:
    unaccented = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode()
    name = re.sub(r"[^a-z0-9]+", "_", unaccented.lower()).strip("_")
    return name if re.match(r"(?!d\d|k[hl](?:\d|$))[a-z]", name) else f"number_{name}".strip("_")


def _choose(tables: Sequence[Table], values: _Values, notes: list[str]) -> str:
    """What is rolled at 0 HP: the only table, or the one that the blow names."""
    linked = {link for table in tables for row in table.rows for link in row.links if link != table.name}

    def is_aside(table: Table) -> bool:
        """Whether it is looked up by something that no blow gives, such as a level."""
        return table.dice is None and not _of_the_blow(_value_name(table.lookup or ""))

    keys = [table_key(each.name) for each in sorted(tables, key=lambda table: (table.name in linked, is_aside(table)))]
    if len(keys) == 1:
        return keys[0]
    values.declared[_CHOICE] = {"of": "blow", "text": "The table to roll on.", "choices": keys}
    notes.append(f"A blow rolls on {keys[0]}. For another, give {_CHOICE}=NAME, such as {_CHOICE}={keys[1]}.")
    return f"{{{_CHOICE}}}"


def _endless(tables: Sequence[Table], mended: Sequence[Mended]) -> set[str]:
    """The tables whose every row links to another such table."""

    def links(table: Table, slot: Slot) -> set[str]:
        return {link for row in slot.rows for link in table.rows[row].links}

    ways = {
        table.name: {frozenset(links(table, slot)) for slot in slots if slot.rows}
        for table, (_, slots, _) in zip(tables, mended, strict=True)
    }
    endless = set(ways)
    while ending := {name for name in endless if any(endless.isdisjoint(way) for way in ways[name])}:
        endless -= ending
    return endless


def _gap(dice: str | None) -> object:
    return {"name": "Roll again", "reroll_if": "yes"} if rolls_again(dice) else {"name": "No result"}


def _row(parts: Sequence[tuple[Row, Sequence[Step]]], endless: set[str]) -> object:
    first = parts[0][0]
    name = "" if _DICE_IN_TEXT.search(first.name) else first.name
    texts = [_template(row, steps, len(name) if row is first else 0) for row, steps in parts]
    text = " Also: ".join(texts).strip()
    steps = [step for _, own in parts for step in own]
    steps += [{"roll": table_key(link)} for row, _ in parts for link in row.links if link not in endless]
    if text and not name and not steps:
        return text
    fields = {"name": name or ("" if text else "No result"), "text": text, "do": steps}
    return {key: value for key, value in fields.items() if value}


def _template(row: Row, steps: Sequence[Step], start: int) -> str:
    """A row's words after its name, with its dice in braces. Dice that a step rolls are not rolled here too."""
    rolled = list(_dice_of(steps))
    claimed = [span for span, step in phrases_of(row) if step in steps] if steps else []
    found = [dice for dice in _DICE_IN_TEXT.finditer(row.text, start) if _can_roll(_formula(dice))]
    pieces = []
    left = set()
    for dice in sorted(found, key=lambda dice: not any(dice.start() in span for span in claimed)):
        if _formula(dice) in rolled:
            rolled.remove(_formula(dice))
            left.add(dice.start())
    at = start
    for dice in found:
        if dice.start() not in left:
            pieces += [_doubled(row.text[at : dice.start()]), f"{{{_formula(dice)}}}"]
            at = dice.end()
    text = "".join([*pieces, _doubled(row.text[at:])])
    return re.sub(r"^(?:[.:,;]| ?[-–—]{1,2}(?= ))? ", "", text + " ").strip() if start else text


def _dice_of(steps: Iterable[Step]) -> Iterable[str]:
    return (_formula(dice) for dice in _DICE_IN_TEXT.finditer(repr(list(steps))))


def _formula(dice: re.Match[str]) -> str:
    return re.sub("^d(?!66)", "1d", re.sub("[x×]", "*", dice[0].lower().replace(" ", "")))


def _can_roll(formula: str) -> bool:
    try:
        parse(formula)
    except ZerohpError:
        return False
    return True


def _doubled(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
