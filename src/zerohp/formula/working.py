"""Showing the sum: `3 + 4 overflow + 5 previous wound`."""

from typing import Any

from zerohp.formula.dice import Dice
from zerohp.formula.evaluate import Scope, Value, evaluator
from zerohp.formula.syntax import Constant, Name, Node, Query, Sum, Throw


class Witness:
    """A scope that remembers what each term of dice showed, so that showing the sum rolls nothing again."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.shown: dict[Throw, tuple[Dice, int]] = {}

    def value(self, name: str) -> Any:
        return self.scope.value(name)

    def label(self, name: str) -> str:
        return self.scope.label(name)

    def query(self, function: str, word: str) -> Value:
        return self.scope.query(function, word)

    def modifier(self, score: int) -> int:
        return self.scope.modifier(score)

    def throw(self, dice: Dice, term: Throw) -> int:
        if term not in self.shown:
            self.shown[term] = dice, self.scope.throw(dice, term)
        return self.shown[term][1]

    def dice(self) -> str:
        return ", ".join(str(dice) for dice, _ in self.shown.values())

    def show(self, node: Node) -> str:
        if isinstance(node, Sum):
            return self._sum(node)
        value = evaluator(node)(self)
        if isinstance(node, Constant | Throw):
            return str(value)
        if isinstance(node, Name):
            return f"{value} {self.label(node.name)}"
        if isinstance(node, Query):
            return f"{value} from wounds" if node.function == "bonus" else str(value)
        if node.operator == "if":
            return self.show(node.operands[1 if evaluator(node.operands[0])(self) else 2])
        if node.operator in ("min", "max"):
            return f"{node.operator}({', '.join(map(self.show, node.operands))})"
        if node.operator in ("*", "/"):
            return f" {node.operator.replace('*', '×')} ".join(map(self._bracketed, node.operands))
        return str(value)

    def _bracketed(self, node: Node) -> str:
        return f"({self.show(node)})" if isinstance(node, Sum) else self.show(node)

    def _sum(self, node: Sum) -> str:
        words: list[str] = []
        for sign, term in node.terms:
            if not isinstance(term, Throw) and evaluator(term)(self) == 0:
                continue
            text = self._bracketed(term)
            if text.startswith("-"):
                sign, text = -sign, text[1:]
            words.append(f"{'+' if sign > 0 else '-'} {text}" if words else f"{'-' if sign < 0 else ''}{text}")
        return " ".join(words) or "0"
