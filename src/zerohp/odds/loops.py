"""Where rules that can go round for ever leave a character in the end: an absorbing chain, solved in fractions."""

from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

from zerohp.odds.crowd import Crowd

NEGLIGIBLE = 1e-30
"""The most that the chance of still going round may be, when the wait is over."""
_TURNS_TRIED = 50


class Loop:
    """`turns` says where each state in the loop goes next. Any other state is a way out."""

    def __init__(self, turns: dict[int, Crowd]) -> None:
        self._chances = {state: crowd.chances() for state, crowd in turns.items()}

    @property
    def goes_round(self) -> bool:
        try:
            TopologicalSorter(self._chances).prepare()
        except CycleError:
            return True
        return False

    def surely_ends_within(self, turns: int) -> bool:
        """Each run of a few turns leaves at most a certain share in the loop, wherever in it they began."""
        onward = {state: {to: float(chance) for to, chance in row.items()} for state, row in self._chances.items()}
        staying = dict.fromkeys(onward, 1.0)
        for _ in range(_TURNS_TRIED):
            staying = {
                state: sum(chance * staying.get(to, 0) for to, chance in row.items()) for state, row in onward.items()
            }
        return min(1.0, max(staying.values())) ** (turns // _TURNS_TRIED) <= NEGLIGIBLE

    def ends(self) -> dict[int, Crowd]:
        """The chance of each way out, from each state. One by one, each state is replaced by where it leads."""
        rows = {state: dict(row) for state, row in self._chances.items()}
        for state, row in rows.items():
            leaving = 1 - row.pop(state, Fraction())
            for to in row:
                row[to] /= leaving
            for other in rows.values():
                if via := other.pop(state, None):
                    for to, chance in row.items():
                        other[to] = other.get(to, Fraction()) + via * chance
        return {
            state: Crowd.of([(to, chance.numerator, chance.denominator) for to, chance in row.items()])
            for state, row in rows.items()
        }
