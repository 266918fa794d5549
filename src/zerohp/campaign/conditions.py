"""The referee's last word on conditions, clocks, lost points and lost parts."""

import re
from contextlib import suppress
from typing import Any

from zerohp.campaign.command import Command
from zerohp.campaign.draft import Draft
from zerohp.campaign.records import OwnCondition
from zerohp.engine import Answers, Condition, Scene, describe, play
from zerohp.engine.effects import lift
from zerohp.engine.orders import read_time
from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.formula import Duration, Formula, parse, parse_duration
from zerohp.rules import EffectRule, Part, Ruleset, ValueRule
from zerohp.rules import steps as s
from zerohp.rules.model import GROUPS, slug
from zerohp.rules.reader import constant

LONGEST_NAME = 80
_TIME_AT_THE_END = re.compile(r"(?: for)? ([0-9]\S* ?[a-z]+)$", re.IGNORECASE)


def apply(draft: Draft, command: Command) -> None:
    name, values = _with_its_time(command)
    rule = _rule(draft, name, values)
    scene = _living(draft, command.who)
    duration, until = _duration(scene, values), _until(draft.rules, values)
    if rule.lethal and not duration:
        raise ZerohpError(f'{rule.name} kills, so say when, as in for="3 rounds".', field="for")
    at = values.pop("at", "")
    part = constant(" ".join(_part(draft.rules, at, "at")).strip()) if at else None
    given = _own_values(scene, rule, values)
    _nothing_else(values, ["for", "until", "at", *dict(given)])
    draft.take(scene, s.Apply(rule.key, duration, until, given, part, replace=True))
    draft.keep(scene)


def _with_its_time(command: Command) -> tuple[str, dict[str, str]]:
    """`stunned for 3 rounds` gives a time, and is not the name of a new condition that never ends."""
    values = dict(command.values)
    if not values.get("for") and (match := _TIME_AT_THE_END.search(command.words)):
        with suppress(ZerohpError):
            parse_duration(match[1])
            return command.words[: match.start()].strip(), values | {"for": match[1]}
    return command.words, values


def _rule(draft: Draft, name: str, values: dict[str, str]) -> EffectRule:
    """The rules' own condition of that name, or else one made up for this campaign."""
    known = {key: rule for key, rule in draft.rules.effects.items() if key not in GROUPS}
    own = {each.key: each for each in draft.party.world.conditions}
    key = next((key for key, rule in known.items() if slug(name) in (key, slug(rule.name))), slug(name))
    if not key or key in GROUPS or len(name) > LONGEST_NAME:
        raise ZerohpError(f"Name the condition, in at most {LONGEST_NAME} characters.", field="words")
    if key in known and key not in own:
        if known[key].gives_back or known[key].lost_part:
            raise ZerohpError("Points and parts are taken with lose, as in: lose Bob left hand", field="words")
        return known[key]
    if key not in own and (hint := nearest(key, known)).endswith("?"):
        draft.warnings.append(f"The rules have no {quoted(name)}, so it is a new condition. {hint}")
    old = own.get(key, OwnCondition(key, " ".join((name[0].upper() + name[1:]).split())))
    try:
        lethal = bool(draft.rules.values["dead"].read(values.pop("lethal", "") or old.lethal))
    except ZerohpError:
        raise ZerohpError("lethal is yes or no.", field="lethal") from None
    if key in own and lethal != old.lethal:
        raise ZerohpError(f"{old.name} was made with another lethal. Choose a new name.", field="lethal")
    own[key] = OwnCondition(key, old.name, values.pop("text", "") or old.text, lethal)
    draft.change_world(conditions=tuple(own.values()))
    return draft.rules.effects[key]


def _own_values(scene: Scene, rule: EffectRule, values: dict[str, str]) -> s.Given:
    """What the rules would have passed to the effect, such as the number that first aid needs."""
    rules = scene.rules
    steps = [step for step in rules.all_steps if isinstance(step, s.Apply) and step.effect == rule.key]
    given: dict[str, Formula] = {}
    for name, formula in {name: formula for step in steps for name, formula in step.given}.items():
        text = values.pop(name, "").strip()
        if not text and formula.stands_alone:
            given[name] = formula
        elif isinstance(formula(_Rehearsal(rules, scene.sheet(), None, Answers())), str):
            given[name] = constant(text)
        elif text:
            given[name] = constant(ValueRule(name=name, of="", kind="number", default=formula, label=name).read(text))
        else:
            raise ZerohpError(f"{rule.name} needs its {name}. Add {name}=NUMBER.", field=name)
    return tuple(given.items())


