"""Rulesets' credits, options, actions and rulings as a Markdown page."""

import re
from collections.abc import Iterable, Iterator, Sequence

from zerohp.rules.wording.overview import Overview, RulingWords, ValueWords

_MARKS = re.compile(r"[\\`*\[\]<>|#~]|(?<!\w)_|_(?!\w)")


def as_markdown(rulesets: Sequence[Overview]) -> str:
    blocks = [
        "# Rulesets",
        "`zerohp rules --markdown` writes this page. `zerohp rules RULESET` also shows the tables and values.\n"
        "Give an option as `NAME=VALUE` to `roll`, `odds` or `new`, and take an action with `do`.",
    ]
    for rules in rulesets:
        blocks += _ruleset(rules)
    blocks += ["## Rulings for every ruleset", _rulings(each for each in rulesets[0].rulings if each.general)]
    return "\n\n".join(filter(None, blocks))


def meaning(value: ValueWords) -> str:
    """A value's text, then what it may be."""
    choices = [f"{choice} ({', '.join(others)})" if others else choice for choice, others in value.choices.items()]
    text = value.text if not (choices and value.text) or value.text.endswith(".") else f"{value.text}."
    return f"{text} One of: {', '.join(choices)}.".strip() if choices else text


def _ruleset(rules: Overview) -> Iterator[str]:
    yield f"## {_plain(rules.name)}"
    yield f"{_code(rules.key)}: {_plain(rules.description)}" if rules.description else _code(rules.key)
    yield rules.credit and f"Credit: {_plain(rules.credit)}"
    yield rules.licence and f"Licence: {_plain(rules.licence)}"
    options = [(_code(each.name), _plain(each.default), _plain(meaning(each))) for each in rules.options]
    yield _table(("Option", "Default", "Meaning"), options)
    actions = [(_code(each.key), ", ".join(map(_code, each.values)), _plain(each.text)) for each in rules.actions]
    yield _table(("Action", "Values", "What it does"), actions)
    if rulings := _rulings(each for each in rules.rulings if not each.general):
        yield from ("Rulings:", rulings)


def _rulings(rulings: Iterable[RulingWords]) -> str:
    return "\n".join(
        f"- {_plain(each.text)}" + (f" ({', '.join(map(_code, each.tables))})" if each.tables else "")
        for each in rulings
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _plain(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def _code(name: str) -> str:
    return f"`{name}`" if re.fullmatch(r"[\w-]+", name) else _plain(name)
