"""A row's steps in words, for formats that cannot run them."""

import re

from zerohp.exchange.exports.formulas import fixed_values, in_words, worked_out
from zerohp.formula import Duration, Formula, Template
from zerohp.formula.syntax import Constant, Name, Node, Operation, Query, walk
from zerohp.rules import EffectRule, Row, Ruleset
from zerohp.rules import steps as s

_DEEPEST = 5
_LONGEST = 1_500
_PLURALS = {"tooth": "teeth", "foot": "feet"}


def _is_guard(condition: Node) -> bool:
    """Whether a condition only asks that there be a part left to lose, which a reader takes for granted."""
    if not isinstance(condition, Operation) or condition.operator not in (">", "!="):
        return False
    asked = [node for node in walk(condition) if isinstance(node, Name | Query)]
    about_parts = all(node == Name("part") or getattr(node, "function", "") == "remaining" for node in asked)
    return about_parts and condition.operands[1] in (Constant(0), Constant(""))


def _either(words: tuple[str, ...] | list[str]) -> str:
    *others, last = (word.replace("-", " ") for word in words)
    return f"{', '.join(others)} or {last}" if others else last


class Teller:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.fixed = fixed_values(rules)
        self.known = dict(self.fixed)
        self.steps_left = 0
        self.in_tick = False

    def node(self, formula: Formula) -> Node:
        return worked_out(formula.tree, self.known)

    def words(self, formula: Formula) -> str:
        return in_words(self.node(formula), self.rules)

    def row(self, row: Row) -> str:
        self.steps_left = 200  # Routines that call routines could otherwise multiply without end.
        steps = [step for step in row.steps.steps if not (isinstance(step, s.Note) and step.text == row.text)]
        told = [self._block(s.Block(*steps), 0)]
        if row.natural is not None:
            told.insert(0, f"a natural {row.natural} always gives this row")
        if row.reroll_if and row.name.lower() != "roll again":
            guard = row.reroll_if.queries and all(query.function == "remaining" for query in row.reroll_if.queries)
            told.append(
                "roll again if there is none left to lose" if guard else self._when(row.reroll_if, "roll again")
            )
        if row.skip_if:
            told.append(self._when(row.skip_if, "take the next row up"))
        words = "; ".join(filter(None, told))
        return words and f"Effects: {words if len(words) <= _LONGEST else words[:_LONGEST] + '..'}."

    def glossary(self, used_in: str) -> list[tuple[str, str]]:
        """What each condition that some words mention means."""
        return [
            (rule.name, " ".join(filter(None, map(self._filled, (rule.text, rule.help)))))
            for rule in self.rules.effects.values()
            if (rule.text.pieces or rule.help.pieces) and not rule.hidden and rule.name in used_in
        ]

    def _filled(self, template: Template) -> str:
        def shown(formula: Formula) -> str:
            return self.words(formula) if isinstance(self.node(formula), Constant) else f"[{self.words(formula)}]"

        return " ".join(template.fill(shown).split())

    def _block(self, block: s.Block, depth: int, given: s.Given = ()) -> str:
        outer, self.known = self.known, self.known | {name: self.node(formula) for name, formula in given}
        told = []
        for step, following in zip(block.steps, (*block.steps[1:], None), strict=False):
            self.steps_left -= 1
            if self.steps_left < 0:
                break
            if isinstance(step, s.Pick) and isinstance(following, s.LosePart):
                told.append(self._lost(following, step.side))
            elif not isinstance(step, s.LosePart):
                told.append(self._step(step, depth))
        self.known = outer
        return "; ".join(filter(None, told))

    def _when(self, condition: Formula, then: str, otherwise: str = "") -> str:
        node = self.node(condition)
        if _is_guard(node) or isinstance(node, Constant):
            return otherwise if isinstance(node, Constant) and not node.value else then
        then, otherwise = (f"({words})" if "; " in words else words for words in (then, otherwise))
        if not then:
            return otherwise and f"unless {self.words(condition)}, {otherwise}"
        return f"if {self.words(condition)}, {then}{otherwise and ', otherwise '}{otherwise}"

    def _label(self, name: str) -> str:
        return in_words(Name(name), self.rules)

    def _time(self, duration: Duration) -> str:
        amount, unit = self.node(duration.amount), duration.unit
        match amount:
            case Operation("*", (count, Name("round" | "turn" as ruled))) if unit == "second":
                amount, unit = count, ruled
            case Operation("*", (count, Constant(60))) if unit == "second":
                amount, unit = count, "minute"
        return f"{in_words(amount, self.rules)} {unit}{'' if amount == Constant(1) else 's'}"

    def _lasts(self, duration: Duration | None, until: tuple[str, ...]) -> str:
        ends = f"until {_either(until)}" if until else ""
        return f" for {self._time(duration)}{ends and ' or '}{ends}" if duration else ends and f" {ends}"

    def _step(self, step: s.Step, depth: int) -> str:
        match step:
            case s.Die():
                return "dies"
            case s.Lose():
                scores = " and ".join(self._label(score) for score, _ in step.effects)
                amount = self.words(step.amount)
                loss = f"{scores} falls to {amount}" if step.down_to else f"lose {amount} {scores}"
                return loss + self._lasts(step.duration, step.until)
            case s.Gain():
                return f"gain {self.words(step.amount)} {' and '.join(map(self._label, step.scores))}"
            case s.Pick():
                only_one = len(step.kinds) == 1 and (step.side or not self.rules.parts[step.kinds[0]].sides)
                return " ".join(
                    filter(None, ["hits the" if only_one else "hits a random", step.side, _either(step.kinds)])
                )
            case s.Apply():
                return self._applied(step)
            case s.End():
                return f"{self.rules.effects[step.effect].name} ends" if step.effect else ""
            case s.Roll():
                return self._roll(step, depth)
            case s.If():
                return self._when(step.condition, self._block(step.then, depth), self._block(step.otherwise, depth))
            case s.Check():
                return self._check(step, depth)
            case s.Run():
                return self._run(step, depth)
            case s.Let():
                # A copy of a value, kept to compare with later, reads better under its own name.
                if not (isinstance(step.formula.tree, Name) and isinstance(self.node(step.formula), Name)):
                    self.known[step.name] = self.node(step.formula)
            case s.Set() if (rule := self.rules.values.get(step.name)) and not rule.hidden:
                return f"{rule.label} becomes {self.words(step.formula)}"
            case s.Ask():
                return f"choose {self._label(step.name)}"
            case s.Note() | s.Refuse() if not step.text.formulas or any(each.throws for each in step.text.formulas):
                return self._filled(step.text).rstrip(".")
        return ""

    def _lost(self, step: s.LosePart, side: str) -> str:
        count = self.words(step.count)
        kinds = [kind if count == "1" else _PLURALS.get(kind, f"{kind}s") for kind in step.kinds]
        return f"lose {count} {side and f'{side} '}{_either(kinds)}{self._lasts(None, step.until)}"

    def _applied(self, step: s.Apply) -> str:
        rule = self.rules.effects[step.effect]
        until = tuple(dict.fromkeys((*step.until, *rule.until)))
        shown = {name for formula in (*rule.text.formulas, *rule.help.formulas) for name in formula.names}
        details = [f"{name.replace('_', ' ')}: {self.words(value)}" for name, value in step.given if name in shown]
        lasts = self._lasts(step.duration, until)
        if rule.lethal and step.duration:
            helps = (*until, *(event for event in rule.when if event in self.rules.actions))
            rescue = f" unless stopped by {_either(sorted(set(helps)))}" if helps else ""
            details, lasts = [f"dies in {self._time(step.duration)}{rescue}", *details], ""
        outer, self.known = self.known, self.known | {name: self.node(value) for name, value in step.given}
        details += self._mechanics(rule)
        self.known = outer
        return "" if rule.hidden else rule.name + (f" ({', '.join(details)})" if details else "") + lasts

    def _mechanics(self, rule: EffectRule) -> list[str]:
        """What a condition does to rolls and scores, and what it does as time passes."""
        amounts = {name: self.words(amount) for name, amount in (rule.modifiers | rule.penalties).items()}
        told = [
            f"{name} {'' if amount.startswith('-') else '+'}{amount}{'%' * (name == 'move')}"
            for name, amount in amounts.items()
            if amount != "0"
        ]
        told += [f"{self._label(score)} at most {self.words(most)}" for score, most in rule.caps.items()]
        told += [f"disadvantage on {' and '.join(rule.disadvantage)}"] if rule.disadvantage else []
        told += [f"cannot {_either(rule.cannot)}"] if rule.cannot else []
        if rule.every and not self.in_tick:
            self.in_tick = True  # A tick may apply the very effect that it belongs to.
            if tick := self._block(rule.when["tick"], _DEEPEST - 1):
                told.append(f"every {self._time(rule.every).removeprefix('1 ')}: {tick}")
            self.in_tick = False
        return told

    def _roll(self, step: s.Roll, depth: int) -> str:
        tables = [self.rules.tables[key] for key in step.dice]
        dice = self.words(next(iter(step.dice.values())))
        words = f"roll on {' or '.join(table.name for table in tables)}"
        words += f" with {dice}" if dice != self.words(tables[0].dice) else ""
        words += f" {self.words(step.times)} times" if step.times else ""
        words += f", again if {self.words(step.reroll_if)}" if step.reroll_if else ""
        return "; ".join(filter(None, [self._block(step.first, depth), words, self._block(step.then, depth)]))

    def _check(self, step: s.Check, depth: int) -> str:
        if "save_target" in step.target.names:
            add = worked_out(step.add.tree, self.known)
            penalty = re.search(r" - (\d+)$", in_words(add, self.rules))
            words = f"{step.label} at -{penalty[1]}" if penalty else step.label
        else:
            add_words = self.words(step.add)
            total = f"{step.dice}" if add_words == "0" else f"{step.dice} + {add_words}"
            words = f"{step.label} ({total} {step.comparison} {self.words(step.target)})"
        for verdict, block in (("failure", step.failed), ("pass", step.passed)):
            if told := self._block(block, depth):
                words += f", on a {verdict} " + (f"({told})" if "; " in told else told)
        return words

    def _run(self, step: s.Run, depth: int) -> str:
        given = dict(step.given)
        if "damage" in given and step.routine == "damage":
            return f"take {self.words(given['damage'])} damage"
        if "amount" in given and step.routine in ("heal", "gain-hp"):
            return f"regain {self.words(given['amount'])} HP"
        if depth >= _DEEPEST:
            return step.routine.replace("-", " ")
        return self._block(self.rules.routines[step.routine], depth + 1, step.given)
