"""A working copy of one character's sheet, which formulas read and steps change."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from zerohp.engine import queries
from zerohp.engine.answers import Answerer
from zerohp.engine.events import Event, Kind, TableRoll
from zerohp.engine.questions import Answer, Question
from zerohp.engine.sheet import ON_SHEET, Effect, Sheet
from zerohp.errors import ZerohpError, quoted
from zerohp.formula import Dice, Duration, Formula, Template, Value, in_words, parse
from zerohp.formula.syntax import Throw
from zerohp.formula.working import Witness
from zerohp.rules import Ruleset

DEPTH = "#depth"
"""Names that begin with # are the engine's own: no formula can spell them."""


class _Nobody:
    def answer(self, question: Question) -> Answer:
        raise ZerohpError(f"{question.dice} cannot be rolled here. Give a number.")

    def rejected(self, throws: int) -> None:
        """Nothing was answered."""


class _AtBest(Witness):
    def throw(self, dice: Dice, term: Throw) -> int:
        return dice.high


@lru_cache(maxsize=256)
def _spelt_out(formula: Formula, held: tuple[tuple[str, str], ...]) -> Formula:
    text = formula.text
    for name, own in held:
        text = re.sub(rf"(?<![\w.]){name}\b", f"({own})", text, flags=re.IGNORECASE)
    return parse(text) if held else formula


