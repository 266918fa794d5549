"""Slow, plain twins of the fast odds, and rulesets made up at random to hold them against."""

import json
from fractions import Fraction
from random import Random

from rules.writing import rules_of

from zerohp.engine import Scene, play
from zerohp.formula import parse
from zerohp.rules import from_sources, gather_text


def ruleset(text):
    return rules_of(f"format: 1\n{text}")


class _Unanswered(Exception):
    pass


class _Script:
    def __init__(self, answers):
        self.answers = iter(answers)

    def answer(self, question):
        if question.kind == "choice":
            return question.default
        if (answer := next(self.answers, None)) is None:
            raise _Unanswered(question)
        return answer

    def rejected(self, throws):
        raise AssertionError("A re-roll has no end of paths to enumerate.")


def enumerate_odds(blow, formulas, dice=(), most=5_000):
    """Play every sequence of answers from the start, with nothing skipped or merged. None if there are too many."""
    moves = [move for order in blow.orders for move in blow.moves(order)]
    odds = {formula: {} for formula in formulas}
    waiting = [((), Fraction(1), tuple(dice))]
    for _ in range(most):
        if not waiting:
            return odds
        answers, chance, typed = waiting.pop()
        scene = Scene(blow.rules, blow.sheet, blow.standing, _Script(answers), log=[])
        try:
            play(scene, moves)
        except _Unanswered as unanswered:
            question = unanswered.args[0]
            if question.dice and typed:
                waiting.append(((*answers, question.read(typed[0])), chance, typed[1:]))
                continue
            ways = {}
            for answer, count in question.dice.ways() if question.dice else [(each, 1) for each in question.options]:
                if question.kind == "check" and not question.by_face:
                    answer = "passed" if question.passes(answer) else "failed"
                ways[answer] = ways.get(answer, 0) + count
            waiting += [((*answers, a), chance * Fraction(n, sum(ways.values())), typed) for a, n in ways.items()]
        else:
            for formula, chances in odds.items():
                value = parse(formula)(scene)
                chances[value] = chances.get(value, 0) + chance
    return None


FORMULAS = [
    "dead",
    "hp",
    "con",
    "dex",
    "dies_in",
    "bed_rest",
    "maimed",
    "harmed",
    "grit",
    "move",
    "has(a)",
    "lost(hand)",
    "max_hp",
    "luck",
    "strain",
    "strikes",
]
ORDERS = ["hit 3", "hit 1d2", "heal 2", "wait 1 round", "wait 3 rounds", "tend 2 rounds", "wait 2 days", "do first-aid"]
ORDERS += ["do end-fight", "do nap", "do miracle", "do afflict", "do rally", "wait 2 rounds spend_luck=1"]


