"""What one call of a wait does to one state. It is remembered, so the fiftieth round costs less than the first."""

from collections.abc import Callable, Hashable

from zerohp.engine import Call
from zerohp.odds.crowd import Crowd
from zerohp.odds.needs import Needs
from zerohp.odds.plan import Plan, move_key
from zerohp.odds.states import State, StateLayout
from zerohp.odds.weigher import Weigher, WeightedScene

Transition = Callable[[State], Crowd[State]]


class Transitions:
    def __init__(self, plan: Plan, weigher: Weigher) -> None:
        self.plan, self.weigher = plan, weigher
        self._known: dict[Hashable, dict[State, Crowd[State]]] = {}

    def scene(self, state: State, layout: StateLayout) -> WeightedScene:
        return WeightedScene(self.weigher, self.plan.thaw(state, layout), state.effects, state.dice)

    def of(self, call: Call, needs: Needs, layout: StateLayout) -> Transition:
        known = self._known.setdefault((move_key(call), needs, layout), {})
        freeze, budget = self.plan.freeze, self.weigher.budget

        def transition(state: State) -> Crowd[State]:
            crowd = known.get(state)
            if crowd is None:
                scenes = self.weigher.run(call, self.scene(state, layout), needs)
                weighed = [(freeze(s.values, s.effects, s.dice, layout), s.ways, s.out_of) for s in scenes]
                crowd = known[state] = Crowd.of(weighed)
                budget.spend(2 * len(crowd.ways))
            elif len(crowd.ways) >= 8:
                budget.spend(len(crowd.ways) // 8)
            return crowd

        return transition
