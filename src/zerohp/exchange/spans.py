"""The ranges that label rows, as people write them: 3-5, 3 to 5, 20+, 4 or less, 96-00."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from zerohp.exchange.model import Span

DASHES = "-‐‑‒–—―−﹘﹣－"
DASH = f"[{DASHES}]"
NUMBER = rf"(?:{DASH}|\+)?\d{{1,9}}"
THROUGH = rf"(?:{DASH}{{1,2}}?|to\b|through\b|thru\b|\.\.\.?|…|~)"
OR_MORE = r"(?:(?:or|and|&) ?(?:more|higher|above|over|greater|better|up)(?-i:(?![a-z])))"
OR_LESS = r"(?:(?:or|and|&) ?(?:less|lower|below|under|fewer|worse)(?-i:(?![a-z])))"
BOUND = r"(?:<=|>=|=<|=>|[<>≤≥]|up to|under|below|less than|over|above|more than|at least|at most)"

_RANGE = re.compile(rf"({NUMBER})(?: ?{THROUGH} ?({NUMBER}))? ?(?:(\+|{OR_MORE})|({DASH}|{OR_LESS}))?")
_BOUNDED = re.compile(rf"({BOUND}) ?({NUMBER})")
_FROM_BELOW = re.compile(rf"(?:<=|≤) ?{NUMBER} ?{THROUGH} ?({NUMBER})")
_DRESSING = re.compile(r"""^(?:[(\[#']|="|nat(?:ural)?\.? )|(?<=\d)(?:\.0+\b| ?%)|[.:)\]*†‡"¹²³⁴-⁹]+$""")
_DIGIT = re.compile(r"\d")
_RESPELT = [
    (re.compile(written), meant)
    for written, meant in (
        (r" ?\[\^\w+\]$", ""),
        (r"^\[(-?\d+), ?(-?\d+)\]$|^(\d+) (?:a|à|bis|até) (\d+)$", r"\1\3 to \2\4"),
        (r" ?\((?=or |and )", " "),
    )
]


def spans_of(label: str) -> list[Span]:
    """The ranges in a row's label, or none if it is not a label. Only a list such as `1, 5` has several."""
    if len(label) > 60 or not _DIGIT.search(label):
        return []
    label = label.strip().lower()
    for written, meant in _RESPELT:
        label = written.sub(meant, label)
    label = " ".join(_DRESSING.sub("", label).split())
    if whole := _span(label):
        return [whole]
    spans: list[Span] = []
    for part in re.split(r" ?(?:, ?or|[,/&]|\bor\b(?= \d)|\band\b(?= \d)) ?", label):
        span = _span(part)
        if span is None or re.fullmatch(r"0\d\d", part):  # 1,000 is not a list.
            return []
        if spans and spans[-1][1] is not None and spans[-1][1] + 1 == span[0]:
            span = spans.pop()[0], span[1]
        spans.append(span)
    return spans


def _span(label: str) -> Span | None:
    if found := _RANGE.fullmatch(re.sub(r"^(\d+ ?)--", r"\1-", label)):  # 3--5 is a typed dash, not a minus.
        first, last, more, less = found.groups()
        low = number(first)
        high = low if last is None else number(last)
        if last is None and first in ("00", "000"):
            low = high = 10 ** len(first)
        elif last is not None and low > 0 and not last.strip("0"):
            high = 10 ** len(last) if len(last) > 1 or low > 5 else 0
        low, high = sorted((low, high))
        return None if less else low, None if more else high
    if found := _BOUNDED.fullmatch(label):
        bound, edge = found[1], number(found[2])
        if bound in ("<", "under", "below", "less than"):
            return None, edge - 1
        if bound in (">", "over", "above", "more than"):
            return edge + 1, None
        return (edge, None) if bound in (">=", "=>", "≥", "at least") else (None, edge)
    if found := _FROM_BELOW.fullmatch(label):
        return None, number(found[1])
    return None


def number(text: str) -> int:
    return int(re.sub(DASH, "-", text))


def label_of(span: Span) -> str:
    """A range as a ruleset file spells it."""
    low, high = span
    if low is None:
        return "any" if high is None else f"{high} or less"
    if high is None:
        return f"{low}+"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"


def listed(spans: Iterable[Span]) -> str:
    labels = [label_of(span) for span in islice(spans, 9)]
    return ", ".join(labels[:8]) + (" and more" if len(labels) > 8 else "")


FAR = 10**12
"""Stands for an open end wherever ranges are compared."""


def closed(span: Span) -> tuple[int, int]:
    return -FAR if span[0] is None else span[0], FAR if span[1] is None else span[1]


def opened(low: int, high: int) -> Span:
    return None if low <= -FAR else low, None if high >= FAR else high


def overlap(one: Span, other: Span) -> bool:
    (low, high), (other_low, other_high) = closed(one), closed(other)
    return low <= other_high and other_low <= high


def in_turn(spans: Sequence[Span]) -> bool:
    return all(follows(*pair) for pair in pairwise(spans))


def follows(before: Span, after: Span) -> bool:
    """Whether `after` is the very next range, counting up or down, and from 16 to 21 as a d66 does."""
    (low, high), (next_low, next_high) = closed(before), closed(after)
    if next_low == high + 1 or next_high == low - 1:
        return True
    if before == (9, 9) and after == (0, 0):
        return True
    return high > 10 and high % 10 in (4, 6, 8) and next_low in (high // 10 * 10 + 11, high // 100 * 100 + 111)
