"""A crowd through a wait. Each sheet jumps to its own next moment, and those that reach one moment go on together."""

import heapq
from collections.abc import Callable
from functools import cache, cached_property

from msgspec.structs import replace

from zerohp.engine import FOREVER, Call, Effect, Pass, clock
from zerohp.odds.bundles import Share
from zerohp.odds.crowd import Crowd
from zerohp.odds.loops import Loop
from zerohp.odds.needs import Needs, cell
from zerohp.odds.states import StateLayout
from zerohp.odds.stepping import Stepper
from zerohp.rules.basics import FIRST_AID

LONG_RUN = 1_000
"""A loop is followed to its end only where there is time for this many turns of it. Fewer are taken one by one."""
MOST_IN_A_LOOP = 200
_FIRST_LOOK_FOR_LOOPS = 64


class Wait:
    """Its sheets are packed, and in no bundle."""

    def __init__(self, stepper: Stepper, move: Pass) -> None:
        self.stepper, self.move, self.needs, self.layout = stepper, move, stepper.needs, stepper.layout
        self.troop, self.packing, self.budget = stepper.troop, stepper.packing, stepper.weigher.budget
        self.round_length = self.troop.plan.round_length
        (elapse,) = self.needs.in_turn[clock.ELAPSE]
        assert elapse.fork
        self._aid_reads = self.needs.reads.get(move.aid.block, cell.NONE) if move.aid else cell.NONE
        self._wounds = self.layout.index.answering(FIRST_AID)
        self._in_sight = elapse.fork.cells | (cell.effects(self._wounds) & self.needs.touched)
        self._outlook = cache(self._outlook_of)
        self._tended = cache(self._after_aid)
        self._aided = cache(self._aid_given)

    def through(self, crowd: Crowd, seconds: int) -> Crowd:
        arriving, moments, done = {0: [crowd]}, [0], []
        taken, next_look, joined = 0, _FIRST_LOOK_FOR_LOOPS, self.troop.bundles.joined
        while moments and moments[0] < seconds:
            passed = heapq.heappop(moments)
            crowd = joined(arriving.pop(passed)).reduced()
            self.budget.spend_on_sheets(3 * len(crowd.ways))
            taken += 1
            if taken >= next_look and (busy := self._busy(crowd, passed, seconds)):
                next_look = 2 * taken
                crowd = self._past_loops(crowd, busy, seconds - passed)
            for span, group in self._onward(crowd, passed, seconds).items():
                if not span:
                    done.append(group)
                elif passed + span in arriving:
                    arriving[passed + span].append(group)
                else:
                    arriving[passed + span] = [group]
                    heapq.heappush(moments, passed + span)
        return joined([*done, *arriving.get(seconds, ())]).reduced()

    def _onward(self, crowd: Crowd, passed: int, seconds: int) -> dict[int, Crowd]:
        """The crowd at its next moments, by the seconds until each. At 0 are those to whom nothing more can happen."""
        if passed % self.round_length == 0:
            crowd = self._with_aid(crowd)
        leaving: dict[int, dict[int, int]] = {}
        for core, sheets in self.troop.bundles.grouped(crowd, self._sight(crowd)).items():
            span = self._span_of(core, passed)
            leaving.setdefault(0 if span == FOREVER else min(span, seconds - passed), {}).update(sheets)
        groups = {span: Crowd(sheets, crowd.out_of) for span, sheets in leaving.items()}
        return {span: self._elapsed(group, span) if span else group for span, group in groups.items()}

    def _sight(self, crowd: Crowd) -> int:
        """The bits that say when something next happens."""
        return self.troop.mask(crowd, self.layout, self._in_sight)

    def _outlook_of(self, core: int) -> tuple[int, bool]:
        """The seconds until something falls due, and whether a helper would try meanwhile."""
        self.budget.spend(1)
        aid, scene = self.move.aid, self.troop.scene(core, self.troop.standing)
        if scene.values["dead"] or not scene.effects:
            return FOREVER, False
        helps = bool(aid and (scene.dice or self.needs.keeps(aid.block)) and clock.needs_aid(scene))
        return clock.next_due(scene), helps

    def _span_of(self, core: int, passed: int = 0) -> int:
        due, helps = self._outlook(core)
        return min(due, self.round_length - passed % self.round_length) if helps else due

    def _span(self, sheet: int) -> int:
        return self._span_of(sheet & self._sight(Crowd({sheet: 1})))

    def _with_aid(self, crowd: Crowd) -> Crowd:
        if not self.move.aid:
            return crowd
        mask = self._sight(crowd) | self.troop.mask(crowd, self.layout, self._aid_reads)
        return self.troop.bundles.then(crowd, mask, self._tended)

    def _after_aid(self, core: int) -> Crowd:
        alone = Crowd({core: 1})
        if not self._outlook(core & self._sight(alone))[1]:
            return alone
        wounds = [effect for effect in self.packing.effects(core) if effect.key in self._tended_alike]
        # Aid can end a wound, but can change only one that ticks.
        if len(wounds) != 1 or wounds[0].tick or self.troop.has_dice(alone):
            return self._aided(core)
        (wound,) = wounds
        stand_in = self.packing.pack((), (replace(wound, left=1),))
        flip, mask = stand_in ^ self.packing.pack((), (wound,)), self.packing.mask([cell.effect(wound.key)])
        return self._aided(core ^ flip).mapped(lambda sheet: sheet ^ flip if sheet & mask == stand_in else sheet)

    def _aid_given(self, core: int) -> Crowd:
        assert self.move.aid
        return self.stepper.through(self.move.aid, Crowd({core: 1}))

    @cached_property
    def _tended_alike(self) -> set[str]:
        """The wounds, if first aid on one alone goes the same way however long it has left."""
        return set() if cell.TIME_ASKED in self._aid_reads or self._wounds & self.needs.may_begin else self._wounds

    def _elapsed(self, crowd: Crowd, span: int) -> Crowd:
        return self.stepper.through(Call(clock.ELAPSE, {**self.move.given, clock.SPAN: span}), crowd)

    # Loops with no last round.

    def _busy(self, crowd: Crowd, passed: int, seconds: int) -> list[int]:
        """Those to whom things happen so often that the rest of the wait is a long run."""
        if self.move.aid and passed % self.round_length:
            return []
        sight = self._sight(crowd)
        return [sheet for sheet in crowd.ways if self._span_of(sheet & sight) * LONG_RUN <= seconds - passed]

    def _past_loops(self, crowd: Crowd, busy: list[int], seconds: int) -> Crowd:
        """Those caught in a loop are put at once where it would leave them, as it does not matter when that is."""
        ends: dict[int, Crowd] = {}
        for sheet in busy:
            if sheet not in ends:
                ends |= self._ends_of_loop(sheet, seconds)
        if ends:
            self.troop.weigher.noticed.long_run = True
        return self._then(crowd, lambda sheet: ends.get(sheet) or Crowd({sheet: 1}))

    def _ends_of_loop(self, start: int, seconds: int) -> dict[int, Crowd]:
        """Where each sheet of a loop ends up. Nothing if there is no loop, or if how long it takes could matter."""
        slow = [each for each in self._timed(start) if self._span(start) * LONG_RUN <= _due(each)]
        if not all(timer_is_idle(each.key, self.layout, self.needs) for each in slow):
            return {}
        window = min([seconds, *map(_due, slow)])
        longest_turn = window // LONG_RUN
        turns: dict[int, Crowd] = {}
        exits: dict[int, Crowd] = {}
        unseen = [start]
        while unseen:
            sheet = unseen.pop()
            if sheet in turns or sheet in exits:
                continue
            in_the_loop = self._span(sheet) <= longest_turn
            after = self._turn(sheet, slow) if in_the_loop else self._settled(sheet, slow, seconds // 2)
            if after is None or len(turns) > MOST_IN_A_LOOP:
                return {}
            (turns if in_the_loop else exits)[sheet] = after
            unseen += after.ways if in_the_loop else ()
        self.budget.spend(len(turns) ** 2)
        loop = Loop(turns)
        if not (loop.goes_round and loop.surely_ends_within(window // 2 // max(map(self._span, turns)))):
            return {}
        return {sheet: self._then(ends, exits.__getitem__) for sheet, ends in loop.ends().items()}

    def _then(self, crowd: Crowd, change: Callable[[int], Crowd]) -> Crowd:
        return self.troop.bundles.then(crowd, self.packing.whole, change).reduced()

    def _timed(self, sheet: int) -> list[Effect]:
        """The effects of the living whose time this wait counts."""
        counted = self.troop.mask(Crowd({sheet: 1}), self.layout, self.needs.reads[clock.ELAPSE])
        scene = self.troop.scene(sheet & counted, {})
        return [] if scene.values["dead"] else [each for each in scene.effects if _due(each) < FOREVER]

    def _turn(self, sheet: int, slow: list[Effect]) -> Crowd | None:
        """A sheet at its next moment, with the slow timers put back. None if one of those did not simply run on."""
        self.budget.spend(4)
        tended = self._with_aid(Crowd({sheet: 1}))
        shares = []
        for each, ways in tended.ways.items():
            span = self._span(each)
            if span > self._span(sheet):
                # Help has put an end to what came round so often.
                shares.append(Share({each: ways}))
                continue
            if self.move.aid and span % self.round_length:
                return None
            later = self._elapsed(Crowd({each: 1}), span)
            if any(effect in slow for end in later.ways for effect in self._timed(end)):
                return None
            shares.append(Share(self._put_back(later, slow, span).ways, ways=ways, out_of=later.out_of))
        return self.troop.bundles.gathered(shares, tended.out_of)

    def _settled(self, sheet: int, slow: list[Effect], seconds: int) -> Crowd | None:
        """What becomes of one who has left a loop. None if that could depend on when they left."""
        alone = Crowd({sheet: 1})
        if all(effect in slow for effect in self._timed(sheet)):
            return None if self._outlook(sheet & self._sight(alone))[1] else alone
        if slow:
            return None
        after = self.through(alone, seconds)
        return after if all(self._span(each) == FOREVER for each in after.ways) else None

    def _put_back(self, crowd: Crowd, slow: list[Effect], span: int) -> Crowd:
        """The crowd as if that much time had not passed for the slow effects."""
        was = {
            replace(
                each, left=each.left if each.left == FOREVER else each.left - span, tick=max(0, each.tick - span)
            ): each
            for each in slow
        }
        return crowd.mapped(lambda sheet: self.packing.changed(sheet, lambda each: was.get(each, each)))


def timer_is_idle(key: str, layout: StateLayout, needs: Needs) -> bool:
    """Whether nothing that happens in a wait can depend on just how long an effect has left."""
    return not (key in needs.may_begin or layout.reads_timer(key))


def _due(effect: Effect) -> int:
    return min(effect.left, effect.tick or FOREVER)
