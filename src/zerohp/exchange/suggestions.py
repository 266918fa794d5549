"""Steps that a row's plain English seems to call for. They are only ever offered."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from zerohp.exchange.model import Reading, Row, Table, table_key
from zerohp.rules.model import GROUPS, slug

Step = str | dict[str, Any]
"""A step as a ruleset file has it, such as "die" or {"lose": "1d4 str"}."""

_MOST_OF_A_KIND = 10
_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_NUMBERS = ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SCORE = rf"(?:{'|'.join(f'{score[:3]}(?:{score[3:]})?' for score in _SCORES)})\b"
_SCORES_NAMED = rf"(?P<scores>{_SCORE}(?:(?:,? and|,) {_SCORE}){{0,5}})"
_NOT_THE_SCORE = r"(?!,? or | (?:sav|check|roll|test|mod|skill|bonus|damage|-?based)|-based)"
_DICE = r"(?:[1-9]\d?)?d[1-9]\d{0,2}(?: ?[-+] ?\d{1,3})?(?: ?[x×*] ?\d{1,3})?"
_AMOUNT = rf"(?P<amount>{_DICE}|\d{{1,4}}|an|{'|'.join(_NUMBERS)})\b"
_UNIT = r"(?P<unit>second|round|minute|turn|hour|day|week|month|year)s?\b"
_TIME = rf"{_AMOUNT} {_UNIT}"
_LASTING = rf"(?: for {_AMOUNT.replace('amount', 'lasting')} {_UNIT})?"
_MINUS = "[-–−]"
_POINTS = r"(?:points? (?:each )?(?:of |in |from )?|to |from )?(?:your |their )?"
_STATES = (
    "unconscious|stunned|blinded|blind|deafened|deaf|paraly[sz]ed|frightened|poisoned|dazed|incapacitated|confused"
)
_OUT = r"knocked out(?: cold)?|ko['’]?d|pass(?:es)? out|out cold"
_HELP = re.compile(r"\b(?:unless|without|until|if not|if un)[^.;]{0,80}", re.IGNORECASE)
_FIRST_AID = re.compile(r"aid|tend|treat|bandag|bound|staunch|stanch|stabili|medic|help|tourniquet", re.IGNORECASE)
_MAGIC = re.compile(r"heal|cure|magic|spell", re.IGNORECASE)
_DENIED = re.compile(r"(?:\b(?:not|never|no|nearly|almost|avoid|escape|cheat)|n['’]t)(?: \w+){0,2} $", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:if|when|whenever|each|every|on a (?:\d|fail|succ|pass)\w*"
    r"|otherwise|chance|may|might|choose)\b|\bor (?:\w+ ){0,2}$",
    re.I,
)
_SAVE_OR = re.compile(
    rf"(?:(?P<score>{_SCORE}) )?sav(?:e|ing throw)(?: (?:vs\.?|against) (?P<against>[a-z]{{1,20}}))?"
    r",? or (?:\w+ ){0,3}$",
    re.IGNORECASE,
)


class Suggestion(msgspec.Struct, frozen=True):
    """A step for the row at `reading.tables[table].rows[row]`, whose text has `phrase` at `start`."""

    table: int
    row: int
    phrase: str
    start: int
    step: Step
    conditional: bool = False
    """The row makes this depend on something that the step leaves out, so it needs a closer look."""


class _Found(NamedTuple):
    words: re.Match[str]
    row: Row

    def amount(self, group: str = "amount") -> str:
        amount = self.words[group].lower()
        if amount in (*_NUMBERS, "an"):
            return str(_NUMBERS.index(amount) if amount in _NUMBERS[1:] else 1)
        return re.sub(r"^d", "1d", re.sub("[x×]", "*", amount.replace(" ", "")))

    def time(self, group: str = "amount") -> str:
        return f"{self.amount(group)} {self.words['unit'].lower()}{'' if self.amount(group) == '1' else 's'}"

    def scores(self) -> str:
        return " and ".join(score[:3] for score in re.findall(rf"\b{_SCORE}", self.words["scores"].lower()))

    def lasting(self) -> dict[str, str]:
        return {"for": self.time("lasting")} if self.words["lasting"] else {}


def _lose(found: _Found) -> Step:
    return {"lose": f"{found.amount()} {found.scores()}", **found.lasting()}


def _gain(found: _Found) -> Step:
    return {"gain": f"{found.amount()} {found.scores()}"}


def _lower(found: _Found) -> Step:
    score = found.scores()
    return {"lower": score, "to": found.words.groupdict().get("to") or f"{score} / 2", **found.lasting()}


def _dying(found: _Found) -> Step:
    rescue = _HELP.search(found.row.text, found.words.end(), found.words.end() + 100)
    until = [
        event for event, words in (("first-aid", _FIRST_AID), ("heal", _MAGIC)) if rescue and words.search(rescue[0])
    ]
    return {"dying": found.time(), **({"until": ", ".join(until)} if until else {})}


def _state(found: _Found) -> Step:
    state = (found.words["state"] or "unconscious").capitalize()
    return {"condition": state, "for": found.time()}


def _wound(found: _Found) -> Step:
    name = found.row.name.rstrip("!?")
    taken = slug(name) in ("", *GROUPS, "dying") or slug(name).startswith("lowered-")
    # The sheet keeps lost-arm and its like for what is gone for good.
    name = "Wounded" if taken else f"{name} (healing)" if slug(name).startswith("lost-") else name
    return {"condition": name, "for": found.time()}


def _part(found: _Found) -> Step:
    part = " ".join(filter(None, (found.words["side"], found.words["part"]))).lower()
    count = found.amount() if found.words["amount"] else "1"
    return {"lose_part": part, **({} if count == "1" else {"count": count})}


_ONE_SCORE = rf"(?P<scores>{_SCORE})"
_PHRASES: list[tuple[re.Pattern[str], Callable[[_Found], Step]]] = [
    (re.compile(rf"(?<![\w-]){pattern}", re.IGNORECASE), step)
    for pattern, step in [
        (rf"(?:die|dies|dead|death|bleeds? (?:out|to death)) (?:in|within|after) {_TIME}", _dying),
        (
            r"(?:(?:die|dies|killed|slain|dead) (?:instantly|immediately|outright|at once)|(?:instant|immediate) death"
            r"|(?:instantly|immediately) (?:die|dies|killed|dead)"
            r"|(?:(?:you|they)(?: are|['’]re)|is) (?:dead|killed|slain)"
            r"(?= ?(?:[.!,(]|and\b|$))|(?:you|they|character|victim) (?:die[sd]?|killed)(?=[.!]|$)"
            r"|^(?:dead|death|slain|killed|die)(?=[.!]|$))",
            lambda found: "die",
        ),
        (rf"(?:loses? {_MINUS}?|{_MINUS}|and ){_AMOUNT} {_POINTS}{_SCORES_NAMED}{_NOT_THE_SCORE}{_LASTING}", _lose),
        (
            rf"(?:(?:reduce|decrease|lower)s? (?:\w+ )?|(?={_SCORE}[\w ,]{{0,40}}? (?:drop|fall|reduced|decrease)))"
            rf"{_SCORES_NAMED}(?: score)?(?: (?:is|are|all))?(?: (?:drops?|falls?|reduced|decrease[sd]?))? "
            rf"by {_MINUS}?{_AMOUNT}(?!/)(?: points?)?{_LASTING}",
            _lose,
        ),
        (rf"{_ONE_SCORE} {_MINUS}{_AMOUNT}{_LASTING}(?=[.,;)]|$)", _lose),
        (rf"(?:halves?|half) (?:\w+ )?{_ONE_SCORE}{_NOT_THE_SCORE}{_LASTING}", _lower),
        (
            rf"{_ONE_SCORE} (?:is )?(?:(?:lowered|reduced|drops) to|becomes) (?P<to>\d\d?)\b(?: \(.\d\))?{_LASTING}",
            _lower,
        ),
        (rf"(?:gains? \+?|\+){_AMOUNT} {_POINTS}{_SCORES_NAMED}{_NOT_THE_SCORE}(?! for)", _gain),
        (rf"increases? (?:\w+ )?{_SCORES_NAMED} by \+?{_AMOUNT}", _gain),
        (rf"(?:re)?(?:gain|cover)s? {_AMOUNT} (?:hp|hit points?)\b", lambda found: {"gain": f"{found.amount()} hp"}),
        (rf"{_TIME}['’]? (?:of )?bed ?rest", lambda found: {"bed_rest": found.time()}),
        (rf"(?:bed ?rest|bedridden)(?: for|:) {_TIME}", lambda found: {"bed_rest": found.time()}),
        (
            rf"(?:(?:heals?|healed|mends?|recovers?) (?:in|after)|(?:heals|healing time|recovery(?: time)?):) {_TIME}",
            _wound,
        ),
        (rf"(?:(?P<state>{_STATES})|{_OUT}) (?:for )?{_TIME}", _state),
        (
            rf"loses? (?:{_AMOUNT}|your|their|the) (?:(?P<side>left|right) )?"
            r"(?P<part>arm|leg|hand|foot|eye|ear|finger|toe)s?\b(?! or|,(?! and))",
            _part,
        ),
    ]
]
_ROLL_ON = re.compile(r"\broll (?:\w+ )?on (?:the )?([^.,;:()]{1,60})", re.IGNORECASE)
_FILLER = frozenset(
    [
        "the",
        "a",
        "table",
        "tables",
        "chart",
        "column",
        "sub",
        "subtable",
        "below",
        "next",
        "following",
        "source",
    ]
)


def suggest(reading: Reading) -> list[Suggestion]:
    """Every step that the rows' words suggest, in the order of the tables, the rows and the words."""
    names = [_telling_words(table.name) for table in reading.tables]
    return [
        Suggestion(table_at, row_at, *each)
        for table_at, table in enumerate(reading.tables)
        for row_at, row in enumerate(table.rows)
        for each in sorted(
            [*_effects(row), *_rolls(row, table_at, reading.tables, names)], key=lambda suggested: suggested[1]
        )
    ]


