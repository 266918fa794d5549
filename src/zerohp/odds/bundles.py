"""Moving a crowd of packed sheets along, by their cores.

A large crowd is tied in bundles. A sheet's reserved bits may name one, and it then stands for every sheet in the
bundle, with its other bits set too. A bundle is opened only as far as a step must look, so a run of steps that cannot
tell 100,000 sheets apart takes no longer than it would for one.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from itertools import islice
from math import lcm
from operator import and_, or_
from typing import NamedTuple

from msgspec import Struct

from zerohp.formula import TooLarge
from zerohp.odds.crowd import Crowd, limit
from zerohp.odds.packing import RESERVED
from zerohp.odds.work import TOO_MANY, Budget

Sheets = dict[int, int]
"""Packed sheets, each with its ways."""

WORTH_TYING = 200
"""Sheets."""
_WORTH_KEEPING = 4
"""Sheets to a bundle."""
_MOST_HELD = 1_500_000
"""Sheets in all the bundles made since the crowd was tied, at about 100 bytes each."""


class Share(Struct, gc=False):
    """These sheets, with some bits flipped, at a chance of `ways` in `out_of`."""

    sheets: Sheets
    flip: int = 0
    ways: int = 1
    out_of: int = 1


class _Bundle(NamedTuple):
    sheets: Sheets
    bits: int
    """No sheet has any other."""


class Bundles:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._bundles = [_Bundle({0: 1}, 0)]
        """The first stands for no bundle."""
        self._opened: dict[tuple[int, int], Sheets] = {}
        self._forgotten: dict[tuple[int, int], Sheets] = {}
        self._sorted: dict[Hashable, dict[int, tuple[int, int]]] = {}
        self._inside = 0
        """No bundle has any other bit."""
        self._held = 0

    def tied(self, crowd: Crowd, *, afresh: bool = False) -> Crowd:
        """The crowd in one bundle, if it is large and its bundles have grown small. Any other crowd's are lost."""
        if not afresh and (len(crowd.ways) < WORTH_TYING or self.size(crowd) > _WORTH_KEEPING * len(crowd.ways)):
            return crowd
        crowd = self.loose(crowd).reduced()
        del self._bundles[1:]
        self._opened, self._forgotten, self._sorted = {}, {}, {}
        self._inside = self._held = 0
        if len(crowd.ways) < WORTH_TYING:
            return crowd
        common = reduce(and_, crowd.ways)
        sheets = {bits ^ common: ways for bits, ways in crowd.ways.items()}
        self._budget.spend_on_sheets(len(sheets))
        self._inside = reduce(or_, sheets)
        return Crowd(dict([self._bundled(sheets, self._inside, common)]), crowd.out_of)

    def size(self, crowd: Crowd) -> int:
        """At most this many sheets."""
        return sum([len(self._bundles[bits & RESERVED].sheets) for bits in crowd.ways])

    def loose(self, crowd: Crowd) -> Crowd:
        """The same crowd, out of its bundles."""
        return self._replaced(crowd, ~0, lambda number, _: self._bundles[number].sheets)

    def cores(self, crowd: Crowd, mask: int) -> Iterator[int]:
        """Each once. They are found as they are asked for."""
        seen = set()
        outers = {bits & (mask | RESERVED if mask & self._inside else mask) for bits in crowd.ways}
        for outer in outers:
            bundle = self._bundles[outer & RESERVED]
            for bits in bundle.sheets if bundle.bits & mask else (0,):
                if (core := (outer | bits) & mask) not in seen:
                    seen.add(core)
                    yield core

    def has_more_cores(self, crowd: Crowd, mask: int, than: int) -> bool:
        if len(crowd.ways) <= than and not mask & self._inside:
            return False
        return next(islice(self.cores(crowd, mask), than, None), None) is not None

    def opened(self, crowd: Crowd, mask: int) -> Crowd:
        """The same crowd, with none of these bits in a bundle."""
        return self._replaced(crowd, mask, self._open)

    def grouped(self, crowd: Crowd, mask: int) -> dict[int, Sheets]:
        return _grouped(self.opened(crowd, mask).ways, mask)

    def alike(self, crowd: Crowd, mask: int, first_of_kind: Callable[[int], int]) -> dict[int, Sheets]:
        """As `grouped`, but one core stands for all of its kind, which stay in their bundles."""
        groups: dict[int, Sheets] = {}
        for outer, sheets in _grouped(crowd.ways, mask | RESERVED).items():
            self._budget.spend_on_sheets(len(sheets))
            for first, (bits, ways) in self._sort(outer, mask, first_of_kind).items():
                _add(groups.setdefault(first, {}), sheets, outer & RESERVED ^ bits, ways)
        return groups

    def gathered(self, shares: Sequence[Share], out_of: int) -> Crowd:
        """`out_of` is the denominator of the crowd that the shares came from."""
        common = lcm(*{share.out_of for share in shares})
        self._budget.spend_on_sheets(sum([len(share.sheets) + 2 for share in shares]))
        after: Sheets = {}
        for share in shares:
            _add(after, share.sheets, share.flip, share.ways * (common // share.out_of))
            limit(after)
        return Crowd(after, out_of * common)

    def joined(self, crowds: Sequence[Crowd]) -> Crowd:
        return crowds[0] if len(crowds) == 1 else self.gathered([Share(c.ways, out_of=c.out_of) for c in crowds], 1)

    def then(self, crowd: Crowd, mask: int, change: Callable[[int], Crowd]) -> Crowd:
        """`change` gives the cores that one core can become."""
        sheets = self.opened(crowd, mask).ways
        changes = {core: change(core) for core in {bits & mask for bits in sheets}}
        common = lcm(*{each.out_of for each in changes.values()})
        after: Sheets = {}
        so_far, work = after.get, 0
        for bits, ways in sheets.items():
            cores = changes[core := bits & mask]
            rest, ways = bits ^ core, ways * (common // cores.out_of)
            for core, count in cores.ways.items():
                core |= rest
                after[core] = so_far(core, 0) + ways * count
            work += len(cores.ways)
            limit(after)
        self._budget.spend_on_sheets(len(sheets) + work)
        return Crowd(after, crowd.out_of * common)

    def mapped(self, crowd: Crowd, mask: int, change: Callable[[int], int]) -> Crowd:
        flips = {core: core ^ change(core) for core in self.cores(crowd, mask)}
        self._budget.spend(2 * len(flips))
        if not any(flips.values()):
            return crowd
        return self.opened(crowd, mask).mapped(lambda bits: bits ^ flips[bits & mask])

    def split(self, crowd: Crowd, mask: int, test: Callable[[int], object]) -> tuple[Crowd, Crowd]:
        """Those whose core passes a test, and the rest."""
        passing = set(filter(test, self.cores(crowd, mask)))
        if not passing:
            return Crowd(), crowd
        return self.opened(crowd, mask).split(lambda bits: bits & mask in passing)

    def without(self, crowd: Crowd, mask: int) -> Crowd:
        """The crowd with these bits forgotten."""
        crowd = self._replaced(crowd, mask, self._forget)
        return Crowd(_without(crowd.ways, mask), crowd.out_of) if mask else crowd

    def _replaced(self, crowd: Crowd, mask: int, by: Callable[[int, int], Sheets]) -> Crowd:
        """Each bundle that has any of these bits gives way to other sheets."""
        bundles = self._bundles
        numbers = {bits & RESERVED for bits in crowd.ways} if mask & self._inside else ()
        others = {number: by(number, inner) for number in numbers if (inner := bundles[number].bits & mask)}
        if not others:
            return crowd
        self._budget.spend_on_sheets(sum([len(others.get(bits & RESERVED, ())) or 1 for bits in crowd.ways]))
        after: Sheets = {}
        for outer, ways in crowd.ways.items():
            number = outer & RESERVED
            _add(after, others.get(number) or {number: 1}, outer ^ number, ways)
            limit(after)
        return Crowd(after, crowd.out_of)

    def _open(self, number: int, mask: int) -> Sheets:
        if (number, mask) not in self._opened:
            sheets, bits = self._bundles[number]
            groups: defaultdict[int, Sheets] = defaultdict(dict)
            for each, ways in sheets.items():
                core = each & mask
                groups[core][each ^ core] = ways
            self._budget.spend_on_sheets(2 * len(sheets))
            self._opened[number, mask] = dict(self._bundled(inner, bits ^ mask, core) for core, inner in groups.items())
        return self._opened[number, mask]

    def _sort(self, outer: int, mask: int, first_of_kind: Callable[[int], int]) -> dict[int, tuple[int, int]]:
        """One bundle for each kind that is in this sheet's."""
        if (outer, first_of_kind) not in self._sorted:
            sheets, bits = self._bundles[number := outer & RESERVED]
            firsts = {core: first_of_kind(outer & mask | core) for core in {each & mask for each in sheets}}
            kinds: dict[int, Sheets] = {first: {} for first in firsts.values()}
            for each, ways in sheets.items() if len(kinds) > 1 else ():
                kinds[firsts[each & mask]][each] = ways
            self._budget.spend_on_sheets(len(sheets) + len(firsts))
            self._sorted[outer, first_of_kind] = {
                first: self._bundled(inner, bits) if inner else (number, 1) for first, inner in kinds.items()
            }
        return self._sorted[outer, first_of_kind]

    def _forget(self, number: int, mask: int) -> Sheets:
        if (number, mask) not in self._forgotten:
            sheets, bits = self._bundles[number]
            self._budget.spend_on_sheets(len(sheets))
            rest = {0: sum(sheets.values())} if mask == bits else _without(sheets, mask)
            self._forgotten[number, mask] = dict([self._bundled(rest, bits ^ mask)])
        return self._forgotten[number, mask]

    def _bundled(self, sheets: Sheets, bits: int, outer: int = 0) -> tuple[int, int]:
        """The one sheet that stands for these, and its ways."""
        if len(sheets) == 1:
            ((only, ways),) = sheets.items()
            return outer | only, ways
        self._held += len(sheets)
        if self._held > _MOST_HELD:
            raise TooLarge(TOO_MANY)
        self._bundles.append(_Bundle(sheets, bits))
        return outer | len(self._bundles) - 1, 1


def _grouped(sheets: Sheets, mask: int) -> dict[int, Sheets]:
    groups: dict[int, Sheets] = {bits & mask: {} for bits in sheets}
    if len(groups) == 1:
        return dict.fromkeys(groups, sheets)
    for bits, ways in sheets.items():
        groups[bits & mask][bits] = ways
    return groups


def _add(into: Sheets, sheets: Sheets, flip: int, scale: int) -> None:
    so_far = into.get
    for bits, ways in sheets.items():
        bits ^= flip
        into[bits] = so_far(bits, 0) + ways * scale


def _without(sheets: Sheets, mask: int) -> Sheets:
    after: Sheets = {}
    so_far, keep = after.get, ~mask
    for bits, ways in sheets.items():
        bits &= keep
        after[bits] = so_far(bits, 0) + ways
    return after
