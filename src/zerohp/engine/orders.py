"""A referee's words (`hit 5 type=sharp`, `tend 1 hour`) as moves for the engine."""

import re
import shlex
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from zerohp.engine.clock import FIRST_AID
from zerohp.engine.moves import Call, Move, Pass
from zerohp.engine.scene import Scene
from zerohp.engine.sheet import ON_SHEET, read_values
from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.formula import Value, parse, parse_duration, parse_template
from zerohp.formula.durations import LONGEST
from zerohp.rules import Ruleset
from zerohp.rules import steps as s
from zerohp.rules.reader import constant
from zerohp.rules.values import OF_A_BLOW, value_key

VERBS = ("hit", "heal", "wait", "tend", "next", "do")
MOST_ORDERS = 1_000
LONGEST_ORDER = 2_000
ENDS_A_FIGHT = 600
"""A wait of this many seconds or more ends the fight before any of it passes."""
_TIME_PASSES = s.Block(s.Fire("time-passes"))
_HP_IN_BOUNDS = s.If(
    parse("hp > max_hp or hp < 0 and not negative_hp"),
    s.Block(s.Refuse(parse_template("These rules do not allow hp={hp} with max_hp={max_hp}. Change one of them."))),
    s.Block(),
)
_NEXT_AMOUNT = re.compile(r"(?<=[a-z])(?:\s*,\s*|\s+and\s+|\s+)(?=[0-9])", re.IGNORECASE)


class Order(Struct, frozen=True):
    verb: str
    words: str = ""
    """The damage, the healing, the time or the action."""
    values: dict[str, str] = {}

    def __str__(self) -> str:
        pairs = [shlex.quote(f"{name}={value}") for name, value in self.values.items()]
        return " ".join(filter(None, (self.verb, self.words, *pairs)))