def _effects(row: Row) -> Iterator[tuple[str, int, Step, bool]]:
    taken: list[range] = []
    steps: list[Step] = []
    for pattern, step_for in _PHRASES:
        for words in islice(pattern.finditer(row.text), _MOST_OF_A_KIND):
            before = _sentence_before(row.text, words.start())
            if words[0].lower().startswith("and ") and not re.search(rf"(?i)\blose.*{_SCORE},? $", before):
                continue
            if _DENIED.search(before) or any(words.start() in span or words.end() - 1 in span for span in taken):
                continue
            taken.append(range(*words.span()))
            step = step_for(_Found(words, row))
            if save := _SAVE_OR.search(before):
                step = {
                    "save": (save["score"] or "")[:3].lower() or (save["against"] or "harm").lower(),
                    "failed": [step],
                }
                before = before[: save.start()]
            after = row.text[words.end() : words.end() + 12].lower().lstrip(", ")
            hedged = after.startswith(("if ", "each ", "every ", "per ", "on a ", "when", "or "))
            hedged = (hedged or after.startswith("unless")) and not (isinstance(step, dict) and "until" in step)
            if step not in steps:
                steps.append(step)
                yield words[0], words.start(), step, hedged or bool(_CONDITION.search(before))


def _sentence_before(text: str, at: int) -> str:
    return re.split(r"(?<!\bvs)[.!?] ", text[max(at - 200, 0) : at])[-1]


