"""The cells of a sheet that a formula reads. A set of cells is an integer, one bit to a cell.

A cell is a value (`con`), an effect (`@limp`), a value of an effect's own (`@wound.dc`), or the exact time left on
an effect (`@@limp`). A group's cell (`@doom`, `@maiming`, `@harm`) asks only whether any of its effects is there, and
for doom, which runs out first.
"""

from collections.abc import Iterable
from itertools import count

from zerohp.engine import FOREVER, Effect
from zerohp.formula import UNITS, Duration, Formula
from zerohp.formula.durations import RULED_UNITS
from zerohp.formula.syntax import Constant, Node, Operation, Query, Sum, Throw
from zerohp.rules import Ruleset
from zerohp.rules import steps as s
from zerohp.rules.model import DOOM, GROUPS, slug

Ending = tuple[str, bool, tuple[str, ...]]
"""An effect already on a sheet: its key, whether its timer can run out, and the events that end it."""


def endings(effects: Iterable[Effect], too_long: int) -> frozenset[Ending]:
    return frozenset((effect.key, effect.left < too_long, effect.until) for effect in effects)


def longer_than(seconds: int) -> int:
    """The shortest unit of time that is longer. Rounding up lets questions of like length share their analysis."""
    return min((unit for unit in UNITS.values() if unit > seconds), default=FOREVER)


def surely_lasts(duration: Duration | None) -> bool:
    return duration is None or positive(duration.amount.tree)


def positive(node: Node) -> bool:
    """Whether a formula is above 0 whatever the sheet and the dice."""
    if isinstance(node, Constant):
        return isinstance(node.value, int) and node.value > 0
    if isinstance(node, Throw):
        return positive(node.count)
    if isinstance(node, Sum):
        return all(sign > 0 and positive(term) for sign, term in node.terms)
    if isinstance(node, Operation) and node.operator in ("max", "min", "*"):
        return (any if node.operator == "max" else all)(map(positive, node.operands))
    return False


class Cells:
    """`too_long` is a time that outlasts the whole question.

    `present` matters because a referee can add an effect on terms that no step of the ruleset uses.
    """

    def __init__(self, rules: Ruleset, present: frozenset[Ending], too_long: int) -> None:
        self.rules, self.too_long = rules, too_long
        self._bits: dict[str, int] = {}
        self._unused = count()
        self._reads: dict[Formula, int] = {}
        self.ended_by = {event: set(keys) for event, keys in rules.ended_by.items()}
        self.timed: set[str] = set()
        self.own_names: dict[str, set[str]] = {}
        self.changing: set[str] = set()
        for key, timed, until in present:
            self.timed.update([key] if timed else [])
            for event in until:
                self.ended_by.setdefault(event, set()).add(key)
        for step in rules.all_steps:
            if isinstance(step, s.Apply):
                self.timed.update([step.effect] if self.runs_out(step.duration) else [])
                given = {name for name, _ in step.given}
                self.own_names[step.effect] = self.own_names.get(step.effect, given) & given
            elif isinstance(step, s.Lose) and self.runs_out(step.duration):
                self.timed.update(key for _, key in step.effects)
            elif isinstance(step, s.Set):
                self.changing.add(step.name)
        self.handlers: dict[str, list[str]] = {}
        for key, rule in rules.effects.items():
            for event in rule.when:
                self.handlers.setdefault(event, []).append(key)
        self.groups = dict.fromkeys(rules.effects, 0)
        for group in GROUPS:
            bit = self.bit(f"@{group}")
            for key in rules.members[group]:
                self.groups[key] |= bit

    def runs_out(self, duration: Duration | None) -> bool:
        return bool(duration and (UNITS.get(duration.unit, 0) < self.too_long or not surely_lasts(duration)))

    def bit(self, cell: str) -> int:
        return self._bits.get(cell) or self._bits.setdefault(cell, 1 << next(self._unused))

    def names(self, cells: Iterable[str]) -> int:
        bits = 0
        for cell in cells:
            bits |= self.bit(cell)
        return bits

    def named(self, bits: int, mark: str) -> set[str]:
        """The names of those cells that begin with a mark."""
        return {cell[len(mark) :] for cell, bit in list(self._bits.items()) if bits & bit and cell.startswith(mark)}

    def effects(self, keys: Iterable[str]) -> int:
        return self.names(f"@{key}" for key in keys)

    def answering(self, event: str) -> set[str]:
        return {*self.handlers.get(event, ()), *self.ended_by.get(event, ())}

    def parts(self, kinds: Iterable[str]) -> int:
        return self.effects(f"lost-{each}" for kind in kinds for each in (kind, *self.rules.parts[kind].within))

    def read_by(self, *sources: Formula | Duration | None) -> int:
        bits = 0
        for source in sources:
            if isinstance(source, Duration):
                bits |= self.read_by(source.amount) | (self.value(source.unit) if source.unit in RULED_UNITS else 0)
            elif source:
                if source not in self._reads:
                    self._reads[source] = self._formula(source)
                bits |= self._reads[source]
        return bits

    def value(self, name: str) -> int:
        """Reading a name reads whatever it is worked out from, and whatever caps it."""
        rules = self.rules
        bits = self.bit(name.partition(".")[0]) | self.read_by(rules.fallbacks.get(name))
        if name in rules.capped:
            bits |= self.effects(key for key, rule in rules.effects.items() if name in rule.caps)
        return bits

    def _formula(self, formula: Formula) -> int:
        bits = self.value("modifier") & ~self.bit("score") if formula.uses_modifier else 0
        for name in formula.names:
            bits |= self.value(name)
        for query in formula.queries:
            bits |= self._query(query)
        return bits

    def _query(self, query: Query) -> int:
        function, word, key = query.function, query.word, slug(query.word)
        effects = self.rules.effects
        if function in ("lost", "remaining"):
            return self.parts([key])
        if function == "treatable":
            return self.effects(self.answering(key))
        if function == "bonus":
            return self.effects(k for k, rule in effects.items() if word in rule.modifiers or word in rule.penalties)
        if function in ("cannot", "disadvantage"):
            return self.effects(k for k, rule in effects.items() if word in getattr(rule, function))
        summed_up = function == "has" or (function == "left" and key == DOOM)
        keys = [key] if summed_up or key not in GROUPS else self.rules.members[key]
        extra = {"here": ["part"], "left": [f"@@{each}" for each in keys]}.get(function, [])
        return self.effects(keys) | self.names(extra)
