"""A loaded ruleset."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec import Struct, structs

from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.formula import Duration, Formula, Range, Template, Value, parse
from zerohp.rules.basics import FIRST_AID, GAVE_WAY, HEAD_OF_A_SHEET, HEAL, MEDICAL_CARE, TEMP_HP, TIME_UP
from zerohp.rules.findings import Place
from zerohp.rules.steps import Apply, Block, Die, End, If, Lose, LosePart, Run, Step, Tick, every_step
from zerohp.rules.values import ValueRule, value_key

T = TypeVar("T")

DOOM, MAIMING, HARM = GROUPS = ("doom", "maiming", "harm")
"""Names for every effect that kills, that maims for good, and that does any harm."""


class Row(Struct, frozen=True, eq=False):
    range: Range
    name: str
    text: Template
    steps: Block
    natural: int | None
    reroll_if: Formula | None
    skip_if: Formula | None
    place: Place
    unread: str = ""
    """The words whose mechanics the steps do not carry out."""
    vouched_for: bool = False
    """The referee says that its steps are all the mechanics that it has."""


class Table(Struct, frozen=True, eq=False, dict=True):
    key: str
    name: str
    text: str
    dice: Formula
    rows: tuple[Row, ...]
    """From the lowest total to the highest."""
    place: Place

    @cached_property
    def _ceilings(self) -> list[float]:
        return [row.range.ceiling for row in self.rows[:-1]]

    @cached_property
    def naturals(self) -> dict[int, int]:
        return {row.natural: index for index, row in enumerate(self.rows) if row.natural is not None}

    def index_of(self, total: int) -> int:
        """Which row a total finds. Off the end of the table, that is the nearest."""
        return bisect_left(self._ceilings, total)


class EffectRule(Struct, frozen=True, eq=False, kw_only=True):
    key: str
    name: str
    text: Template = Template()
    help: Template = Template()
    ends: str | None = None
    """What is said when it ends. With None, that is just that it ends."""
    expires: str | None = None
    """What is said instead when its time runs out."""
    lethal: bool = False
    maims: bool = False
    harms: bool = True
    stacks: bool = False
    hidden: bool = False
    modifiers: dict[str, Formula] = {}
    penalties: dict[str, Formula] = {}
    caps: dict[str, Formula] = {}
    disadvantage: tuple[str, ...] = ()
    cannot: tuple[str, ...] = ()
    until: tuple[str, ...] = ()
    every: Duration | None = None
    paused_if: Formula | None = None
    when: dict[str, Block] = {}
    last_tick: bool = False
    level: str = ""
    """The value that holds its level, if it has one."""
    dies_at: Formula | None = None
    tally: dict[str, str] = {}
    """The values that it counts in, each with the word for one."""
    gives_back: str = ""
    """The score whose lost `points` this records."""
    lost_part: str = ""
    """The kind of part whose loss this records."""

    def ended_by(self, own: tuple[str, ...] = ()) -> tuple[str, ...]:
        """The events that end it, with those given to this one. Medical care saves whomever first aid would."""
        events = (*own, *self.until)
        return (*events, MEDICAL_CARE) if self.lethal and FIRST_AID in events else events

    @property
    def kills_without_a_timer(self) -> bool:
        """Whether, if it is lethal, there is a way for it to kill but by running out."""
        own = (step for event, block in self.when.items() if event != TIME_UP for step in every_step(block))
        return bool(self.every or self.tally) or any(isinstance(step, Die) for step in own)

    @property
    def counts(self) -> tuple[str, ...]:
        """The values that go back to 0 when it ends."""
        return (self.level, *self.tally) if self.level else tuple(self.tally)

    @property
    def groups(self) -> list[str]:
        return [name for name, within in zip(GROUPS, (self.lethal, self.maims, self.harms), strict=True) if within]


class Part(Struct, frozen=True, dict=True):
    kind: str
    sides: tuple[str, ...]
    count: int
    within: tuple[str, ...]
    """The kinds that take this one with them: a finger's are hand and arm."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{side} {self.kind}" for side in self.sides) or (self.kind,)


class Action(Struct, frozen=True, eq=False):
    key: str
    name: str
    text: str
    party: bool
    """Whether everyone does it when nobody is named."""
    takes: Duration | None
    possible: Formula | None
    values: tuple[str, ...]
    steps: Block
    only_now: tuple[str, ...] = ()
    """Values of the sheet that, given with this action, hold for it alone."""
    place: Place = Place()

    @property
    def own(self) -> bool:
        """Whether it is the character's own roll, such as a death save, and so no help that another can give."""
        return any(isinstance(step, Tick) for step in every_step(self.steps))


