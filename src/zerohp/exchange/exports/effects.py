"""A row's steps in words, for formats that cannot run them."""

import re

from zerohp.formula import Duration, Formula, Template
from zerohp.formula.syntax import Constant
from zerohp.rules import EffectRule, Row, Ruleset
from zerohp.rules import steps as s

_DEEPEST = 3
_LONGEST = 1_500
_SIGNS = {">=": "is at least", "<=": "is at most", "==": "is", "!=": "is not", ">": "is over", "<": "is under"}


def in_plain_words(formula: Formula) -> str:
    text = re.sub(r"\b(has|here|lost|cannot)\(([^()]*)\)", r"\1 \2", " ".join(formula.text.split()))
    text = re.sub(r" ?([<>=!]=|[<>]) ?", lambda sign: f" {_SIGNS[sign[1]]} ", text)
    return text.replace("_", " ").replace("'", "")


def _filled(template: Template) -> str:
    return " ".join(template.fill(in_plain_words).split())


def _time(duration: Duration) -> str:
    amount = in_plain_words(duration.amount)
    return f"{amount} {duration.unit}{'' if amount == '1' else 's'}"


def _lasts(duration: Duration | None, until: tuple[str, ...]) -> str:
    ends = f"until {' or '.join(until).replace('-', ' ')}" if until else ""
    return f" for {_time(duration)}{ends and ' or '}{ends}" if duration else ends and f" {ends}"


