"""From a formula's tree to a function of the sheet and the dice."""

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Protocol

from zerohp.errors import ZerohpError
from zerohp.formula.dice import Dice
from zerohp.formula.syntax import LARGEST, Constant, Name, Node, Operation, Query, Sum, Throw

Value = int | str
"""A whole number, yes or no, or a word."""


class Scope(Protocol):
    """Where a formula gets its names and its dice."""

    def value(self, name: str) -> Any: ...
    def label(self, name: str) -> str: ...
    def query(self, function: str, word: str) -> Value: ...
    def modifier(self, score: int) -> int: ...
    def throw(self, dice: Dice, term: Throw) -> int: ...


Evaluator = Callable[[Scope], Any]

_dice = lru_cache(maxsize=256)(Dice)


def _times(left: int, right: int) -> int:
    if abs(left) * abs(right) > LARGEST:
        raise OverflowError
    return left * right


def _same(left: Value, right: Value) -> bool:
    if isinstance(left, str) != isinstance(right, str):
        raise TypeError
    return left == right


_PLAIN: dict[str, Callable[..., Any]] = {
    "*": _times,
    "/": operator.floordiv,
    "%": lambda left, right: divmod(left, right)[1],  # Python's own % would format a word.
    "==": _same,
    "!=": lambda left, right: not _same(left, right),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "abs": abs,
    "min": min,
    "max": max,
}


def evaluator(node: Node) -> Evaluator:
    if isinstance(node, Constant):
        value = node.value
        return lambda scope: value
    if isinstance(node, Name):
        name = node.name
        return lambda scope: scope.value(name)
    if isinstance(node, Query):
        return lambda scope: scope.query(node.function, node.word)
    if isinstance(node, Throw):
        return _throw(node)
    if isinstance(node, Sum):
        return _sum([(sign, evaluator(term)) for sign, term in node.terms])
    return _operation(node)


def fixed_dice(node: Throw) -> Dice | None:
    """The dice, if neither their count nor their sides wait on the sheet."""
    if isinstance(node.count, Constant) and isinstance(node.sides, Constant):
        if isinstance(node.count.value, str) or isinstance(node.sides.value, str):
            raise ZerohpError("Dice are counted in numbers, not words.")
        return Dice(int(node.count.value), int(node.sides.value), node.keep, node.modifiers)
    return None


def _throw(node: Throw) -> Evaluator:
    if dice := fixed_dice(node):
        return lambda scope: scope.throw(dice, node)
    count, sides = evaluator(node.count), evaluator(node.sides)
    return lambda scope: scope.throw(_dice(+count(scope), +sides(scope), node.keep, node.modifiers), node)


def _sum(terms: list[tuple[int, Evaluator]]) -> Evaluator:
    def add(scope: Scope) -> int:
        total = 0
        for sign, term in terms:
            total = total + term(scope) if sign > 0 else total - term(scope)
        if not -LARGEST <= total <= LARGEST:
            raise OverflowError
        return total

    return add


def _operation(node: Operation) -> Evaluator:
    operands = [evaluator(operand) for operand in node.operands]
    first, last = operands[0], operands[-1]
    if node.operator == "and":
        return lambda scope: bool(first(scope) and last(scope))
    if node.operator == "or":
        return lambda scope: bool(first(scope) or last(scope))
    if node.operator == "if":
        return lambda scope: (operands[1] if first(scope) else last)(scope)
    if node.operator == "mod":
        return lambda scope: scope.modifier(+first(scope))
    function = _PLAIN[node.operator]
    match node.operands:
        case (only,) if node.operator in ("min", "max"):
            return evaluator(only)
        # The commonest tests, such as `hp <= 0`, are worth two calls fewer.
        case (Name(name), Constant(value)):
            return lambda scope: function(scope.value(name), value)
        case (Constant(value), _):
            return lambda scope: function(value, last(scope))
        case (_, _, _):
            return lambda scope: function(first(scope), operands[1](scope), last(scope))
        case (_, _):
            return lambda scope: function(first(scope), last(scope))
    return lambda scope: function(*[operand(scope) for operand in operands])