class Ruling(Struct, frozen=True):
    text: str
    tables: tuple[str, ...]
    general: bool
    """Whether it holds for every ruleset."""


class Ruleset(Struct, frozen=True, eq=False, dict=True, kw_only=True):
    key: str
    name: str
    description: str
    credit: str
    licence: str
    crits: str
    """The key of the critical-hit ruleset that feeds this one, if any."""
    values: dict[str, ValueRule]
    parts: dict[str, Part]
    effects: dict[str, EffectRule]
    tables: dict[str, Table]
    actions: dict[str, Action]
    routines: dict[str, Block]
    when: dict[str, tuple[Block, ...]]
    rulings: tuple[Ruling, ...]
    aftercare: tuple[str, ...]
    example: tuple[str, ...]
    synonyms: dict[str, frozenset[str]] = {}
    """The words that mean the same type of damage as each word."""
    has_critical_hits: bool = False
    idle_values: frozenset[str] = frozenset()
    """Values that every sheet has, and that no formula here reads."""
    uses_modifiers: bool = True
    """Whether any formula here reads a score's modifier. If none does, a sheet does not show them."""
    is_game: bool = False
    """Whether these are a game's own rules for dying, and not an injury system to lay over one."""

    def __repr__(self) -> str:
        return f"<Ruleset {self.key}>"

    def value(self, name: str) -> ValueRule:
        key = value_key(name)
        return self.values.get(key) or _find("value", key, self._offered)

    @cached_property
    def _offered(self) -> dict[str, ValueRule]:
        """The names worth suggesting."""
        modifiers = [f"{score}_mod" for score in self.scores]
        return {name: rule for name, rule in self.values.items() if not rule.hidden or name in modifiers}

    def action(self, name: str) -> Action:
        return _find("action", slug(name), self.actions)

    def effect(self, name: str) -> EffectRule:
        return _find("condition", slug(name), self.effects)

    def table(self, name: str) -> Table:
        return _find("table", slug(name), self.tables)

    def keeping(self, older: "Ruleset") -> "Ruleset":
        """These rules, plus whatever only the older ones define, so that wounds taken under those still run."""
        sections = ("values", "parts", "effects", "tables", "routines")
        kept = {name: getattr(self, name) | getattr(older, name) | getattr(self, name) for name in sections}
        return structs.replace(self, **kept)

    def blocks(self) -> Iterator[Block]:
        yield from self.routines.values()
        yield from (action.steps for action in self.actions.values())
        yield from (block for blocks in self.when.values() for block in blocks)
        yield from (row.steps for table in self.tables.values() for row in table.rows)
        yield from (block for effect in self.effects.values() for block in effect.when.values())

    @cached_property
    def all_steps(self) -> list[Step]:
        return [step for block in self.blocks() for step in every_step(block)]

    @cached_property
    def scores(self) -> tuple[str, ...]:
        return tuple(name for name, rule in self.values.items() if rule.of == "score" and not rule.hidden)

    @cached_property
    def traits(self) -> tuple[ValueRule, ...]:
        """The values that a sheet lists: those in use that its HP, its state and its conditions do not show."""
        counters = {name for rule in self.effects.values() for name in (rule.level, *rule.tally)}
        left_out = {*HEAD_OF_A_SHEET, self.basic_name(TEMP_HP), *counters, *self.idle_values}
        shown = (rule for rule in self.values.values() if rule.of == "character" and not rule.hidden)
        return tuple(rule for rule in shown if rule.name not in left_out)

    @cached_property
    def formula_values(self) -> frozenset[str]:
        """The values that can hold dice or a formula."""
        return frozenset(name for name, rule in self.values.items() if rule.kind == "formula")

    def basic_name(self, name: str) -> str:
        """What one of the basics' values is called here, where the ruleset may have taken the name for its own."""
        return GAVE_WAY + name if GAVE_WAY + name in self.values else name

    def record_of(self, name: str, *, for_good: bool) -> str:
        """The effect that records points lost from a score, maximum HP or level."""
        return record_key(self.values[name], for_good=for_good)

    def following(self, name: str) -> list[Step]:
        """The steps that begin or end an effect to match its level, once that has been set."""
        return [follows_level(key, name) for key, rule in self.effects.items() if rule.level == name]

    @cached_property
    def options(self) -> tuple[str, ...]:
        return tuple(name for name, rule in self.values.items() if rule.of == "option")

    @cached_property
    def fallbacks(self) -> dict[str, Formula]:
        """What a name that is not kept on the sheet means when nobody gave it a value."""
        return {name: rule.default for name, rule in self.values.items() if not rule.on_sheet}

    @cached_property
    def plain_defaults(self) -> dict[str, Value]:
        """Those of the `fallbacks` that are not worked out from anything, nor rolled."""
        plain = (rule for rule in self.values.values() if not rule.on_sheet and rule.of != "derived")
        return {
            rule.name: rule.default.fixed() for rule in plain if rule.default.stands_alone and not rule.default.throws
        }

    @cached_property
    def brought_by_a_helper(self) -> frozenset[str]:
        return frozenset(name for name, rule in self.values.items() if rule.by and rule.of == "action")

    @cached_property
    def capped(self) -> frozenset[str]:
        return frozenset(name for effect in self.effects.values() for name in effect.caps)

    @cached_property
    def worked_on_reading(self) -> frozenset[str]:
        """The values that may be read as something other than what they hold."""
        return self.capped | self.formula_values

    @cached_property
    def members(self) -> dict[str, frozenset[str]]:
        """The effects that a word in `has()` or `left()` stands for."""
        groups = {name: [key for key, rule in self.effects.items() if name in rule.groups] for name in GROUPS}
        return {key: frozenset(groups.get(key, [key])) for key in self.effects}

    @cached_property
    def ended_by(self) -> dict[str, set[str]]:
        """The effects that each event may end."""
        lasting = [(key, rule.until) for key, rule in self.effects.items()]
        for step in self.all_steps:
            if isinstance(step, Apply):
                lasting.append((step.effect, step.until))
            elif isinstance(step, Lose):
                lasting += [(effect, step.until) for _, effect in step.effects]
            elif isinstance(step, LosePart):
                lasting += [(f"lost-{kind}", step.until) for kind in step.kinds]
        ended: dict[str, set[str]] = {}
        for key, events in lasting:
            for event in self.effects[key].ended_by(events) if key in self.effects else ():
                ended.setdefault(event, set()).add(key)
        return ended

    @cached_property
    def ended_by_steps(self) -> dict[str, list[str]]:
        """Each effect that some step ends by name, with the actions, and `heal`, that take such a step."""
        ended: dict[str, list[str]] = {step.effect: [] for step in self.all_steps if isinstance(step, End)}
        for event in (*self.actions, HEAL):
            own = [self.actions[event].steps] if event in self.actions else []
            steps = self._with_routines([*own, *self.when.get(event, ())])
            for key in {step.effect for step in steps if isinstance(step, End)}:
                ended[key].append(event)
        return ended

    def _with_routines(self, blocks: list[Block]) -> Iterator[Step]:
        called: set[str] = set()
        while blocks:
            for step in every_step(blocks.pop()):
                yield step
                if isinstance(step, Run) and step.routine not in called:
                    called.add(step.routine)
                    blocks.append(self.routines[step.routine])

    @cached_property
    def _endings(self) -> dict[str, Block]:
        return {}

    def ending(self, event: str) -> Block:
        """The step that ends whatever lasts until an event."""
        if event not in self._endings:
            self._endings[event] = Block(End(event=event))
        return self._endings[event]


def record_key(value: ValueRule, *, for_good: bool) -> str:
    # No file can spell a key with an underscore, so these take no name that one might have used.
    return f"{'lost' if for_good else 'lowered'}{'-' if value.of == 'score' else '_'}{value.name}"


def follows_level(effect: str, level: str) -> Step:
    begin, end = Apply(effect, levels=parse("0")), End(effect, events=())
    return If(parse(f"{level} > 0"), Block(begin), Block(end), says="")


def plural(word: str) -> str:
    return {"tooth": "teeth", "foot": "feet"}.get(word) or f"{word}{'es' if word.endswith(('s', 'ch', 'sh')) else 's'}"


def slug(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _find(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise ZerohpError(
            f"These rules have no {what} {quoted(name)}. {nearest(name, known)}", field=name, code="unknown_name"
        )
    return known[name]