def _telling_words(text: str) -> set[str]:
    return {re.sub(r"(?:ies|y|s)$", "", word) for word in table_key(text).split("-") if word not in _FILLER}


def _rolls(row: Row, own: int, tables: Sequence[Table], names: list[set[str]]) -> Iterator[tuple[str, int, Step, bool]]:
    """A table that the words name, if only one fits them."""
    for words in _ROLL_ON.finditer(row.text):
        named, ending, *_ = [*re.split(r"(?i)\b((?:sub-?)?table(?: below)?|chart|column)\b", words[1]), ""]
        wanted = _telling_words(named)
        shared = [len(wanted & name) if at != own else 0 for at, name in enumerate(names)]
        if max(shared) and shared.count(max(shared)) == 1:
            target = tables[shared.index(max(shared))]
        elif not wanted and ending.endswith("below") and own + 1 < len(tables):
            target = tables[own + 1]
        else:
            continue
        before = _sentence_before(row.text, words.start())
        if target.name not in row.links and not _DENIED.search(before):
            phrase = row.text[words.start() : words.start(1) + len(named) + len(ending)]
            step = {"roll": table_key(target.name)}
            if added := re.match(r" (?:with|at) ([-+]\d{1,3})\b", row.text[words.start() + len(phrase) :]):
                step["add"] = added[1].lstrip("+")
            yield phrase, words.start(), step, bool(_CONDITION.search(before))


def phrases_of(row: Row) -> list[tuple[range, Step]]:
    """Where in a row's text each suggested effect comes from."""
    return [(range(start, start + len(phrase)), step) for phrase, start, step, _ in _effects(row)]
