"""An effect in words: what it is, what it does, when it ends and what would help."""

from zerohp.engine.queries import own, worth
from zerohp.engine.scene import Scene
from zerohp.engine.sheet import FOREVER, Effect
from zerohp.formula import Template


def title(scene: Scene, effect: Effect) -> str:
    rule = scene.rules.effects[effect.key]
    if rule.gives_back:
        return f"{rule.name} -{effect.values[0][1]}"
    if rule.lost_part:
        count = int(effect.values[0][1])
        return f"Lost {effect.part}{f' ×{count}' if count > 1 else ''}"
    return f"{rule.name} ({effect.part})" if effect.part else rule.name


def filled(scene: Scene, effect: Effect, template: Template) -> str:
    before = scene.bind(own(effect))
    try:
        return scene.fill(template)
    finally:
        scene.unbind(before)


def mechanics(scene: Scene, effect: Effect) -> list[str]:
    rule = scene.rules.effects[effect.key]
    sizes = {name: worth(scene, effect, size) for name, size in (rule.modifiers | rule.penalties).items()}
    said = [f"{_rolls(scene, name)} {size:+}{'%' * (name == 'move')}" for name, size in sizes.items() if size]
    said += [f"{scene.label(score)} at most {worth(scene, effect, cap)}" for score, cap in rule.caps.items()]
    if rule.disadvantage:
        said.append(f"disadvantage on {', '.join(_rolls(scene, name) for name in rule.disadvantage)}")
    if rule.cannot:
        said.append(f"cannot {' or '.join(rule.cannot)}")
    return said


def _rolls(scene: Scene, name: str) -> str:
    return "all rolls" if name == "all" else f"{scene.label(name)} rolls" if name in scene.rules.scores else name


_EVENTS = {
    "heal": "magical healing",
    "rested": "the end of bed rest",
    "miracle": "a miracle",
    "up": "above 0 HP",
    "end-fight": "the end of the fight",
}


def _any_of(events: tuple[str, ...]) -> str:
    *others, last = [_EVENTS.get(event) or event.replace("-", " ") for event in dict.fromkeys(events)] or [""]
    return f"{', '.join(others)} or {last}" if others else last


def ending(scene: Scene, effect: Effect) -> str:
    rule = scene.rules.effects[effect.key]
    events = (*effect.until, *rule.until)
    until = _any_of(events)
    if effect.left == FOREVER:
        return f"until {until}" if until else "for good" if rule.maims or not rule.when else "for now"
    time = scene.in_words(effect.left)
    return time if rule.lethal else f"for {time}, or until {until}" if until else f"for {time}"


def remedy(scene: Scene, effect: Effect) -> str:
    rule = scene.rules.effects[effect.key]
    if rule.help.pieces or not rule.lethal:
        return filled(scene, effect, rule.help)
    return f"{_any_of((*effect.until, *rule.until)) or 'nothing'} stops it"


def announce(scene: Scene, effect: Effect) -> str:
    """As in `Bleeding Out: 3 rounds; first aid needs 10 or more`."""
    rule = scene.rules.effects[effect.key]
    said = [ending(scene, effect), *mechanics(scene, effect), remedy(scene, effect)]
    text = filled(scene, effect, rule.text)
    return f"{title(scene, effect)}: {'; '.join(filter(None, said))}.{f' {text}' if text else ''}"
