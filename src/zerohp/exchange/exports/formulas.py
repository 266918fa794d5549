"""A formula for a reader: whatever is already known is worked out, and the rest is put in words."""

from collections.abc import Mapping
from contextlib import suppress

from zerohp.errors import ZerohpError
from zerohp.formula import Formula, as_text
from zerohp.formula.syntax import Constant, Name, Node, Operation, Query, Sum, Throw, children, walk
from zerohp.rules import Ruleset
from zerohp.rules.steps import Let, Set

Known = Mapping[str, Node]

_WORDS = {
    "==": "is",
    "!=": "is not",
    ">": "is over",
    "<": "is under",
    ">=": "is at least",
    "<=": "is at most",
    "*": "×",
}
_QUERIES = {"has": "already {}", "here": "that part already has {}", "cannot": "unable to {}", "remaining": "{} count"}
_LARGEST = 200


def fixed_values(rules: Ruleset) -> dict[str, Node]:
    """The options at their defaults, and the plain values that a ruleset's events set up for its rows."""
    defaults = {rule.name: rule.default for rule in rules.values.values() if rule.of == "option"}
    changed = {step.name for step in rules.all_steps if isinstance(step, Set)} | rules.values.keys()
    lets = [step for blocks in rules.when.values() for block in blocks for step in block.steps if isinstance(step, Let)]
    defaults |= {step.name: step.formula for step in lets if step.name not in changed}
    return {name: formula.tree for name, formula in defaults.items() if isinstance(formula.tree, Constant)}


def worked_out(node: Node, known: Known) -> Node:
    if isinstance(node, Name):
        value = known.get(node.name, node)
        return value if sum(1 for _ in walk(value)) < _LARGEST else node
    parts = [worked_out(child, known) for child in children(node)]
    if isinstance(node, Throw):
        return Throw(parts[0], parts[1], node.keep)
    if isinstance(node, Sum):
        return _sum([(sign, part) for (sign, _), part in zip(node.terms, parts, strict=True)])
    if not isinstance(node, Operation):
        return node
    first, node = parts[0], Operation(node.operator, tuple(parts))
    if node.operator == "if" and isinstance(first, Constant):
        return parts[1] if first.value else parts[2]
    if node.operator in ("and", "or") and (settled := [part for part in parts if isinstance(part, Constant)]):
        if bool(settled[0].value) == (node.operator == "or"):
            return Constant(node.operator == "or")
        return parts[1] if first is settled[0] else first
    if all(isinstance(part, Constant) for part in parts) and node.operator != "mod":
        with suppress(ZerohpError):
            return Constant(Formula("", node)(None))  # type: ignore[arg-type]
    return node


def _sum(terms: list[tuple[int, Node]]) -> Node:
    kept: list[tuple[int, Node]] = []
    total = 0
    for sign, term in terms:
        for inner, part in term.terms if isinstance(term, Sum) else ((1, term),):
            if isinstance(part, Constant) and isinstance(part.value, int):
                total += sign * inner * part.value
            else:
                kept.append((sign * inner, part))
    if not kept:
        return Constant(total)
    kept += [(1 if total > 0 else -1, Constant(abs(total)))] if total else []
    return kept[0][1] if len(kept) == 1 and kept[0][0] > 0 else Sum(tuple(kept))


def in_words(node: Node, rules: Ruleset) -> str:
    def inner(part: Node) -> str:
        words = in_words(part, rules)
        return f"({words})" if isinstance(part, Sum | Operation) and not words.endswith(")") else words

    match node:
        case Constant(value):
            return as_text(value).replace("-", " ") if isinstance(value, str) else as_text(value)
        case Name(name):
            label = " ".join(rules.values[name].label.split()) if name in rules.values else name.replace("_", " ")
            # A label is written to follow a number, as in "1 for earlier rolls".
            return f"{name.replace('_', ' ')} {label}" if label.startswith("for ") else label
        case Query(function, word):
            return _QUERIES.get(function, f"{function} {{}}").format(word.replace("-", " "))
        case Throw(count, sides, keep):
            dice = "d".join(
                in_words(part, rules).join(("", "") if isinstance(part, Constant) else "()") for part in (count, sides)
            )
            return "d66" if dice == "1d66" else dice + (f"k{'h' if keep > 0 else 'l'}{abs(keep)}" if keep else "")
        case Sum(terms):
            words = "".join(f" {'+' if sign > 0 else '-'} {inner(term)}" for sign, term in terms)
            return words[3:] if terms and terms[0][0] > 0 else f"-{words[3:]}"
        case Operation("==", (Query("remaining", part), Constant(0))):
            return f"no {part} is left"
        case Operation("if", (condition, then, otherwise)):
            return f"({inner(then)} if {in_words(condition, rules)}, else {inner(otherwise)})"
        case Operation("max", (Constant(least), other) | (other, Constant(least))):
            return f"{in_words(other, rules)} (at least {least})"
        case Operation("not", (operand,)):
            return f"not {inner(operand)}"
        case Operation(operator, (left, right)) if operator in ("*", "/"):
            return f"{inner(left)} {_WORDS.get(operator, operator)} {inner(right)}"
        case Operation(operator, (left, right)) if operator in (*_WORDS, "and", "or"):
            mixed = [
                isinstance(part, Operation) and {part.operator, operator} == {"and", "or"} for part in (left, right)
            ]
            sides_ = [
                inner(part) if wrap else in_words(part, rules) for part, wrap in zip((left, right), mixed, strict=True)
            ]
            return f" {_WORDS.get(operator, operator)} ".join(sides_)
    assert isinstance(node, Operation)
    return f"{node.operator}({', '.join(in_words(operand, rules) for operand in node.operands)})"
