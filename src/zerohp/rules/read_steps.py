"""Reading steps, and the effects that hold steps of their own."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from math import prod

from msgspec import structs

from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.formula import Formula, Template, parse
from zerohp.formula.evaluate import fixed_dice
from zerohp.formula.syntax import Operation, Sum, Throw, walk
from zerohp.rules import shape
from zerohp.rules import steps as s
from zerohp.rules.document import Map, Node, Text, map_at, text_at
from zerohp.rules.findings import Findings
from zerohp.rules.model import GROUPS, EffectRule, Part, slug
from zerohp.rules.reader import ZERO, Fields, Reader, constant
from zerohp.rules.values import ValueRule

MOST_TABLES_IN_A_ROLL = 1_000
_LAST_WORD = re.compile(r"\s([a-z_]+)\s*$")
_JOINER = re.compile(r"(,|\sand|,\s*and)\s*$")


class StepReader(Reader):
    def __init__(self, findings: Findings) -> None:
        super().__init__(findings)
        self.values: dict[str, ValueRule] = {}
        self.parts: dict[str, Part] = {}
        self.table_dice: dict[str, Formula] = {}
        self.effects: dict[str, EffectRule] = {}
        self.borrowed: Sequence[str] = ()
        """Files of a critical-hit ruleset, whose types of damage the ruleset that it feeds may lack."""
        self._described: dict[str, Fields] = {}
        self._within = ""

    def block(self, node: Node | None, *, first: Sequence[s.Step] = ()) -> s.Block:
        return s.Block(*first, *(step for item in self.items(node) for step in self._step(item)))

    def effect(self, key: str, fields: Fields) -> None:
        self._described[key] = fields
        outer, self._within = self._within, key
        when = {self.mention("own event", event): self.block(body) for event, body in self.entries(fields.get("when"))}
        self._within = outer
        if ("tick" in when) != ("every" in fields):
            self.mistake(fields.get("every") or fields["when"], "'every' and a 'tick' under 'when' go together.")
        for score, _ in self.entries(fields.get("caps")):
            self.mention("score", score)
        lethal = self.yes(fields.get("lethal"))
        hidden = self.yes(fields.get("hidden"))
        self.effects[key] = EffectRule(
            key=key,
            name=self.text(fields.get("name")) or key.replace("-", " ").capitalize(),
            text=self.template(fields.get("text"), certain=True),
            help=self.template(fields.get("help"), certain=True),
            ends=self.text(fields.get("ends")),
            lethal=lethal,
            maims=self.yes(fields.get("maims")),
            harms=self.yes(fields.get("harms"), not hidden),
            stacks=self.yes(fields.get("stacks"), lethal),
            hidden=hidden,
            modifiers=self._own_numbers(fields.get("modifiers")),
            penalties=self._own_numbers(fields.get("penalties")),
            caps=self._own_numbers(fields.get("caps")),
            disadvantage=tuple(map(str, self.words(fields.get("disadvantage")))),
            cannot=tuple(map(str, self.words(fields.get("cannot")))),
            until=self.events(fields.get("until")),
            every=self.duration(fields.get("every"), certain=True),
            paused_if=self.optional(fields.get("paused_if"), certain=True),
            when=when,
        )

    def _own_numbers(self, node: Node | None) -> dict[str, Formula]:
        numbers = {" ".join(key.split()): (self.certain(value), value) for key, value in self.entries(node)}
        for formula, value in numbers.values():
            if formula.queries or formula.uses_modifier or formula.names & self.values.keys():
                self.mistake(value, "This can use only numbers and the effect's own values. Pass them under 'with'.")
        return {name: formula for name, (formula, _) in numbers.items()}

    def _step(self, node: Node) -> Sequence[s.Step]:
        if isinstance(node, Text):
            node = map_at({text_at(node.lower(), node.place): text_at("", node.place)}, node.place)
        words = [key.replace("-", "_").replace(" ", "_") for key in node] if isinstance(node, Map) else []
        kinds = [word for word in words if word in shape.STEPS]
        if len(kinds) > 1:
            self.mistake(node, f"{' and '.join(kinds)} are separate steps. Begin each with a dash.")
        elif not kinds:
            word = words[0] if words else ""
            self.mistake(node, f"{quoted(word)} is not a step. {nearest(word.split('_')[0], shape.STEPS)}")
        else:
            fields = self.fields(node, shape.STEPS[kinds[0]] | shape.ANY_STEP)
            read: Callable[[Node, Fields], Sequence[s.Step]] = getattr(self, f"_{kinds[0]}")
            return self._worded(read(fields[kinds[0]], fields), fields.get("says"))
        return ()

    def _worded(self, steps: Sequence[s.Step], says: Node | None) -> Sequence[s.Step]:
        if says is None:
            return steps
        self.template(says)
        return [structs.replace(step, says="" if index else self.text(says)) for index, step in enumerate(steps)]

    def _given(self, node: Node | None) -> s.Given:
        return tuple((self.name(key), self.formula(value)) for key, value in self.entries(node))

    def _let(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        for key, _ in self.entries(node):
            self.mention("variable", key)
        return [s.Let(name, formula, place=node.place) for name, formula in self._given(node)]

    def _set(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Set(name, formula, place=node.place) for name, formula in self._given(node)]

    def _if(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        then, otherwise = self.block(fields.get("then")), self.block(fields.get("else"))
        return [s.If(self.formula(node), then, otherwise, place=node.place)]

    def _roll(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        named = self.template(node)
        table = Template(tuple(re.sub(r"[\s_]+", "-", p.lower()) if isinstance(p, str) else p for p in named.pieces))
        own, add = self.optional(fields.get("dice")), self.optional(fields.get("add"))
        dice = {}
        for key in self._tables_named(table, node):
            if base := (own or self.table_dice[key]) if key in self.table_dice else None:
                dice[key] = self.parsed(text_at(f"{base.text} + {add.text}", node.place), parse, ZERO) if add else base
            else:
                self.mistake(node, f"There is no table {quoted(key)}. {nearest(key, self.table_dice)}")
        luck = self.mention("value", fields["luck"]) if "luck" in fields else ""
        if luck:
            self.mention("choice", text_at(f"spend_{luck}", fields["luck"].place))
        times, reroll_if = self.optional(fields.get("times")), self.optional(fields.get("reroll_if"), certain=True)
        first, then = self.block(fields.get("first")), self.block(fields.get("then"))
        return [s.Roll(table, dice, times, reroll_if, luck, first, then, place=node.place)]

    def _tables_named(self, table: Template, node: Node) -> list[str]:
        pieces: list[Sequence[object]] = []
        for piece in table.pieces:
            rule = None if isinstance(piece, str) else self.values.get(piece.text.lower())
            pieces.append([piece] if isinstance(piece, str) else rule.choices if rule else ())
        if not 0 < prod(map(len, pieces)) <= MOST_TABLES_IN_A_ROLL:
            self.mistake(node, "Braces in a table's name must hold a value that has a short list of choices.")
            return []
        return ["".join(map(str, parts)) for parts in product(*pieces)]

    def _save(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        word = self.text(node).lower()
        score = self._score(word)
        against = self.text(fields.get("against")).lower() or ("" if score else word)
        penalty = self.optional(fields.get("penalty"), certain=True)
        total = f"1d20{f' + {score}_mod' if score else ''} + bonus(saves) + bonus(all)"
        total += f" + bonus(saves against {against})" if against else ""
        total += f" - ({penalty.text})" if penalty else ""
        rolls = ["all", score, against and f"saves against {against}"]
        name = f"{self.values[score].label} save" if score else "Save"
        check = {
            **fields,
            "name": text_at(f"{name} against {against}" if against else name, node.place),
            "disadvantage": text_at(" or ".join(f"disadvantage({each})" for each in rolls if each), node.place),
        }
        return self._check(text_at(f"{total} >= save_target", node.place), check)

    def _check(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        whole = self.formula(node)
        passed, failed = self.block(fields.get("passed")), self.block(fields.get("failed"))
        tree = whole.tree
        if isinstance(tree, Operation) and tree.operator in ("<", "<=", ">", ">="):
            total, target = tree.operands
            throw = total.terms[0][1] if isinstance(total, Sum) and total.terms[0][0] > 0 else total
            alone = [each for each in walk(tree) if isinstance(each, Throw)] == [throw]
            if alone and isinstance(throw, Throw) and (dice := fixed_dice(throw)):
                label = self.text(fields.get("name")) or "Check"
                worse = self.optional(fields.get("disadvantage"), certain=True)
                if worse and (dice.count > 1 or dice.is_d66):
                    self.mistake(node, "Disadvantage needs a single die.")
                add = Sum(total.terms[1:] if isinstance(total, Sum) else ())
                sums = Formula(whole.text, add), Formula(whole.text, target)
                return [s.Check(label, dice, *sums, tree.operator, worse, passed, failed, place=node.place)]
        if whole is not ZERO:
            self.mistake(node, "A check is one throw, any modifiers, then a target: 1d20 + helper_mod >= 12.")
        return ()

    def _ask(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Ask(self.mention("choice", node), place=node.place)]

    def _part(self, word: Text) -> tuple[str, str]:
        side, _, kind = word.rpartition(" ")
        if slug(word) in self.parts:
            return "", slug(word)
        if kind not in self.parts or side not in self.parts[kind].sides:
            known = [name for part in self.parts.values() for name in (part.kind, *part.names)]
            self.mistake(word, f"There is no part {quoted(word)}. {nearest(word, known)}")
        return side, kind

    def _pick(self, node: Node, fields: Fields) -> Sequence[s.Pick]:
        named = [self._part(word) for word in self.words(node) or [text_at("", node.place)]]
        return [s.Pick(tuple(kind for _, kind in named), named[0][0], place=node.place)]

    def _lose_part(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        (pick,) = self._pick(node, fields)
        count = self.optional(fields.get("count")) or constant(1)
        return [pick, s.LosePart(pick.kinds, count, self.events(fields.get("until")), place=node.place)]

    def _score(self, word: str) -> str:
        scores = (rule for rule in self.values.values() if rule.of == "score")
        return next((rule.name for rule in scores if word in (rule.name, rule.text.lower())), "")

    def _points(self, node: Node) -> tuple[Text, list[str]]:
        """Split `1d6 dex and str` into its amount and its scores."""
        rest = " " + self.text(node).lower()[:2000]
        scores: list[str] = []
        while (last := _LAST_WORD.search(rest)) and (score := "hp" if last[1] == "hp" else self._score(last[1])):
            scores.insert(0, score)
            rest, joined = _JOINER.subn("", rest[: last.start()])
            if not joined:
                break
        if not scores or not rest.strip() or ("hp" in scores and len(scores) > 1):
            known = [name for name, rule in self.values.items() if rule.of == "score"]
            hint = nearest(rest.split()[-1], [*known, "hp"]) if rest.strip() and not scores else ""
            self.mistake(node, f"{quoted(self.text(node))} should be an amount, then scores: 1d4 con. {hint}".strip())
            return text_at("0", node.place), []
        return text_at(rest.strip(), node.place), list(dict.fromkeys(scores))

    def _lose(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        amount, scores = self._points(node)
        amount = text_at(amount.removeprefix("-"), node.place)  # "Lose -1d6" is a loss.
        return self._damage(amount, {}) if scores == ["hp"] else self._loss(node, fields, scores, amount)

    def _lower(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        if "to" not in fields:
            self.mistake(node, "Say what the score is lowered to, such as 'to: dex / 2'.")
            return ()
        return self._loss(node, fields, [self.mention("score", node)], fields["to"])

    def _loss(self, node: Node, fields: Fields, scores: list[str], amount: Node) -> Sequence[s.Step]:
        duration, until = self.duration(fields.get("for")), self.events(fields.get("until"))
        maims = self.yes(fields.get("maims"), not (duration or until))
        effects = tuple((score, f"{'lost' if maims else 'lowered'}-{score}") for score in scores)
        return [s.Lose(effects, self.formula(amount), "to" in fields, duration, until, place=node.place)]

    def _gain(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        amount, scores = self._points(node)
        if scores == ["hp"]:
            return [s.Run("gain-hp", (("amount", self.formula(amount)),), place=node.place)]
        return [s.Gain(tuple(scores), self.formula(amount), place=node.place)]

    def _at(self, fields: Fields) -> Formula | None:
        at = self.text(fields.get("at")).lower()
        if at in ("", "part"):
            return parse(at) if at else None
        return constant(" ".join(self._part(text_at(at, fields["at"].place))).strip())

    def _apply(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        part = self._at(fields)
        duration, until = self.duration(fields.get("for")), self.events(fields.get("until"))
        given, replace = self._given(fields.get("with")), self.yes(fields.get("replace"))
        return [s.Apply(self.mention("effect", node), duration, until, given, part, replace, place=node.place)]

    def _condition(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        key = slug(self.text(node))
        own: Fields = {name: value for name, value in fields.items() if name in shape.EFFECT and name != "until"}
        before = {name: value for name, value in self._described.get(key, {}).items() if name != "name"}
        if not key or key in GROUPS or (own and key in self.effects and (before or key not in self._described)):
            if own != before or not own:
                self.mistake(node, f"The name {quoted(key)} is taken. Choose another, or 'apply' that one as it is.")
        elif own or key not in self.effects:
            self.effect(key, {**own, "name": node})
        return self._apply(node, fields)

    def _dying(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return self._apply(text_at("dying", node.place), {**fields, "for": node})

    def _bed_rest(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return self._apply(text_at("bed-rest", node.place), {**fields, "for": node})

    def _end(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        words = self.words(node)
        if not words or ("this" in words and not self._within):
            self.mistake(node, "Name the effect to end. 'this' works only under an effect's own 'when'.")
            return ()
        keys = [(self._within if word == "this" else self.mention("effect", word), word == "this") for word in words]
        return [s.End(key, only_this, self._at(fields), place=node.place) for key, only_this in keys]

    def _damage(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        amount = self.formula(node)
        most = self.parsed(node, lambda _: amount.highest(), 0) if amount.stands_alone else 0
        given = {"damage": amount, "most": constant(most), "to_zero": constant(False), "slain": constant(False)}
        if "type" in fields and "type" in self.values:
            try:
                given["type"] = constant(self.values["type"].read(self.text(fields["type"])))
            except ZerohpError as error:
                if node.place.file not in self.borrowed:
                    self.mistake(fields["type"], str(error))
        return [s.Run("damage", tuple(given.items()), place=node.place)]

    def _heal(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Run("heal", (("amount", self.formula(node)),), place=node.place)]

    def _call(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Run(self.mention("routine", node), self._given(fields.get("with")), place=node.place)]

    def _fire(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Fire(slug(self.text(node)), place=node.place)]

    def _die(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Die(self.text(node), place=node.place)]

    def _note(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Note(self.template(node), self.one_of(fields.get("tone"), shape.TONES, "note"), place=node.place)]

    def _refuse(self, node: Node, fields: Fields) -> Sequence[s.Step]:
        return [s.Refuse(self.template(node, certain=True), place=node.place)]