class Inventor:
    """Small dice and tangled rules, so that every kind of step can bear on every other."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice

    def number(self):
        plain = ["1", "2", "1d2", "grit", "1d2 - 1", "con_mod + 1", "has(b)", "lost(finger)", "0 - bonus(aim)"]
        rarer = ["1dF + 1", "1d3ro1", "2d2cs>=2", "1d2z", "(grit + 1d2) % 2", "strain", "level", "bleed"]
        return self.pick([*plain, *plain, *rarer])

    def test(self):
        tests = [
            "grit > 0",
            "con < 10",
            "dex < 9",
            "has(a)",
            "has(c) > 1",
            "hp > 0",
            "1d2 == 1",
            "cannot(act)",
            "maimed",
        ]
        return self.pick([*tests, "left(b) > 6", "remaining(arm) < 2", "dies_in > 6", "treatable(first-aid)"])

    def lasting(self):
        time = {"for": f"{self.number()} {self.pick(['rounds', 'rounds', 'days'])}"}
        until = {"until": self.pick(["heal", "first-aid", "end-fight", "rested", "nap", "up", "miracle"])}
        return self.pick([{}, time, time, until, time | until])

    def step(self, depth):
        def inner():
            return self.steps(depth + 1)

        simple = [
            lambda: {"lose": f"{self.number()} {self.pick(['con', 'dex', 'con and dex'])}"} | self.lasting(),
            lambda: {"lower": "dex", "to": "dex / 2"} | self.lasting(),
            lambda: {"gain": f"{self.number()} {self.pick(['con', 'hp'])}"},
            lambda: {"set": {"grit": self.number()}},
            lambda: {"apply": self.pick("abc"), "with": {"size": self.number()}} | self.lasting(),
            lambda: {"apply": self.pick("abc"), "with": {"size": "1"}} | self.lasting(),
            lambda: {"apply": "clock", "for": f"{self.number()} + 1 rounds", "with": {"size": self.number()}},
            lambda: {"dying": f"{self.number()} rounds", "until": self.pick(["heal", "first-aid"])},
            lambda: {"bed_rest": f"{self.number()} days"},
            lambda: {"end": self.pick(["a", "b", "c", "dying", "bed-rest"])},
            lambda: {"lose_part": self.pick(["finger", "left hand", "arm"])} | self.pick([{}, {"until": "miracle"}]),
            lambda: {"note": "{1d2}"},
            lambda: {"lose": f"{self.number()} {self.pick(['max_hp', 'level', 'con or dex'])}"} | self.lasting(),
            lambda: self.pick([{"raise": self.pick(["con", "max_hp"]), "to": "1d2 * 6"}, {"gain": "1 max_hp"}]),
            lambda: {"apply": "strain", "levels": self.number()} | self.pick([{}, self.lasting()]),
            lambda: self.pick([{"end": "strain", "levels": self.number()}, {"end": "strain", "outright": "yes"}]),
            lambda: self.pick([{"apply": "sinking"}, {"set": {self.pick(["strain", "temp_hp"]): self.number()}}]),
            lambda: {"if": "yes", "then": [{"pick": "hand"}, {"lose_part": "part"}]},
        ]
        nested = [
            lambda: {"if": self.test(), "then": inner(), "else": inner()},
            lambda: {"if": self.test(), "then": ["die"]},
            lambda: {"save": "con", "failed": inner()},
            lambda: {"check": "1d4 + grit >= 3", "passed": inner()},
            lambda: {"if": "yes", "then": [{"let": {"x": self.number()}}, *inner(), {"lose": "x dex"}]},
            lambda: {"chance": "1 in 2", "then": inner()},
            lambda: {"one_of": {"this": inner(), "that": inner()}},
            lambda: {"check": "1d3 >= 3", "luck": "luck", "advantage": "grit > 0", "failed": inner()},
            lambda: {"check": "1d3 <= 2", "natural": "face", "passed": [{"lose": "face con"}]},
            lambda: self.graded_check() | {"critical_success": inner(), "critical_failure": inner()},
        ]
        calls = [lambda: {"roll": "lesser"}, lambda: {"call": "shared"}, lambda: {"roll": "lesser", "times": "1d2"}]
        return self.pick(simple + nested * (depth < 2) + calls * (depth == 0))()

    def graded_check(self):
        return {"check": "1d4 + grit >= 3"} | self.pick(
            [{"naturals": "critical"}, {"naturals": "shift", "critical_by": 2}]
        )

    def steps(self, depth):
        return [self.step(depth) for _ in range(self.pick([1, 1, 2]))]

    def effect(self):
        traits = [
            {"modifiers": {"aim": "-size", "saves": "-size"}},
            {"penalties": {"move": "-50"}, "cannot": "act"},
            {"caps": {"con": "5"}},
            {"disadvantage": "con"},
            {"maims": "yes"},
            {"stacks": "yes"},
            {"harms": "no"},
            {"paused_if": "grit > 0"},
        ]
        effect = self.pick(traits) | self.pick(traits)
        event = self.pick(["tick", "expired", "ended", "first-aid", "damaged", "heal", "end-fight"])
        steps = [self.pick([{"lose": "size dex"}, {"set": {"grit": "size"}}]), *self.steps(2)]
        if event == "tick":
            last_tick = self.pick(["yes", "no"])
            return effect | {"every": "2 rounds", "last_tick": last_tick, "when": {"tick": [*steps, {"end": "this"}]}}
        return effect | {"when": {event: steps}}

    def last_chance(self):
        return self.pick([{}, {"before-death": [{"if": self.test(), "then": [{"set": {"spared": "yes"}}]}]}])

    def dying_effects(self):
        """A clock, a level that kills, and a run of saves."""
        aid = [{"check": "1d4 > size", "passed": [{"end": "this"}]}]
        strike = [{"set": {"strikes": "strikes + 1"}}, {"if": "strikes >= 2", "then": ["die"]}]
        save = {"check": "1d2 >= 2", "passed": [{"end": "this"}], "failed": strike}
        strained = {self.pick(["ended", "heal"]): [{"set": {"grit": "1"}}]} | self.last_chance()
        return {
            "clock": {"lethal": "yes", "when": {"first-aid": aid} | self.last_chance()},
            "strain": {"level": "yes", "dies_at": "3", "modifiers": {"aim": "-strain"}, "when": strained},
            "sinking": {"lethal": "yes", "tally": {"strikes": "strike"}, "every": "1 round", "when": {"tick": [save]}},
        }

    def ruleset(self):
        document = {
            "format": 1,
            "settings": {"negative_hp": self.pick(["yes", "no"])},
            "values": {"grit": 0, "strikes": 0, "luck": 9, "spend_luck": {"of": "choice"}},
            "options": {"bleed": {"kind": "formula", "default": self.pick(["1", "1d2"])}},
            "effects": {name: self.effect() for name in "abc"} | self.dying_effects(),
            "routines": {"shared": self.steps(1)},
            "actions": {
                "nap": {"takes": "2 rounds", "do": self.steps(1)},
                "rally": {"do": [{"tick": "sinking"}]},
                "afflict": {"do": [{"apply": name, "with": {"size": 1}} for name in "abc"]},
            },
            "when": {
                "down": [{"roll": "wounds", "then": self.pick([[], [{"set": {"grit": "total - 2"}}]])}],
                self.pick(["up", "rested", "end-fight"]): self.steps(2),
                "score-lost": self.pick([[], [], [{"if": "score < 6", "then": ["die"]}]]),
                "felled": self.pick([[], self.steps(2)]),
                **self.pick([{}, {}, self.last_chance()]),
            },
            "tables": {
                "wounds": {"dice": "1d3 + grit", "rows": {n: {"do": self.steps(0)} for n in ("1", "2", "3+")}},
                "lesser": {"dice": "1d2", "rows": {n: {"do": self.steps(1)} for n in ("1", "2")}},
            },
        }
        return from_sources(gather_text(json.dumps(document), "invented.yaml"))

    def orders(self):
        return [self.pick(ORDERS) for _ in range(self.pick([1, 2, 3]))]
