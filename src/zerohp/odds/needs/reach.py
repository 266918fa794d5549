"""What can happen at all. A sharp blow never rolls on the table for fire, nor leaves the effects that only it gives."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from zerohp.formula import as_text
from zerohp.odds.needs.constants import Choices, Constants
from zerohp.rules import Ruleset
from zerohp.rules import steps as s
from zerohp.rules.basics import BLOW, CLOSE_FIGHT, HEAL


class Reach:
    """The steps that can be taken, and the effects that can be on the sheet, if these are there to begin with."""

    def __init__(self, rules: Ruleset, present: Iterable[str], constants: Constants) -> None:
        self._rules, self.constants = rules, constants
        self._branches: dict[s.If, tuple[s.Block, ...]] = {}
        self._tables: dict[tuple[s.Roll, Choices], list[str]] = {}
        self.steps: list[s.Step] = []
        self.effects = {*present, *(key for key, rule in rules.effects.items() if rule.gives_back or rule.lost_part)}
        waiting = [*_entrances(rules), *(block for key in self.effects for block in rules.effects[key].when.values())]
        seen: set[s.Block] = set()
        while waiting:
            if (block := waiting.pop()) not in seen:
                seen.add(block)
                self.steps += block.steps
                for step in block.steps:
                    waiting += self._led_to(step)

    def branches(self, step: s.If) -> tuple[s.Block, ...]:
        """Those that can be taken."""
        if step not in self._branches:
            truth = self.constants.truth(step.condition.tree)
            taken = step.then if truth else step.otherwise
            self._branches[step] = (step.then, step.otherwise) if truth is None else (taken,)
        return self._branches[step]

    def tables(self, step: s.Roll, choices: Choices) -> list[str]:
        if (step, choices) not in self._tables:
            words = [
                [each] if isinstance(each, str) else self._words(each.text.lower(), choices)
                for each in step.table.pieces
            ]
            named = set(map("".join, product(*words)))
            self._tables[step, choices] = [key for key in step.dice if key in named or len(step.dice) == 1]
        return self._tables[step, choices]

    def _words(self, name: str, choices: Choices) -> list[str]:
        chosen = [value for chooser, value in choices if chooser == name]
        return list(map(as_text, chosen or self._rules.values[name].choices))

    def _led_to(self, step: s.Step) -> Iterable[s.Block]:
        match step:
            case s.Apply():
                self.effects.add(step.effect)
                return self._rules.effects[step.effect].when.values()
            case s.Run():
                return [self._rules.routines[step.routine]]
            case s.If():
                return self.branches(step)
            case s.Roll():
                rows = [
                    row.steps
                    for key in self.tables(step, self.constants.choices)
                    for row in self._rules.tables[key].rows
                ]
                return [*s.inner_blocks(step), *rows]
        return s.inner_blocks(step)


@lru_cache(maxsize=32)
def _entrances(rules: Ruleset) -> list[s.Block]:
    """The blocks that are taken without any step's calling them."""
    called = {step.routine for step in rules.all_steps if isinstance(step, s.Run)} - {BLOW, HEAL, CLOSE_FIGHT}
    return [
        *(block for name, block in rules.routines.items() if name not in called),
        *(action.steps for action in rules.actions.values()),
        *(block for blocks in rules.when.values() for block in blocks),
    ]
