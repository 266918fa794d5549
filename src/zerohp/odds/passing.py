"""Time passing for a packed crowd. A wait is taken only by the cores, and only with the timers that can matter."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from math import gcd, isqrt

from msgspec.structs import replace

from zerohp.engine import FOREVER, Effect, Pass
from zerohp.odds.bundles import Share
from zerohp.odds.crowd import Crowd
from zerohp.odds.needs import Needs, cell
from zerohp.odds.plan import Stage, move_key
from zerohp.odds.stepping import Steppers
from zerohp.odds.troop import Troop
from zerohp.odds.waiting import Wait, timer_is_idle

_PARTY = "#party"
_Party = frozenset[tuple[int, int]]
"""Cores that wait together, each with its ways."""


class Passing:
    def __init__(self, troop: Troop, steppers: Steppers) -> None:
        self.troop, self.packing, self.bundles = troop, troop.packing, troop.bundles
        self._steppers = steppers
        self._waited: dict[Hashable, dict[_Party, Crowd]] = {}

    def through(self, move: Pass, needs: Needs, stage: Stage, crowd: Crowd) -> Crowd:
        """A timer that outlasts the wait is cut to just longer, and gets the rest of its time back afterwards."""
        effects, layout = self.troop.plan.rules.effects, stage.before
        idle = [k for k in self._timed(crowd) if k in layout.effects and timer_is_idle(k, layout, needs)]
        idle = [key for key in idle if not effects[key].lethal]
        for key in idle:
            crowd = self._retimed(crowd, key, partial(_cut, just_longer=move.seconds + 1))
        crowd = self._by_cores(move, needs, stage, crowd)
        for key in idle:
            crowd = self._retimed(crowd, key, _given_back)
        return self.troop.narrowed(crowd, stage.before, stage.after)

    def without_distant_timers(self, crowd: Crowd, stage: Stage) -> Crowd:
        """A timer that cannot run out in the time that is left, and that nothing reads, is as good as none."""
        for key in self._timed(crowd):
            if cell.effect(key) in stage.after.live and not stage.after.reads_timer(key):
                crowd = self._retimed(crowd, key, partial(_endless, horizon=stage.horizon))
        return crowd

    def _timed(self, crowd: Crowd) -> list[str]:
        """The effects whose timers might keep sheets apart."""
        timed = self.packing.timed
        return sorted(timed) if timed and self.bundles.size(crowd) > 1 and not self.troop.has_dice(crowd) else []

    def _retimed(self, crowd: Crowd, key: str, change: "_Retiming") -> Crowd:
        packing, surplus = self.packing, cell.timer(key)

        def retimed(core: int) -> int:
            effects, seconds = change(packing.effects(core), packing.values(core).get(surplus, 0))
            return packing.pack([(surplus, seconds)] if seconds else [], effects)

        return self.bundles.mapped(crowd, packing.mask([cell.effect(key), surplus]), retimed)

    def _by_cores(self, move: Pass, needs: Needs, stage: Stage, crowd: Crowd) -> Crowd:
        bundles, mask = self.bundles, self.troop.mask(crowd, stage.before, needs.touched)
        if not bundles.has_more_cores(crowd, mask, isqrt(bundles.size(crowd))):
            crowd = bundles.opened(crowd, mask)
            alone = {core: frozenset([(core, 1)]) for core in bundles.cores(crowd, mask)}
            waited = self._all_waited(move, needs, stage, alone.values())
            return bundles.then(crowd, mask, lambda core: waited[alone[core]])
        # Many cores wait as one party, as they soon merge. That is done once for all who have them in like proportions.
        parties = []
        for rest, sheets in bundles.grouped(bundles.loose(crowd), ~mask).items():
            scale = gcd(*sheets.values())
            parties.append((frozenset([(bits ^ rest, ways // scale) for bits, ways in sheets.items()]), rest, scale))
        self.troop.weigher.budget.spend(2 * len(parties))
        waited = self._all_waited(move, needs, stage, [party for party, _, _ in parties])
        shares = [Share(waited[party].ways, rest, scale, waited[party].out_of) for party, rest, scale in parties]
        return bundles.gathered(shares, crowd.out_of)

    def _all_waited(self, move: Pass, needs: Needs, stage: Stage, parties: Iterable[_Party]) -> dict[_Party, Crowd]:
        """Those that have not waited so before go in one crowd, each with a badge, to share the engine's work."""
        waited = self._waited.setdefault((move_key(move), needs), {})
        new = [party for party in dict.fromkeys(parties) if party not in waited]
        if not new:
            return waited
        badges = {self.packing.pack([(_PARTY, number)]): party for number, party in enumerate(new)}
        crowd = Crowd({badge | core: ways for badge, party in badges.items() for core, ways in party})
        crowd = Wait(self._steppers(needs, stage.before, stage.before), move).through(crowd, move.seconds)
        for badge, sheets in self.bundles.grouped(crowd, self.packing.mask([_PARTY])).items():
            waited[badges[badge]] = Crowd({bits ^ badge: ways for bits, ways in sheets.items()}, crowd.out_of).reduced()
        return waited


_Timers = tuple[tuple[Effect, ...], int]
"""The effects of one kind, and the seconds that have been cut from them."""
_Retiming = Callable[[tuple[Effect, ...], int], _Timers]


def _cut(effects: tuple[Effect, ...], _: int, just_longer: int) -> _Timers:
    """It must be the only one of its kind, to be known again."""
    if len(effects) == 1 and just_longer < effects[0].left < FOREVER:
        return (replace(effects[0], left=just_longer),), effects[0].left - just_longer
    return effects, 0


def _given_back(effects: tuple[Effect, ...], surplus: int) -> _Timers:
    return tuple([replace(each, left=each.left + surplus) for each in effects]), 0


def _endless(effects: tuple[Effect, ...], _: int, horizon: int) -> _Timers:
    return tuple([replace(each, left=FOREVER) if each.left > horizon else each for each in effects]), 0