class _Rehearsal(Scene):
    """Works a formula out away from the steps that bind its names, only to learn if it gives a word or a number."""

    def value(self, name: str) -> Any:
        if name not in self.values and name not in self.rules.values:
            self.values[name] = "" if name in ("part", "part_side", "cause") else 1
            lets = (step for step in self.rules.all_steps if isinstance(step, s.Let) and step.name == name)
            if let := next(lets, None):
                self.values[name] = let.formula(self)
        return super().value(name)


def lose(draft: Draft, command: Command) -> None:
    rules, scene = draft.rules, _living(draft, command.who)
    typed, values = _with_its_time(command)
    words = typed.lower().split()
    amount = parse(words.pop(0)) if words and any(letter.isdigit() for letter in words[0]) else constant(1)
    if not amount.stands_alone or amount.highest() < 1:
        raise ZerohpError("Lose a number above 0, or dice, as in: lose Bob 1d4 dex", field="words")
    until = _until(rules, values)
    if (what := " ".join(words)) in rules.scores:
        duration = _duration(scene, values)
        key = f"{'lowered' if duration or until else 'lost'}-{what}"
        steps: list[s.Step] = [s.Lose(((what, key),), amount, False, duration, until)]
        _nothing_else(values, ["for", "until"])
    else:
        side, kind = _part(rules, what, "words", rules.scores)
        steps = [s.Pick((kind,), side), s.LosePart((kind,), amount, until)]
        _nothing_else(values, ["until"])
    draft.take(scene, *steps)
    draft.keep(scene)


def end(draft: Draft, command: Command) -> None:
    scene = draft.scene(draft.named(command.who))
    held = describe(scene).effects
    word = slug(command.words.removeprefix("#"))
    meant = [each for each in held if word in _spellings(each)]
    if not meant:
        mend = nearest(command.words, [each.name for each in held])
        raise ZerohpError(f"{scene.who} has no condition {quoted(command.words)}. {mend}", field="words")
    if len(meant) > 1:
        listed = "; ".join(f"{each.number} for {each.name}, {each.ends}" for each in meant)
        raise ZerohpError(f"{scene.who} has several of those. Give a number: {listed}.", field="words")
    play(scene, lift(scene, [scene.effects[meant[0].number - 1]]))
    draft.keep(scene)


def _spellings(held: Condition) -> set[str]:
    return {str(held.number), held.key, slug(held.name), slug(held.name.partition(" (")[0])}


def _living(draft: Draft, who: str) -> Scene:
    scene = draft.scene(draft.named(who))
    if scene.values["dead"]:
        raise ZerohpError(f"{scene.who} is dead. Revive them first.", field="who")
    return scene


def _duration(scene: Scene, values: dict[str, str]) -> Duration | None:
    if not (text := values.pop("for", "").strip()):
        return None
    try:
        try:
            if not (seconds := read_time(text, scene)):
                raise ZerohpError("Give a time above 0, or leave it out.")
            return Duration(constant(seconds), "second")
        except ZerohpError:
            rolled = parse_duration(text)
            if rolled.amount.throws and rolled.amount.stands_alone:
                return rolled
            raise
    except ZerohpError as error:
        raise ZerohpError(str(error), field="for") from None


def _until(rules: Ruleset, values: dict[str, str]) -> tuple[str, ...]:
    events = tuple(slug(word) for word in values.pop("until", "").split(",") if word.strip())
    known = {"heal", "up", "rested", *rules.actions, *rules.ended_by}
    for event in events:
        if event not in known:
            raise ZerohpError(f"Nothing called {quoted(event)} ever happens. {nearest(event, known)}", field="until")
    return events


def _part(rules: Ruleset, typed: str, field: str, also: tuple[str, ...] = ()) -> tuple[str, str]:
    """The side, if one was given, and the kind."""
    side, _, word = " ".join(typed.lower().split()).rpartition(" ")
    kinds: dict[str, Part] = {name: part for part in rules.parts.values() for name in _forms(part.kind)}
    if word not in kinds or (side and side not in kinds[word].sides):
        known = [*also, *(name for part in rules.parts.values() for name in (part.kind, *part.names))]
        raise ZerohpError(f"There is no {quoted(typed)} in these rules. {nearest(typed, known)}", field=field)
    return side, kinds[word].kind


def _forms(kind: str) -> tuple[str, ...]:
    return kind, f"{kind}s", kind.replace("oo", "ee")


def _nothing_else(values: dict[str, str], known: list[str]) -> None:
    for name, text in values.items():
        if text.strip():
            raise ZerohpError(f"{quoted(name)} means nothing here. {nearest(name, known)}", field=name)
