"""The referee's last word on values, options, life and death."""

from collections.abc import Mapping

from zerohp.campaign.command import Command
from zerohp.campaign.draft import Draft
from zerohp.campaign.records import Member
from zerohp.engine import Scene, read_values
from zerohp.engine.effects import die
from zerohp.engine.sheet import ON_SHEET
from zerohp.engine.wording import title
from zerohp.errors import ZerohpError
from zerohp.formula import Value, as_text
from zerohp.rules import steps as s

_CLOCKS = {"dies_in": "dying", "bed_rest": "bed-rest"}


def refuse_clocks(given: Mapping[str, Value]) -> None:
    """Fixing one of these would freeze the number and leave the clock behind it running."""
    for name in given.keys() & _CLOCKS.keys():
        mend = f'Start it with: apply NAME {_CLOCKS[name]} for="3 days". Stop it with: end NAME {_CLOCKS[name]}'
        raise ZerohpError(f"{name} is read from a clock. {mend}", field=name)


def set_values(draft: Draft, command: Command) -> None:
    members = draft.all_named(command.who)
    if not command.values:
        raise ZerohpError(f"Say what to set, as in: set {members[0].name} hp=5", field="values")
    for member in members:
        _set(draft, member, command.values)


def kill(draft: Draft, command: Command) -> None:
    member = draft.named(command.who)
    if member.sheet.values["dead"]:
        raise ZerohpError(f"{member.name} is dead already.", field="who")
    _set(draft, member, {"dead": "yes", "cause_of_death": command.words})


def revive(draft: Draft, command: Command) -> None:
    member = draft.named(command.who)
    if not member.sheet.values["dead"]:
        raise ZerohpError(f"{member.name} is not dead. To stop a death clock, end it.", field="who")
    raised = {"hp": "1"} if int(member.sheet.values["hp"]) < 1 else {}
    _set(draft, member, {**raised, **command.values, "dead": "no"})


def _set(draft: Draft, member: Member, typed: Mapping[str, str]) -> None:
    scene = draft.scene(member)
    override(draft, scene, typed)
    draft.keep(scene)


def override(draft: Draft, scene: Scene, typed: Mapping[str, str], *, only_news: bool = False) -> None:
    """Set values on a sheet, within its bounds, and say so."""
    rules, values = draft.rules, scene.values
    freed = [name for name, text in typed.items() if not text.strip() and rules.value(name).of == "derived"]
    typed = {name: text for name, text in draft.linked(typed, scene.who).items() if name not in freed}
    given = read_values(rules, typed, ON_SHEET)
    refuse_clocks(given)
    _keep_hp_in_bounds(scene, given)
    hp, was_dead, dead = values["hp"], values["dead"], given.pop("dead", values["dead"])
    cause = given.pop("cause_of_death", "") if dead and not was_dead else ""
    if was_dead and not dead:
        _bring_back(scene)
    for name in freed:
        values.pop(name, None)
        scene.say("set", f"{scene.label(name)} follows the sheet again: {as_text(scene.value(name))}.")
    for name, value in given.items():
        was = scene.value(name)
        values[name] = value
        if was != value or not only_news:
            scene.say("set", f"{scene.label(name)} {as_text(was) or 'none'} → {as_text(value) or 'none'}.")
    if dead and not was_dead:
        die(scene, str(cause) or "the referee's ruling")
    elif dead and "hp" in given:
        draft.warnings.append(f"{scene.who} is still dead. To change that, revive them.")
    elif hp <= 0 < values["hp"]:
        draft.take(scene, s.Fire("up"))


def _keep_hp_in_bounds(scene: Scene, given: dict[str, Value]) -> None:
    """HP and their maximum give way to whichever of the two was set."""
    hp, most = (int(given.get(name, scene.values[name])) for name in ("hp", "max_hp"))
    if "hp" in given and hp < 0 and not scene.value("negative_hp"):
        raise ZerohpError("These rules have no negative HP. Give hp=0 or more.", field="hp")
    if hp > most and "hp" in given and "max_hp" in given:
        raise ZerohpError("hp is above max_hp. Lower it, or raise max_hp.", field="hp")
    if hp > most:
        given.update({"max_hp": hp} if "hp" in given else {"hp": most})


def _bring_back(scene: Scene) -> None:
    scene.values.update(dead=False, cause_of_death="")
    scene.say("revived", "Lives again.")
    clocks = [effect for effect in scene.effects if scene.rules.effects[effect.key].lethal]
    for clock in clocks:
        scene.say("ended", f"{title(scene, clock)} ends.")
    scene.set_effects(effect for effect in scene.effects if effect not in clocks)


def set_options(draft: Draft, command: Command) -> None:
    given = read_values(draft.rules, command.values, ("option",))
    if not given:
        raise ZerohpError("Say which option to change, as NAME=VALUE.", field="values")
    scene = draft.party.nobody()
    for name, value in given.items():
        draft.say("set", f"Option {name}: {as_text(scene.value(name))} → {as_text(value)}.")
    draft.change_world(options=draft.party.options | given)


def note(draft: Draft, command: Command) -> None:
    if not command.words:
        raise ZerohpError("The note is empty. Give its words.", field="words")
    draft.say("written", command.words, draft.named(command.who).name if command.who else "")