def read_pairs(words: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        name = value_key(name)
        if not (name and equals):
            raise ZerohpError(f"{quoted(word)} should be NAME=VALUE, with no spaces round the =, as in hp=5.")
        if name in pairs:
            raise ZerohpError(f"{name} is given twice. Keep one.", field=name)
        pairs[name] = value
    return pairs


def read_order(text: str) -> Order:
    if len(text) > LONGEST_ORDER:
        raise ZerohpError(
            f"The step {quoted(text)} is too long: the limit is {LONGEST_ORDER:,} characters.", field="then"
        )
    try:
        verb, *words = shlex.split(text) or [""]
    except ValueError:
        raise ZerohpError(f"The step {quoted(text)} has a quote that is never closed.", field="then") from None
    if verb.lower() not in VERBS:
        mend = f"{nearest(verb, VERBS)} An action is written like 'do first-aid'."
        raise ZerohpError(f"The step {quoted(text)} does not begin with a word that I know. {mend}", field="then")
    plain = " ".join(word for word in words if "=" not in word)
    return Order(verb.lower(), plain, read_pairs(word for word in words if "=" in word))


def read_orders(then: Iterable[str]) -> list[Order]:
    steps = [then] if isinstance(then, str) else list(then)
    if len(steps) > MOST_ORDERS:
        raise ZerohpError(f"There are too many steps: the limit is {MOST_ORDERS:,}.", field="then")
    return [read_order(step) for step in steps]


def moves_for(order: Order, scene: Scene) -> list[Move]:
    """The moves for an order. `scene` is only read, for the rules and the length of a round."""
    rules = scene.rules
    typed = {rules.value(name).name: text for name, text in order.values.items()}
    if order.verb == "hit" and order.words:
        if "damage" in typed:
            raise ZerohpError("The damage is given twice. Keep one.", field="damage")
        typed["damage"] = order.words
    owners = OF_A_BLOW if order.verb == "hit" else ("action",)
    given = read_values(rules, typed, (*ON_SHEET, *owners, "choice"))
    kept = tuple((name, given.pop(name)) for name in list(given) if rules.values[name].of in ON_SHEET)
    moves: list[Move] = [Call(_setting(kept))] if kept else []
    if order.verb == "hit":
        return [*moves, _hit(rules, typed, given, scene)]
    if order.verb == "heal":
        return [*moves, _amount("heal", "amount", _healing(rules, order.words), given, rules)]
    if order.verb == "do":
        action = rules.action(order.words)
        seconds = action.takes.seconds(action.takes.amount.number(scene), scene) if action.takes else 0
        waiting = passing(rules, Pass(seconds, None, given)) if seconds else []
        return [*moves, *waiting, Call(action.steps, {"cause": action.name, **given})]
    if order.verb == "next":
        if order.words:
            raise ZerohpError("'next' is always one round. For longer, use 'wait 3 rounds'.", field="time")
        return [*moves, *passing(rules, Pass(scene.value("round"), None, given, grace=True))]
    aid = Call(rules.actions[FIRST_AID].steps, given) if order.verb == "tend" else None
    return [*moves, *passing(rules, Pass(read_time(order.words, scene), aid, given))]


def passing(rules: Ruleset, move: Pass) -> list[Move]:
    """A wait, after what must come before it."""
    closing = [Call(rules.routines["close-fight"], move.given)] if move.seconds >= ENDS_A_FIGHT else []
    return [*closing, Call(_TIME_PASSES, move.given), move]


def read_time(words: str, scene: Scene) -> int:
    """Seconds, from `3 rounds` or `1 hour 30 min`."""
    seconds = 0
    try:
        for piece in _NEXT_AMOUNT.split(words):
            duration = parse_duration(piece)
            if not duration.amount.stands_alone or duration.amount.throws or duration.amount.number(scene) < 0:
                raise ZerohpError(f"{quoted(piece)} is not a time to wait. Give a number from 0 up, as in 3 rounds.")
            seconds += duration.seconds(duration.amount.number(scene), scene)
    except ZerohpError as error:
        mend = " Use whole numbers, such as 90 minutes." if "." in words else ""
        raise ZerohpError(f"{error}{mend}", field="time") from None
    if seconds > LONGEST:
        raise ZerohpError("That is too long to wait: the limit is 10,000 years.", field="time")
    return seconds


def _hit(rules: Ruleset, typed: Mapping[str, str], given: dict[str, Value], scene: Scene) -> Call:
    if given.get("crit", scene.value("crit")):
        if "critical" not in rules.when:
            raise ZerohpError("These rules have no critical hits. Add them with --crits.", field="crit")
        for rule in rules.values.values():
            if rule.source and rule.name not in given:
                _share_word(rules, rule.name, typed, given, scene)
    damage = given.pop("damage") if "damage" in given else max(0, scene.value("damage"))
    most = damage if isinstance(damage, int) else parse(damage).highest()
    return _amount("blow", "damage", damage, {**given, "most": most}, rules)


def _share_word(rules: Ruleset, name: str, typed: Mapping[str, str], given: dict[str, Value], scene: Scene) -> None:
    """One typed word, such as the type of damage, serves both rulesets. With none, the chart's default does."""
    rule = rules.values[name]
    if rule.source in typed:
        try:
            given[name] = rule.read(typed[rule.source])
        except ZerohpError as error:
            raise ZerohpError(str(error).replace(name, rule.source, 1), field=rule.source) from None
    else:
        with suppress(ZerohpError):
            given[rule.source] = rules.values[rule.source].read(scene.value(name))


def _healing(rules: Ruleset, words: str) -> Value:
    try:
        return rules.values["damage"].read(words)
    except ZerohpError as error:
        raise ZerohpError(str(error).replace("damage", "The healing", 1), field="amount") from None


def _amount(routine: str, name: str, amount: Value, given: dict[str, Value], rules: Ruleset) -> Call:
    if isinstance(amount, int):
        return Call(rules.routines[routine], {**given, name: amount})
    return Call(_rolling(routine, name, amount), given)


# The odds remember their work by block, so one order must always give the same block.


@lru_cache(maxsize=256)
def _rolling(routine: str, name: str, formula: str) -> s.Block:
    return s.Block(s.Run(routine, ((name, parse(formula)),)))


@lru_cache(maxsize=256)
def _setting(values: tuple[tuple[str, Value], ...]) -> s.Block:
    bounded = [_HP_IN_BOUNDS] if {"hp", "max_hp"} & dict(values).keys() else []
    return s.Block(*(s.Set(name, constant(value)) for name, value in values), *bounded)
