"""Reading what a ruleset declares about the sheet: values, options, settings and parts."""

from zerohp.errors import nearest, quoted
from zerohp.formula import UNITS, Formula, Value, parse
from zerohp.formula.syntax import KEYWORDS
from zerohp.rules import shape
from zerohp.rules.document import Map, Node, Text, text_at
from zerohp.rules.model import Part, slug
from zerohp.rules.reader import MOST_WORDS, ZERO, Fields, Reader, constant
from zerohp.rules.values import LARGEST, ValueRule

MOST_OF_A_PART = 100
RESERVED = ("by", "effects", "name", "lost_parts", "modifiers", "disadvantage", "cannot", "cause", "part", "score")


def read_values(reader: Reader, top: Fields) -> dict[str, ValueRule]:
    synonyms: dict[str, list[str]] = {}
    for group in reader.items(top.get("synonyms")):
        words = [slug(word) for word in reader.words(group)]
        for word in words:
            synonyms.setdefault(word, []).extend(words)
            reader.limit(group, max(len(synonyms), len(synonyms[word])), MOST_WORDS, "synonyms")
    rules: dict[str, ValueRule] = {}

    def declare(key: Text, rule: ValueRule) -> None:
        if key in rules or key in RESERVED:
            reader.mistake(key, f"The name {quoted(key)} is taken. Choose another.")
        rules[reader.name(key)] = rule

    for section, owner in (("values", "character"), ("options", "option")):
        for key, node in reader.entries(top.get(section)):
            declare(key, _value(reader, key, node, owner, synonyms))
    for score in [rule for rule in rules.values() if rule.of == "score" and f"{rule.name}_mod" not in rules]:
        name, formula = (
            f"{score.name}_mod",
            reader.parsed(text_at(f"mod({score.name})", top["values"].place), parse, ZERO),
        )
        rules[name] = ValueRule(
            name=name, of="derived", kind="number", default=formula, label=f"{score.label} modifier", hidden=True
        )
    for key, node in reader.entries(top.get("derived")):
        declare(key, _worked_out(key, "derived", reader.certain(node)))
    for name, node in reader.fields(top.get("settings"), shape.SETTINGS).items():
        formula = _seconds(reader, node) if name in ("round", "turn") else reader.certain(node)
        declare(text_at(name, node.place), _worked_out(name, "setting", formula))
    return rules


def _worked_out(name: str, of: str, formula: Formula) -> ValueRule:
    return ValueRule(name=str(name), of=of, kind="number", default=formula, label=name.replace("_", " "))


def _seconds(reader: Reader, node: Node) -> Formula:
    length = reader.duration(node, certain=True)
    assert length
    text = f"max(1, ({length.amount.text}) * {UNITS.get(length.unit, length.unit)})"
    return reader.formula(text_at(text, node.place))


def _value(reader: Reader, key: Text, node: Node, owner: str, synonyms: dict[str, list[str]]) -> ValueRule:
    fields = {"default": node} if isinstance(node, Text) and node else reader.fields(node, shape.VALUE)
    source = reader.mention("value", fields["from"]) if "from" in fields else ""
    choices, aliases = _choices(reader, fields.get("choices"), synonyms if "type" in (key, source) else {})
    typed = reader.text(fields.get("default"))
    kind = reader.one_of(fields.get("kind"), shape.KINDS, "yes-no" if typed.lower() in KEYWORDS else "number")
    if choices:
        kind = "word" if isinstance(choices[0], str) else "number"
        if typed and slug(typed) not in aliases:
            reader.mistake(fields["default"], f"{quoted(typed)} is not one of the choices. {nearest(typed, aliases)}")
        default = constant(aliases.get(slug(typed), choices[0]))
    elif kind in ("text", "character"):
        default = constant(typed)
    else:
        default = reader.certain(fields["default"]) if typed else constant(False if kind == "yes-no" else 0)
    low, high = reader.number(fields.get("min")), reader.number(fields.get("max"))
    owner = reader.one_of(fields.get("of"), shape.OWNERS, owner)
    if kind != "number" and owner == "score":
        reader.mistake(key, f"{quoted(key)} is a score, so it must be a number.")
    if kind == "dice" and key != "damage":
        reader.mistake(key, "Only damage can be typed as dice. Roll any others in a 'let' step.")
    return ValueRule(
        name=str(key),
        of=owner,
        kind=kind,
        default=default,
        label=reader.text(fields.get("label")) or key.replace("_", " "),
        text=reader.text(fields.get("text")),
        choices=choices,
        aliases=aliases,
        low=-LARGEST if low is None else low,
        high=LARGEST if high is None else high,
        by=reader.optional(fields.get("by"), certain=True),
        source=source,
        hidden=reader.yes(fields.get("hidden")),
    )


def _choices(
    reader: Reader, node: Node | None, synonyms: dict[str, list[str]]
) -> tuple[tuple[Value, ...], dict[str, Value]]:
    if isinstance(node, Map):
        reader.limit(node, len(node), MOST_WORDS, "choices")
        listed = {slug(key): [slug(word) for word in reader.words(others)] for key, others in node.items()}
    else:
        listed = {slug(word): [] for word in reader.words(node)}
    numbers = all(word.isascii() and word.isdigit() and len(word) < 10 for word in listed)
    choices: dict[str, Value] = {word: int(word) if numbers else word for word in listed}
    aliases = dict(choices)
    # A word that the file names outright wins over one that is only its synonym.
    for word, others in listed.items():
        for other in others:
            aliases.setdefault(other, choices[word])
    for word, choice in list(aliases.items()):
        for other in synonyms.get(word, ()):
            aliases.setdefault(other, choice)
    return tuple(choices.values()), aliases


def read_parts(reader: Reader, node: Node | None) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    for key, entry in reader.entries(node):
        fields = reader.fields(entry, shape.PART)
        sides = tuple(slug(side) for side in reader.words(fields.get("sides")))
        within: tuple[str, ...] = ()
        if holder := slug(reader.text(fields.get("in"))):
            if holder in parts:
                sides, within = parts[holder].sides, (holder, *parts[holder].within)
            else:
                reader.mistake(fields["in"], f"No part above is called {quoted(holder)}. {nearest(holder, parts)}")
        count = reader.number(fields.get("count")) or 1
        if not 1 <= count <= MOST_OF_A_PART:
            reader.mistake(key, f"A part's count is from 1 to {MOST_OF_A_PART}.")
        parts[slug(key)] = Part(slug(key), sides, count, within)
    return parts
