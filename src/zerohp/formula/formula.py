"""A formula, parsed once and evaluated many times."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from zerohp.errors import ZerohpError, quoted
from zerohp.formula.dice import Dice, TooLarge
from zerohp.formula.evaluate import Evaluator, Scope, Value, evaluator, fixed_dice
from zerohp.formula.syntax import LARGEST, Name, Node, Operation, Query, Throw, read, walk

__all__ = ["Formula", "Scope", "Value", "parse"]

_MOST_OUTCOMES = 50_000


class Formula:
    def __init__(self, text: str, tree: Node) -> None:
        self.text = text
        self.tree = tree
        nodes = list(walk(tree))
        self.names = frozenset(node.name for node in nodes if isinstance(node, Name))
        self.queries = frozenset(node for node in nodes if isinstance(node, Query))
        self.throws = tuple(node for node in nodes if isinstance(node, Throw))
        self.operators = {node.operator for node in nodes if isinstance(node, Operation)}
        self.uses_modifier = "mod" in self.operators
        self.size = len(nodes)
        for throw in self.throws:
            fixed_dice(throw)  # Impossible dice are refused on reading, not in the middle of a fight.

    def __repr__(self) -> str:
        return self.text

    @cached_property
    def _evaluator(self) -> Evaluator:
        return evaluator(self.tree)

    def worked_out(self, scope: Scope) -> Any:
        try:
            return self._evaluator(scope)
        except ZeroDivisionError:
            raise ZerohpError(f"The formula {quoted(self.text)} divides by zero. Divide by max(1, ...).") from None
        except OverflowError:
            raise ZerohpError(f"The formula {quoted(self.text)} goes past the limit of {LARGEST:,}.") from None
        except TypeError:
            raise self._needs_number() from None

    __call__ = worked_out
    """The same, though Python takes longer to call an object than a method."""

    def number(self, scope: Scope) -> int:
        value = self.worked_out(scope)
        if isinstance(value, str):
            raise self._needs_number()
        return int(value)

    def _needs_number(self) -> ZerohpError:
        return ZerohpError(f"The formula {quoted(self.text)} has a word where it needs a number, or mixes the two.")

    @property
    def stands_alone(self) -> bool:
        """Whether it is only dice and numbers."""
        return not (self.names or self.queries or self.uses_modifier)

    def fixed(self) -> Value:
        """The value of a formula that stands alone and rolls nothing."""
        value: Value = self(_Shown({}))
        return value

    def ways(self) -> dict[int, int]:
        """Each total of a formula that stands alone, with its relative weight. May raise `TooLarge`."""
        from itertools import product
        from math import prod

        dice = [fixed_dice(throw) for throw in self.throws]
        outcomes = [each.ways() for each in dice if each]
        if not all(dice) or prod(map(len, outcomes)) > _MOST_OUTCOMES:
            raise TooLarge(f"{quoted(self.text)} has too many outcomes to weigh.")
        ways: dict[int, int] = {}
        for faces in product(*outcomes):
            total = self.number(_Shown(dict(zip(self.throws, (face for face, _ in faces), strict=True))))
            ways[total] = ways.get(total, 0) + prod(weight for _, weight in faces)
        return dict(sorted(ways.items()))

    def highest(self) -> int:
        """The most that a formula which stands alone can give, each of its dice showing one end or the other."""
        if "%" in self.operators:  # A remainder can be highest anywhere between the ends.
            with suppress(TooLarge):
                return max(self.ways())
        shown: dict[Throw, int | None] = {}
        best = self.number(_Shown(shown))
        for throw in self.throws:
            lower = self.number(_Shown({**shown, throw: None}))
            if lower > best:
                best, shown[throw] = lower, None
        return best


class _Shown:
    """A scope with no sheet. Dice show their highest unless told otherwise; None stands for their lowest."""

    def __init__(self, shown: Mapping[Throw, int | None]) -> None:
        self.shown = shown

    def value(self, name: str) -> Any:
        raise ZerohpError(f"Only dice and numbers can be used here, not {quoted(name)}.")

    def label(self, name: str) -> str:
        return name

    def query(self, function: str, word: str) -> Any:
        return self.value(f"{function}({word})")

    def modifier(self, score: int) -> Any:
        return self.value("mod()")

    def throw(self, dice: Dice, term: Throw) -> int:
        face = self.shown.get(term, dice.high)
        return dice.low if face is None else face


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    return Formula(text.strip(), read(text))