class Scene:
    """`standing` holds options and other values that are not the character's; `party` is read through links."""

    __slots__ = ("answers", "effects", "log", "now", "party", "purpose", "rules", "values", "who")

    def __init__(
        self,
        rules: Ruleset,
        sheet: Sheet,
        standing: Mapping[str, Value] | None = None,
        answers: Answerer | None = None,
        log: list[Event] | None = None,
        who: str = "",
        party: Mapping[str, Sheet] | None = None,
    ) -> None:
        self.rules = rules
        self.values: dict[str, Any] = {**standing, **sheet.values} if standing else dict(sheet.values)
        self.effects = sheet.effects
        self.answers: Answerer = answers or _Nobody()
        self.log = log
        self.who = who
        self.party = party
        self.now = 0
        self.purpose = ""

    def sheet(self) -> Sheet:
        rules = self.rules.values
        kept = {name: value for name, value in self.values.items() if name in rules and rules[name].of in ON_SHEET}
        return Sheet(kept, self.effects)

    # What a formula sees.

    def value(self, name: str) -> Any:
        value = self.values.get(name)
        if value is None:
            fallback = self.rules.fallbacks.get(name)
            value = fallback(self) if fallback else self._linked(name)
        elif name in self.rules.capped:
            return queries.capped(self, name, value)
        if type(value) is str and name in self.rules.formula_values:
            return parse(value)(_AtBest(self))
        return value

    def as_given(self, name: str) -> Any:
        """A value, with any dice or formula that it holds left as text."""
        if name not in self.rules.formula_values:
            return self.value(name)
        self.used(name)
        return self.values[name] if name in self.values else self.rules.values[name].default(self)

    def _linked(self, name: str) -> Any:
        link, _, theirs = name.rpartition(".")
        if not link:
            raise ZerohpError(f"{quoted(name)} has no value here. Give it one with 'let' first.")
        sheet = self.party.get(self.value(link)) if self.party else None
        if sheet is None:
            return "" if self.rules.values[theirs].holds_words else 0
        options = {key: self.values[key] for key in self.rules.options if key in self.values}
        return Scene(self.rules, sheet, options).value(theirs)

    def label(self, name: str) -> str:
        rule = self.rules.values.get(name)
        return rule.label if rule else name.replace("_", " ")

    def heading(self, name: str) -> str:
        """A label to begin a line with. Nobody reads it where there is no log."""
        if self.log is None:
            return name
        label = self.label(name)
        return label[0].upper() + label[1:]

    def query(self, function: str, word: str) -> Value:
        return queries.QUERIES[function](self, word)

    def modifier(self, score: int) -> int:
        return int(self.supposing({"score": score}, self.rules.fallbacks["modifier"]))

    def throw(self, dice: Dice, term: Throw) -> int:
        if dice.low == dice.high:
            return dice.low
        return int(self.answers.answer(Question("dice", self.purpose, dice, self.who)))

    # What a step uses.

    def bind(self, given: Mapping[str, Any], also: Iterable[str] = ()) -> dict[str, Any]:
        """Bind names, and return what `unbind` needs to put them, and the `also` names, back."""
        values = self.values
        before = {}
        for name in also:
            before[name] = values.get(name)
        for name in given:
            before[name] = values.get(name)
        values.update(given)
        return before

    def unbind(self, before: Mapping[str, Any]) -> None:
        values = self.values
        for name, value in before.items():
            if value is None:
                values.pop(name, None)
            else:
                values[name] = value

    def supposing(self, given: Mapping[str, Any], formula: Formula) -> Any:
        before = self.bind(given)
        try:
            return formula(self)
        finally:
            self.unbind(before)

    def roll(self, formula: Formula, purpose: str) -> Any:
        """Work out a formula, rolling the dice that its values hold too."""
        if not formula.names.isdisjoint(self.rules.formula_values):
            held = ((name, self.as_given(name)) for name in sorted(formula.names & self.rules.formula_values))
            formula = _spelt_out(formula, tuple((name, text) for name, text in held if isinstance(text, str)))
        self.purpose = purpose
        return formula.worked_out(self) if self.log is None else self.test(formula, purpose)

    def test(self, formula: Formula, purpose: str) -> Any:
        """Work out a formula, and show the sum if it had dice. A value that holds dice counts as their highest."""
        self.purpose = purpose
        if self.log is None or not formula.throws:
            return formula.worked_out(self)
        witness = Witness(self)
        value = formula(witness)
        if witness.shown:
            self.say("dice", f"{purpose} ({witness.dice()}): {witness.working(formula.tree)}")
        return value

    def number(self, formula: Formula, purpose: str) -> int:
        value = self.roll(formula, purpose)
        if isinstance(value, str):
            raise ZerohpError(f"The formula {quoted(formula.text)} gives a word where a number is needed.")
        return int(value)

    def seconds(self, duration: Duration, purpose: str) -> int:
        return duration.seconds(self.number(duration.amount, f"{purpose}, in {duration.unit}s"), self)

    def fill(self, template: Template) -> str:
        def piece(formula: Formula) -> Value:
            self.purpose = self.values.get("cause") or "Dice in the text"
            value: Value = formula(self)
            return f"{value} ({formula.text})" if formula.throws else value

        return template.fill(piece)

    def in_words(self, seconds: int) -> str:
        return in_words(seconds, self.value("round"))

    def set_effects(self, effects: Iterable[Effect]) -> None:
        """They are kept in one order, so that equal sheets compare equal. Of two alike, the older comes first."""
        self.effects = tuple(sorted(effects, key=_order))

    def say(self, kind: Kind, text: str, roll: TableRoll | None = None, *, cause: str = "", effect: str = "") -> None:
        if self.log is not None:
            self.log.append(Event(kind, text, self.who, self.now, self.values.get(DEPTH, 0), roll, cause, effect))

    # What only a `WatchedScene` takes note of.

    def warn(self, text: str) -> None:
        """Tell whoever gave the command."""

    def used(self, name: str) -> None:
        """A value had its effect without any formula reading it."""

    def renewed(self, name: str, formula: Formula, purpose: str) -> Any:
        """A value's next value."""
        return self.roll(formula, purpose)

    def roller(self, by_helper: bool) -> "Scene":
        """Whose dice they are."""
        return self


def with_total(working: str, total: Value) -> str:
    return working if working == str(total) else f"{working} = {total}"


def _order(effect: Effect) -> tuple[object, ...]:
    return effect.key, effect.part, effect.left, effect.tick, effect.until
