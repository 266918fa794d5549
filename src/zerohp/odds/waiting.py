"""A crowd through a wait. Each state jumps to its own next moment, and those that reach one moment go on together."""

import heapq
from functools import cache, cached_property

from msgspec.structs import replace

from zerohp.engine import FOREVER, Call, Effect, Pass, clock
from zerohp.odds.crowd import Crowd
from zerohp.odds.loops import Loop
from zerohp.odds.needs import Needs, cell
from zerohp.odds.states import State, StateLayout
from zerohp.odds.transitions import Transition, Transitions
from zerohp.rules.basics import FIRST_AID

LONG_RUN = 1_000
"""A loop is followed to its end only where there is time for this many turns of it. Fewer are taken one by one."""
MOST_IN_A_LOOP = 200
_FIRST_LOOK_FOR_LOOPS = 64


class Wait:
    def __init__(self, transitions: Transitions, move: Pass, needs: Needs, layout: StateLayout) -> None:
        self.transitions, self.move, self.needs, self.layout = transitions, move, needs, layout
        self.budget, self.round_length = transitions.weigher.budget, transitions.plan.round_length
        self._aid = transitions.of(move.aid, needs, layout) if move.aid else None
        self._outlooks: dict[State, tuple[int, bool]] = {}
        self._tended = cache(self._after_aid)
        self._elapses: dict[int, Transition] = {}

    def through(self, crowd: Crowd[State], seconds: int) -> Crowd[State]:
        arriving, moments = {0: crowd}, [0]
        done: Crowd[State] = Crowd()
        taken, next_look = 0, _FIRST_LOOK_FOR_LOOPS
        while moments and moments[0] < seconds:
            passed = heapq.heappop(moments)
            crowd = arriving.pop(passed).reduced()
            self.budget.spend(2 * len(crowd.ways))
            taken += 1
            if taken >= next_look and (busy := self._busy(crowd, passed, seconds)):
                next_look = 2 * taken
                crowd = self._past_loops(crowd, busy, seconds - passed)
            for span, group in self._onward(crowd, passed, seconds).items():
                if not span:
                    done.add(group)
                elif passed + span in arriving:
                    arriving[passed + span].add(group)
                else:
                    arriving[passed + span] = group
                    heapq.heappush(moments, passed + span)
        for crowd in arriving.values():
            done.add(crowd)
        return done.reduced()

    def _onward(self, crowd: Crowd[State], passed: int, seconds: int) -> dict[int, Crowd[State]]:
        """The crowd at its next moments, by the seconds until each. At 0 are those to whom nothing more can happen."""
        if self._aid and passed % self.round_length == 0:
            crowd = crowd.then(self._tended)
        leaving: dict[int, dict[State, int]] = {}
        for state, ways in crowd.ways.items():
            span = self._span(state, passed)
            leaving.setdefault(0 if span == FOREVER else min(span, seconds - passed), {})[state] = ways
        groups = {span: Crowd(states, crowd.out_of) for span, states in leaving.items()}
        return {span: group.then(self._elapse(span)) if span else group for span, group in groups.items()}

    def _outlook(self, state: State) -> tuple[int, bool]:
        """The seconds until something falls due, and whether a helper would try meanwhile."""
        outlook = self._outlooks.get(state)
        if outlook is None:
            aid, outlook = self.move.aid, (FOREVER, False)
            if state.effects and not state.dead:
                scene = self.transitions.scene(state, self.layout)
                helps = bool(aid and (state.dice or self.needs.keeps(aid.block)) and clock.needs_aid(scene))
                outlook = clock.next_due(scene), helps
            self._outlooks[state] = outlook
        return outlook

    def _span(self, state: State, passed: int = 0) -> int:
        due, helps = self._outlook(state)
        return min(due, self.round_length - passed % self.round_length) if helps else due

    def _after_aid(self, state: State) -> Crowd[State]:
        if not (self._aid and self._outlook(state)[1]):
            return Crowd({state: 1})
        wounds = [effect for effect in state.effects if effect.key in self._tended_alike]
        if len(wounds) != 1 or state.dice:
            return self._aid(state)
        key, left = wounds[0].key, wounds[0].left
        return self._aid(_with_left(state, key, 1)).mapped(lambda after: _with_left(after, key, left))

    @cached_property
    def _tended_alike(self) -> set[str]:
        """The wounds, if first aid on one alone goes the same way however long it has left."""
        wounds = self.layout.index.answering(FIRST_AID)
        reads = self.needs.reads.get(self.move.aid.block, cell.NONE) if self.move.aid else cell.NONE
        return set() if cell.TIME_ASKED in reads or wounds & self.needs.may_begin else wounds

    def _elapse(self, span: int) -> Transition:
        if span not in self._elapses:
            call = Call(clock.ELAPSE, {**self.move.given, clock.SPAN: span})
            self._elapses[span] = self.transitions.of(call, self.needs, self.layout)
        return self._elapses[span]

    # Loops with no last round.

    def _busy(self, crowd: Crowd[State], passed: int, seconds: int) -> list[State]:
        """Those to whom things happen so often that the rest of the wait is a long run."""
        if self._aid and passed % self.round_length:
            return []
        return [state for state in crowd.ways if self._span(state) * LONG_RUN <= seconds - passed]

    def _past_loops(self, crowd: Crowd[State], busy: list[State], seconds: int) -> Crowd[State]:
        """Those caught in a loop are put at once where it would leave them, as it does not matter when that is."""
        ends: dict[State, Crowd[State]] = {}
        for state in busy:
            if state not in ends:
                ends |= self._ends_of_loop(state, seconds)
        if ends:
            self.transitions.weigher.noticed.long_run = True
        return crowd.then(lambda state: ends.get(state) or Crowd({state: 1}))

    def _ends_of_loop(self, start: State, seconds: int) -> dict[State, Crowd[State]]:
        """Where each state of a loop ends up. Nothing if there is no loop, or if how long it takes could matter."""
        slow = [each for each in start.effects if self._span(start) * LONG_RUN <= _due(each) < FOREVER]
        if not all(timer_is_idle(each.key, self.layout, self.needs) for each in slow):
            return {}
        window = min([seconds, *map(_due, slow)])
        longest_turn = window // LONG_RUN
        turns: dict[State, Crowd[State]] = {}
        exits: dict[State, Crowd[State]] = {}
        unseen = [start]
        while unseen:
            state = unseen.pop()
            if state in turns or state in exits:
                continue
            in_the_loop = self._span(state) <= longest_turn
            after = self._turn(state, slow) if in_the_loop else self._settled(state, slow, seconds // 2)
            if after is None or len(turns) > MOST_IN_A_LOOP:
                return {}
            (turns if in_the_loop else exits)[state] = after
            unseen += after.ways if in_the_loop else ()
        self.budget.spend(len(turns) ** 2)
        loop = Loop(turns)
        if not (loop.goes_round and loop.surely_ends_within(window // 2 // max(map(self._span, turns)))):
            return {}
        return {state: ends.then(exits.__getitem__) for state, ends in loop.ends().items()}

    def _turn(self, state: State, slow: list[Effect]) -> Crowd[State] | None:
        """A state at its next moment, with the slow timers put back. None if one of those did not simply run on."""
        self.budget.spend(4)
        tended = self._tended(state)
        after: Crowd[State] = Crowd()
        for each, ways in tended.ways.items():
            span = self._span(each)
            if span > self._span(state):
                # Help has put an end to what came round so often.
                after.add(Crowd({each: ways}, tended.out_of))
                continue
            if self._aid and span % self.round_length:
                return None
            later = self._elapse(span)(each)
            if any(effect in slow for end in later.ways if not end.dead for effect in end.effects):
                return None
            after.add(_put_back(later, slow, span), ways, tended.out_of)
        return after

    def _settled(self, state: State, slow: list[Effect], seconds: int) -> Crowd[State] | None:
        """What becomes of one who has left a loop. None if that could depend on when they left."""
        if state.dead or all(effect in slow or _due(effect) == FOREVER for effect in state.effects):
            return None if self._outlook(state)[1] else Crowd({state: 1})
        if slow:
            return None
        after = self.through(Crowd({state: 1}), seconds)
        return after if all(self._span(each) == FOREVER for each in after.ways) else None


def timer_is_idle(key: str, layout: StateLayout, needs: Needs) -> bool:
    """Whether nothing that happens in a wait can depend on just how long an effect has left."""
    return not (key in needs.may_begin or layout.reads_timer(key))


def _with_left(state: State, key: str, left: int) -> State:
    return State(state.values, tuple([replace(e, left=left) if e.key == key else e for e in state.effects]))


def _due(effect: Effect) -> int:
    return min(effect.left, effect.tick or FOREVER)


def _put_back(crowd: Crowd[State], slow: list[Effect], span: int) -> Crowd[State]:
    """The crowd as if that much time had not passed for the slow effects."""
    was = {
        replace(each, left=each.left if each.left == FOREVER else each.left - span, tick=max(0, each.tick - span)): each
        for each in slow
    }
    return crowd.mapped(lambda state: replace(state, effects=tuple(was.get(each, each) for each in state.effects)))
