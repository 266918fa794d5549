"""Wounded bodies are of many kinds, but a formula that only counts their parts tells few of them apart."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache

from zerohp.formula import Formula, Value
from zerohp.formula.syntax import Query
from zerohp.odds.troop import Troop


def kinds_of_body(troop: Troop, formulas: Sequence[Formula], plain: int) -> Callable[[int], int]:
    """For a core, the first that was met with the same `plain` bits and the same values of the formulas."""

    def counter(query: Query) -> Callable[[int], Value]:
        return cache(lambda parts: troop.scene(parts, {}).query(query.function, query.word))

    queries = {query for formula in formulas for query in formula.queries}
    counters = [(counter(query), troop.packing.mask(troop.plan.index.queried(query))) for query in queries]
    by_counts: dict[Hashable, int] = {}
    by_values: dict[Hashable, int] = {}

    @cache
    def first_of_kind(core: int) -> int:
        counts = core & plain, *[count(core & parts) for count, parts in counters]
        if counts not in by_counts:
            scene = troop.scene(core, {})
            by_counts[counts] = by_values.setdefault((core & plain, *[each(scene) for each in formulas]), core)
        return by_counts[counts]

    return first_of_kind
