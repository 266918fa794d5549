"""Exact odds: a crowd of sheets goes through the plan, and equal sheets merge after each stage."""

import heapq
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import partial
from math import gcd
from typing import Any

from zerohp.engine import FOREVER, Call, Move, Pass, Sheet, clock
from zerohp.engine.answers import left_over
from zerohp.engine.rolls import ROWS
from zerohp.odds.crowd import Crowd
from zerohp.odds.needs import Needs
from zerohp.odds.parting import parting_of
from zerohp.odds.plan import Keep, Plan, Probe, Stage, State
from zerohp.odds.worlds import Weigher, World
from zerohp.rules.steps import Let

Chances = dict[Any, Fraction]
_READING = "#reading"


class Exact:
    """Raises `TooLarge` once the weigher's budget is spent."""

    def __init__(self, plan: Plan, weigher: Weigher) -> None:
        self.plan, self.weigher = plan, weigher
        self.warnings: list[str] = []
        self._blank = World(plan.rules, Sheet({}), None, weigher)
        self._blank.ways = self._blank.out_of = 1
        self._blank.dice = ()
        self._known: dict[Hashable, dict[State, Crowd]] = {}

    def readings(self) -> Iterator[Chances]:
        """The chances of each value, at each probe in turn."""
        crowd = Crowd({self.plan.start: 1})
        for stage in self.plan.stages:
            move, needs = stage.move, stage.needs
            self.weigher.spend(len(crowd.ways))
            if isinstance(move, Probe):
                yield self._read(crowd, move, stage.during)
                if stage is not self.plan.stages[-1]:
                    crowd = self._narrowed(crowd, stage.during, stage.after, forget_rows=move.formula is None)
                continue
            assert needs
            crowd = self._simplified(self._advance_apart(crowd, move, needs, stage), stage)
        if all(state[2] for state in crowd.ways):
            unused = min((state[2] for state in crowd.ways), key=len)
            self.warnings.append(left_over(unused))

    def _advance_apart(self, crowd: Crowd, move: Move, needs: Needs, stage: Stage) -> Crowd:
        """What the move does not touch is set aside meanwhile, so states that differ only there share the work."""
        parting = parting_of(stage.during, stage.after, needs.touched)
        if len(crowd.ways) == 1 or not parting.worthwhile or any(state[2] for state in crowd.ways):
            return self._advance(crowd, move, needs, stage.during, stage.after)
        groups: dict[State, dict[State, int]] = {}
        for state, ways in crowd.ways.items():
            core, rest = parting.split(state)
            cores = groups.setdefault(rest, {})
            cores[core] = cores.get(core, 0) + ways
        after = Crowd()
        advanced: dict[Hashable, Crowd] = {}
        for rest, cores in groups.items():
            scale = gcd(*cores.values())
            shares = {core: ways // scale for core, ways in cores.items()}
            key = frozenset(shares.items())
            if key not in advanced:
                advanced[key] = self._advance(Crowd(shares), move, needs, parting.before, parting.after)
            self.weigher.spend(len(advanced[key].ways))
            after.add(advanced[key].mapped(partial(parting.join, rest)), scale, crowd.out_of)
            after.limit()
        return after.reduced()

    def _advance(self, crowd: Crowd, move: Move, needs: Needs, before: Keep, after: Keep) -> Crowd:
        if isinstance(move, Pass):
            return self._narrowed(self._wait(crowd, move, needs, before), before, after)
        return crowd.then(self._change(move, needs, before, after))

    def _world(self, state: State, keep: Keep) -> World:
        world = self._blank.fork(1, 1)
        world.values, world.effects, world.dice = self.plan.thaw(state, keep), state[1], state[2]
        return world

    def _change(self, call: Call, needs: Needs, before: Keep, after: Keep) -> Callable[[State], Crowd]:
        """What a call does to one state. It is remembered, so the fiftieth blow costs less than the first."""
        known = self._known.setdefault((call.block, tuple(call.given.items()), needs, before, after), {})
        freeze, weigher = self.plan.freeze, self.weigher

        def change(state: State) -> Crowd:
            crowd = known.get(state)
            if crowd is None:
                worlds = weigher.run(call, self._world(state, before), needs)
                weighed = ((freeze(w.values, w.effects, w.dice, after), w.ways, w.out_of) for w in worlds)
                crowd = known[state] = Crowd.of(weighed)
                weigher.spend(2 * len(crowd.ways))
            weigher.spend(len(crowd.ways) // 8)
            return crowd

        return change

    def _narrowed(self, crowd: Crowd, before: Keep, after: Keep, *, forget_rows: bool = False) -> Crowd:
        if before is after and not forget_rows:
            return crowd
        plan, forgotten = self.plan, {ROWS: ()} if forget_rows else {}
        return crowd.mapped(lambda s: plan.freeze(plan.thaw(s, before) | forgotten, s[1], s[2], after))

    def _simplified(self, crowd: Crowd, stage: Stage) -> Crowd:
        """Forget the timers that cannot run out in the time that is left, and most of what is known of the dead."""
        keep, dead = stage.after, stage.if_dead
        read = [name in dead.names for name in keep.names]

        def simpler(state: State) -> State:
            values, effects, dice = state
            if dice:
                return state
            if values[0]:
                values = tuple([value if is_read else None for value, is_read in zip(values, read, strict=True)])
                effects = dead.thin(effects)
            return values, effects and keep.beyond(effects, stage.horizon), ()

        return crowd.mapped(simpler) if len(crowd.ways) > 1 else crowd

    def _wait(self, crowd: Crowd, move: Pass, needs: Needs, keep: Keep) -> Crowd:
        """Each state jumps to its own next moment. States that reach one moment go on together."""
        round_length = self.plan.round_length
        aid = self._change(move.aid, needs, keep, keep) if move.aid else None
        outlooks: dict[State, tuple[int, bool]] = {}
        elapses: dict[int, Callable[[State], Crowd]] = {}

        def outlook(state: State) -> tuple[int, bool]:
            if state[0][0]:
                return FOREVER, False
            if (seen := outlooks.get(state)) is None:
                world = self._world(state, keep)
                helps = bool(move.aid and (state[2] or needs.lean.get(move.aid.block)) and clock.needs_aid(world))
                seen = outlooks[state] = clock.next_due(world), helps
            return seen

        at, moments, done = {0: crowd}, [0], Crowd()
        while moments and moments[0] < move.seconds:
            passed = heapq.heappop(moments)
            crowd = at.pop(passed).reduced()
            self.weigher.spend(2 * len(crowd.ways))
            if aid and passed % round_length == 0:
                crowd = crowd.then(lambda state: aid(state) if outlook(state)[1] else Crowd({state: 1}))
            leaving: dict[int, dict[State, int]] = {}
            for state, ways in crowd.ways.items():
                due, helps = outlook(state)
                # 0 stands for the dead, and for those to whom nothing more can happen.
                idle = state[0][0] or not state[1]
                span = 0 if idle else clock.stride(move, passed, due, round_length if helps else 0)
                leaving.setdefault(span, {})[state] = ways
            for span, states in leaving.items():
                group = Crowd(states, crowd.out_of)
                if not span:
                    done.add(group)
                    continue
                if span not in elapses:
                    elapses[span] = self._change(
                        Call(clock.ELAPSE, {**move.given, clock.SPAN: span}), needs, keep, keep
                    )
                group = group.then(elapses[span])
                if passed + span in at:
                    at[passed + span].add(group)
                else:
                    at[passed + span] = group
                    heapq.heappush(moments, passed + span)
        for crowd in at.values():
            done.add(crowd)
        return done.reduced()

    def _read(self, crowd: Crowd, probe: Probe, keep: Keep) -> Chances:
        formula, chances = probe.formula, Chances()
        counts: dict[Any, int] = {}
        for state, ways in crowd.ways.items():
            world = self._world(state, keep)
            if formula and formula.throws:
                world.ways, world.out_of, world.dice = ways, crowd.out_of, ()
                for each, _ in self.weigher.branches(Let(_READING, formula), world):
                    value = each.values[_READING]
                    chances[value] = chances.get(value, 0) + Fraction(each.ways, each.out_of)
            else:
                value = formula(world) if formula else world.values[ROWS]
                counts[value] = counts.get(value, 0) + ways
        return chances | {value: Fraction(ways, crowd.out_of) for value, ways in counts.items()}
