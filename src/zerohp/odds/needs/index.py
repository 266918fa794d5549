"""A ruleset looked up by cell: what each formula reads, and what can wake or end each effect."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from zerohp.engine import Effect
from zerohp.formula import UNITS, Duration, Formula
from zerohp.formula.durations import RULED_UNITS
from zerohp.formula.syntax import Query
from zerohp.odds.needs import cell
from zerohp.odds.needs.cell import Cells
from zerohp.odds.needs.constants import Constants
from zerohp.odds.needs.durations import surely_lasts
from zerohp.odds.needs.reach import Reach
from zerohp.rules import EffectRule, Ruleset
from zerohp.rules import steps as s
from zerohp.rules.model import DOOM, GROUPS, slug

_COUNTING = ("lost", "remaining")


class Terms(NamedTuple):
    """How an effect that is already on a sheet can end. A referee can set terms that no step of the ruleset uses."""

    key: str
    runs_out: bool
    until: tuple[str, ...]


def terms_of(effects: Iterable[Effect], too_long: int) -> frozenset[Terms]:
    return frozenset(Terms(effect.key, effect.left < too_long, effect.until) for effect in effects)


def only_counts_parts(formula: Formula) -> bool:
    """One that divides is left out, so that it is never worked out where play would not."""
    counts = [query.function in _COUNTING for query in formula.queries]
    reads_more = formula.names or formula.throws or formula.uses_modifier
    return bool(counts) and all(counts) and not reads_more and formula.operators.isdisjoint("/%")


def _sizes(rules: Iterable[EffectRule]) -> Cells:
    """What the modifiers, penalties and caps of these effects rest on."""
    return frozenset(name for rule in rules for name in (cell.effect(rule.key), rule.level) if name)


@lru_cache(maxsize=32)
def _own_names(rules: Ruleset) -> dict[str, set[str]]:
    """The values of its own that each effect is sure to have."""
    own_names: dict[str, set[str]] = {}
    for step in rules.all_steps:
        if isinstance(step, s.Apply):
            given = {name for name, _ in step.given}
            own_names[step.effect] = own_names.get(step.effect, given) & given
    return own_names


class RulesIndex:
    """`too_long` is a time that outlasts the whole question, and `typed` is `Blow.typed_names`."""

    def __init__(
        self, rules: Ruleset, present: frozenset[Terms], too_long: int, typed: Cells, constants: Constants
    ) -> None:
        self.rules, self.too_long, self.typed = rules, too_long, typed
        self.reach = Reach(rules, (terms.key for terms in present), constants)
        self.effects = {key: rule for key, rule in rules.effects.items() if key in self.reach.effects}
        """Those that can be on the sheet."""
        self.ended_by = {event: keys & self.reach.effects for event, keys in rules.ended_by.items()}
        """The effects that each event may end."""
        self.woken_by: dict[str, list[str]] = {}
        """The effects that have steps for each event."""
        self.timed = {terms.key for terms in present if terms.runs_out}
        """The effects whose timers may run out."""
        self.own_names = _own_names(rules)
        self.changing: set[str] = set()
        """The values that some step sets."""
        self.groups = {key: cell.effects(rule.groups) for key, rule in rules.effects.items()}
        self._reads: dict[Formula | str, Cells] = {}
        for terms in present:
            for event in rules.effects[terms.key].ended_by(terms.until):
                self.ended_by.setdefault(event, set()).add(terms.key)
        for key, rule in self.effects.items():
            for event in rule.when:
                self.woken_by.setdefault(event, []).append(key)
        for step in self.reach.steps:
            self._note(step)

    def _note(self, step: s.Step) -> None:
        if isinstance(step, s.Apply) and self.runs_out(step.duration):
            self.timed.add(step.effect)
        elif isinstance(step, s.Lose) and self.runs_out(step.duration):
            self.timed.update(key for _, key in step.effects)
        elif isinstance(step, s.Set):
            self.changing.add(step.name)

    def runs_out(self, duration: Duration | None) -> bool:
        return bool(duration and (UNITS.get(duration.unit, 0) < self.too_long or not surely_lasts(duration)))

    def answering(self, event: str) -> set[str]:
        """The effects that an event wakes or ends."""
        return {*self.woken_by.get(event, ()), *self.ended_by.get(event, ())}

    def parts(self, kinds: Iterable[str]) -> Cells:
        """What says whether these parts are still there: their own loss, and that of what they hang on."""
        return cell.effects(f"lost-{each}" for kind in kinds for each in (kind, *self.rules.parts[kind].within))

    def read_by(self, *sources: Formula | Duration | None) -> Cells:
        reads = cell.NONE
        for source in sources:
            if isinstance(source, Duration):
                reads |= self.read_by(source.amount)
                if source.unit in RULED_UNITS:
                    reads |= self.value(source.unit)
            elif source:
                if source not in self._reads:
                    self._reads[source] = self._formula(source)
                reads |= self._reads[source]
        return reads

    def value(self, name: str) -> Cells:
        """Reading a name reads whatever it is worked out from, and whatever caps it."""
        if name not in self._reads:
            rules = self.rules
            reads = self.read_by(rules.fallbacks.get(name)) | {name.partition(".")[0]}
            if name in rules.capped:
                reads |= _sizes(rule for rule in self.effects.values() if name in rule.caps)
            if name in rules.formula_values:
                reads = reads.union(*map(self.value, self.typed))
            self._reads[name] = reads
        return self._reads[name]

    def overwritten_by(self, block: s.Block) -> Cells:
        """The values that a block sets before it can have read them. What they held until then is of no account."""
        written, read = cell.NONE, cell.NONE
        for step in block.steps:
            if not isinstance(step, s.Set):
                break
            read |= self.read_by(step.formula)
            if step.name in self.rules.values and step.name not in read:
                written |= {step.name}
        return written

    def _formula(self, formula: Formula) -> Cells:
        reads = self.value("modifier") - {"score"} if formula.uses_modifier else cell.NONE
        return reads.union(*map(self.value, formula.names), *map(self.queried, formula.queries))

    def queried(self, query: Query) -> Cells:
        function, word, key = query.function, query.word, slug(query.word)
        effects = self.effects
        if function in _COUNTING:
            return self.parts([key])
        if function == "treatable":
            return cell.effects(self.answering(key))
        if function == "bonus":
            return _sizes(rule for rule in effects.values() if word in rule.modifiers or word in rule.penalties)
        if function == "among":
            return self.value(word) | self.value("type")
        if function in ("cannot", "disadvantage"):
            return cell.effects(k for k, rule in effects.items() if word in getattr(rule, function))
        group_will_do = function == "has" or (function == "left" and key == DOOM)
        keys = self.rules.members[key] if key in GROUPS and not group_will_do else [key]
        if function == "here":
            return cell.effects(keys) | {"part"}
        if function == "left":
            return cell.effects(keys).union(map(cell.timer, keys), [cell.TIME_ASKED])
        return cell.effects(keys)
