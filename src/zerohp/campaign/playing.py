"""Blows, healing, actions and time, for a whole party on one clock."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from zerohp.campaign.command import Command
from zerohp.campaign.draft import Draft
from zerohp.campaign.overrides import override
from zerohp.campaign.party import can_act
from zerohp.campaign.records import Member
from zerohp.engine import Call, Move, Order, Pass, Scene, describe, moves_for, play_together
from zerohp.engine.clock import FIRST_AID
from zerohp.engine.orders import passing
from zerohp.engine.sheet import ON_SHEET
from zerohp.errors import ZerohpError
from zerohp.formula import parse
from zerohp.rules import Action
from zerohp.rules import steps as s

Plan = list[tuple[Scene, list[Move]]]

_HELPER_CAN_ACT = "the_helper_can_still_act"


class _Patient(Scene):
    """Sees the helper's scene, so that help stops when the helper drops."""

    helper: Scene

    def value(self, name: str) -> Any:
        return can_act(self.helper) if name == _HELPER_CAN_ACT else super().value(name)


def hit_or_heal(draft: Draft, command: Command) -> None:
    members = draft.all_named(command.who)
    if not (command.words or "damage" in command.values):
        field = "damage" if command.verb == "hit" else "amount"
        raise ZerohpError(f"Say how much, as in: {command.verb} {members[0].name} 5", field=field)
    _play(draft, [_planned(draft, member, Order(command.verb, command.words, command.values)) for member in members])


def pass_time(draft: Draft, command: Command) -> None:
    if command.who:
        raise ZerohpError("Time passes for the whole party at once. Leave the name out.", field="who")
    if command.verb == "wait" and not command.words:
        raise ZerohpError("Say how long, as in: wait 3 rounds", field="time")
    order = Order(command.verb, command.words, command.values)
    seconds = _length(moves_for(order, draft.party.nobody()))
    _play(draft, [_planned(draft, member, order) for member in _living(draft)], seconds)


def tend(draft: Draft, command: Command) -> None:
    patient = draft.named(command.who)
    if not command.words:
        raise ZerohpError(f"Say how long, as in: tend {patient.name} 5 rounds", field="time")
    helper, values = _helped(draft, command, draft.rules.actions[FIRST_AID])
    scene, moves = _planned(draft, patient, Order("tend", command.words, values), _Patient)
    wait = moves[-1]
    assert isinstance(scene, _Patient) and isinstance(wait, Pass) and wait.aid
    plan: Plan = [(scene, moves)]
    if helper:
        scene.helper = scene if helper == patient else draft.scene(helper)
        guarded = s.Block(s.If(parse(_HELPER_CAN_ACT), wait.aid.block, s.Block()))
        moves[-1] = structs.replace(wait, aid=Call(guarded, wait.aid.given))
        if helper != patient:
            # The helper goes first, so whatever fells them at some moment comes before that moment's help.
            plan.insert(0, (scene.helper, []))
    _play(draft, plan)


def act(draft: Draft, command: Command) -> None:
    action = draft.rules.action(command.words)
    _, values = _helped(draft, command, action)
    order = Order("do", action.key, values)
    if command.who or not action.party:
        _play(draft, [_planned(draft, member, order) for member in draft.all_named(command.who)])
        return
    seconds = _length(moves_for(order, draft.party.nobody()))
    plan = [_planned(draft, member, order) for member in _living(draft)]
    # The retired sit out what the party does, unless the action has business with them.
    plan = [(scene, moves) for scene, moves in plan if not scene.values["retired"] or _calls_for(action, scene)]
    if action.possible and plan:
        (guard,) = action.steps.steps
        assert isinstance(guard, s.If)
        if not seconds and not any(_calls_for(action, scene) for scene, _ in plan):
            (excuse,) = guard.otherwise.steps
            assert isinstance(excuse, s.Note)
            draft.say("note", plan[0][0].fill(excuse.text))
        quiet = s.Block(structs.replace(guard, otherwise=s.Block()))
        for _, moves in plan:
            moves[-1] = Call(quiet, moves[-1].given)
    _play(draft, plan, 0 if plan else seconds)


def _calls_for(action: Action, scene: Scene) -> bool:
    return bool(action.possible and action.possible(scene))


def _helped(draft: Draft, command: Command, action: Action) -> tuple[Member | None, dict[str, str]]:
    """The helper named with `by`, and the values with what that helper brings."""
    values = dict(command.values)
    if not (name := values.pop("by", "").strip()):
        return None, values
    helper = draft.named(name, "by")
    for key, worth in draft.party.help_from(helper.name, action.key).items():
        if key not in values:
            values[key] = str(worth)
            draft.say("note", f"{helper.name} helps ({draft.rules.values[key].label} {worth:+}).")
    return helper, values


def _living(draft: Draft) -> list[Member]:
    return [member for member in draft.party.members if not member.sheet.values["dead"]]


def _planned(draft: Draft, member: Member, order: Order, kind: type[Scene] = Scene) -> tuple[Scene, list[Move]]:
    rules, scene = draft.rules, draft.scene(member, kind)
    values = draft.linked(order.values, member.name)
    expected = rules.action(order.words).values if order.verb == "do" else ()
    # A sheet's value given in passing, as in `hit Bob 5 armor=yes`, stays on the sheet, so it is set as `set` would.
    kept = [name for name in values if rules.value(name).of in ON_SHEET and rules.value(name).name not in expected]
    if kept and not scene.values["dead"]:
        override(draft, scene, {name: values.pop(name) for name in kept}, only_news=True)
    return scene, moves_for(Order(order.verb, order.words, values), scene)


def _length(moves: Sequence[Move]) -> int:
    return sum(move.seconds for move in moves if isinstance(move, Pass))


def _play(draft: Draft, plan: Plan, seconds: int = 0) -> None:
    """Play the plan, while everyone else waits for as long as it takes."""
    seconds = max([seconds, *(_length(moves) for _, moves in plan)])
    for scene, _ in plan:
        if scene.values["dead"]:
            scene.say("note", "That does nothing to the dead.")
    plan = [(scene, moves) for scene, moves in plan if not scene.values["dead"]]
    busy = {scene.who for scene, _ in plan}
    plan += [(draft.scene(member), []) for member in _living(draft) if seconds and member.name not in busy]
    for _, moves in plan:
        if idle := seconds - _length(moves):
            moves += passing(draft.rules, Pass(idle))
    play_together(plan)
    for scene, _ in plan:
        _warn_of_last_round(scene)
    draft.keep(*(scene for scene, _ in plan))
    draft.change_world(clock=draft.party.clock + seconds)


def _warn_of_last_round(scene: Scene) -> None:
    clocks = [each for each in scene.effects if scene.rules.effects[each.key].lethal and not each.fresh]
    if not scene.values["dead"] and any(clock.left <= scene.value("round") for clock in clocks):
        doom = next((effect for effect in describe(scene).effects if effect.lethal), None)
        why = f" ({doom.name}: {doom.help})" if doom else ""
        scene.say("warning", f"Last chance: dies at the end of this round{why}.")