class Teller:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.steps_left = 0

    def row(self, row: Row) -> str:
        self.steps_left = 200  # Routines that call routines could otherwise multiply without end.
        steps = [step for step in row.steps.steps if not (isinstance(step, s.Note) and step.text == row.text)]
        told = [self.block(s.Block(*steps), 0)]
        if row.natural is not None:
            told.insert(0, f"a natural {row.natural} always gives this row")
        if row.reroll_if and not (row.reroll_if.stands_alone and row.name.lower() == "roll again"):
            told.append(
                "roll again" if row.reroll_if.stands_alone else f"if {in_plain_words(row.reroll_if)}, roll again"
            )
        if row.skip_if:
            told.append(f"if {in_plain_words(row.skip_if)}, take the next row up")
        words = "; ".join(filter(None, told))
        return words and f"Effects: {words if len(words) <= _LONGEST else words[:_LONGEST] + '..'}."

    def block(self, block: s.Block, depth: int) -> str:
        told = []
        for step, following in zip(block.steps, (*block.steps[1:], None), strict=False):
            self.steps_left -= 1
            if self.steps_left > 0 and not (isinstance(step, s.Pick) and isinstance(following, s.LosePart)):
                told.append(self.step(step, depth))
            elif isinstance(step, s.Pick) and step.side:
                told.append(f"on the {step.side}")
        return "; ".join(filter(None, told))

    def _inner(self, block: s.Block, depth: int) -> str:
        words = self.block(block, depth)
        return f"({words})" if "; " in words else words

    def _label(self, name: str) -> str:
        return self.rules.values[name].label if name in self.rules.values else name.replace("_", " ")

    def step(self, step: s.Step, depth: int) -> str:
        match step:
            case s.Die():
                return "dies"
            case s.Lose():
                scores = " and ".join(self._label(score) for score, _ in step.effects)
                amount = in_plain_words(step.amount)
                loss = f"{scores} falls to {amount}" if step.down_to else f"lose {amount} {scores}"
                return loss + _lasts(step.duration, step.until)
            case s.Gain():
                return f"gain {in_plain_words(step.amount)} {' and '.join(map(self._label, step.scores))}"
            case s.LosePart():
                count = in_plain_words(step.count)
                kinds = " or ".join(kind + ("" if count == "1" else "s") for kind in step.kinds)
                return f"lose {count} {kinds}{_lasts(None, step.until)}"
            case s.Pick():
                return f"the {step.side} {step.kinds[0]}" if step.side else f"a random {' or '.join(step.kinds)}"
            case s.Apply():
                return self._applied(step)
            case s.End():
                return f"{self.rules.effects[step.effect].name} ends" if step.effect else ""
            case s.Roll():
                return self._roll(step, depth)
            case s.If():
                then, otherwise = self._inner(step.then, depth), self._inner(step.otherwise, depth)
                condition = in_plain_words(step.condition)
                if not then:
                    return otherwise and f"unless {condition}, {otherwise}"
                return f"if {condition}, {then}{otherwise and ', otherwise '}{otherwise}"
            case s.Check():
                return self._check(step, depth)
            case s.Run():
                return self._run(step, depth)
            case s.Let() | s.Set():
                rule = self.rules.values.get(step.name)
                verb = "is" if isinstance(step, s.Let) else "becomes"
                return "" if rule and rule.hidden else f"{self._label(step.name)} {verb} {in_plain_words(step.formula)}"
            case s.Ask():
                return f"choose {self._label(step.name)}"
            case s.Note() | s.Refuse():
                return _filled(step.text).rstrip(".")
        return ""

    def _applied(self, step: s.Apply) -> str:
        rule = self.rules.effects[step.effect]
        given = "".join(f", {name.replace('_', ' ')} {in_plain_words(value)}" for name, value in step.given)
        until = tuple(dict.fromkeys((*step.until, *rule.until)))
        if rule.lethal and step.duration:
            rescue = f" unless {' or '.join(until).replace('-', ' ')}" if until else ""
            return f"{rule.name} (dies in {_time(step.duration)}{rescue}{given})"
        details = ", ".join(filter(None, [mechanics_of(rule), given.removeprefix(", ")]))
        return f"{rule.name}{details and f' ({details})'}{_lasts(step.duration, until)}"

    def _roll(self, step: s.Roll, depth: int) -> str:
        tables = [self.rules.tables[key] for key in step.dice]
        dice = next(iter(step.dice.values()))
        words = f"roll on {' or '.join(table.name for table in tables)}"
        words += f" with {in_plain_words(dice)}" if dice is not tables[0].dice else ""
        words += f" {in_plain_words(step.times)} times" if step.times else ""
        words += f", again if {in_plain_words(step.reroll_if)}" if step.reroll_if else ""
        return "; ".join(filter(None, [self.block(step.first, depth), words, self.block(step.then, depth)]))

    def _check(self, step: s.Check, depth: int) -> str:
        passed, failed = self._inner(step.passed, depth), self._inner(step.failed, depth)
        words = f"{step.label} ({in_plain_words(step.target)})"
        if "save_target" in step.target.names:
            penalty = re.search(r" - \((.*)\) >=", step.target.text)
            words = f"{step.label} at -{penalty[1].replace('_', ' ')}" if penalty else step.label
        return words + (failed and f", on a failure {failed}") + (passed and f", on a pass {passed}")

    def _run(self, step: s.Run, depth: int) -> str:
        given = dict(step.given)
        if "damage" in given and step.routine == "damage":
            return f"take {in_plain_words(given['damage'])} damage"
        if "amount" in given and step.routine in ("heal", "gain-hp"):
            return f"regain {in_plain_words(given['amount'])} HP"
        told = self.block(self.rules.routines[step.routine], depth + 1) if depth < _DEEPEST else step.routine
        for name, value in given.items():
            shown = in_plain_words(value)
            shown = shown if isinstance(value.tree, Constant) or " " not in shown else f"({shown})"
            told = shown.join(re.split(rf"\b{name.replace('_', ' ')}\b", told)) if len(told) < _LONGEST else told
        return told


def mechanics_of(rule: EffectRule) -> str:
    """What a condition does to rolls and scores."""

    def signed(formula: Formula) -> str:
        words = in_plain_words(formula)
        return words if words.startswith(("-", "+")) else f"+{words}"

    told = [f"{name} {signed(amount)}" for name, amount in (rule.modifiers | rule.penalties).items()]
    told += [f"{score.upper()} at most {in_plain_words(most)}" for score, most in rule.caps.items()]
    told += [f"disadvantage on {' and '.join(rule.disadvantage)}"] * bool(rule.disadvantage)
    told += [f"cannot {' or '.join(rule.cannot)}"] * bool(rule.cannot)
    return ", ".join(told)


def glossary(rules: Ruleset, used_in: str) -> list[tuple[str, str]]:
    """What each condition that some words mention means."""
    return [
        (rule.name, " ".join(filter(None, [_filled(rule.text), _filled(rule.help)])))
        for rule in rules.effects.values()
        if (rule.text.pieces or rule.help.pieces) and not rule.hidden and rule.name in used_in
    ]
