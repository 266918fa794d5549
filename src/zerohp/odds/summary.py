"""What a referee wants to know of a blow, without having to ask in formulas."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from zerohp.engine import Answer, Blow, Move, Sheet
from zerohp.formula import Value, parse
from zerohp.odds.exact import Chances
from zerohp.odds.figures import Figure, chance_figure, mean_figure
from zerohp.odds.inquiry import Inquiry
from zerohp.odds.plan import Probe
from zerohp.odds.sampling import Progress
from zerohp.rules import Ruleset

NEGLECT = "wait 1 year"
_UNHARMED, _MAIMED, _WHOLE = "not dead and not harmed", "not dead and maimed", "not dead and not maimed"


class RowChance(Struct, frozen=True):
    """The chance that a row comes up during one step."""

    step: str
    table: str
    table_name: str
    row: str
    figure: Figure


class Summary(Struct, frozen=True):
    """`figures` has dead_at_once, dead_untended, dead_tended, maimed, whole, unharmed and days_in_bed."""

    figures: dict[str, Figure]
    rows: tuple[RowChance, ...]
    aftercare: tuple[str, ...]
    """The steps that stand for being tended."""
    assumed: dict[str, Value]
    warnings: tuple[str, ...]

    @property
    def samples(self) -> int:
        """The fewest samples behind any figure, or 0 if all are exact."""
        figures = [*self.figures.values(), *(row.figure for row in self.rows)]
        return min((figure.samples for figure in figures if figure.samples), default=0)

    @property
    def exact(self) -> bool:
        return not self.samples

    def to_json(self) -> dict[str, Any]:
        rows = [
            {"step": row.step, "table": row.table, "row": row.row, "name": row.figure.label} | row.figure.to_json()
            for row in self.rows
        ]
        return {
            "exact": self.exact,
            **({"samples": self.samples} if self.samples else {}),
            "odds": {},
            "figures": {key: figure.to_json() for key, figure in self.figures.items()},
            "rows": rows,
            "aftercare": list(self.aftercare),
            "assumed": self.assumed,
            "warnings": list(self.warnings),
        }


def summarise(
    blow: Blow,
    *,
    dice: Iterable[Answer] | str = (),
    sample: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    patience: float = 1.0,
    rows: bool = True,
) -> Summary:
    inquiry = Inquiry(blow, dice=dice, sample=sample, seed=seed, progress=progress, patience=patience)
    steps = [(str(order), inquiry.moves([order])) for order in blow.orders]
    now = [move for _, moves in steps for move in moves]
    care = inquiry.moves(blow.rules.aftercare)
    at_once = inquiry.odds(now, ["dead", _UNHARMED, "bed_rest"])
    tended = inquiry.odds([*now, *care], ["dead", _MAIMED, _WHOLE])
    untended = inquiry.odds([*now, *inquiry.moves([NEGLECT])], ["dead"])
    figures = {
        key: chance_figure(key, label, odds.chance(formula), odds.samples)
        for key, label, odds, formula in (
            ("dead_at_once", "Dead at once", at_once, "dead"),
            ("dead_untended", "Dead if nobody helps", untended, "dead"),
            ("dead_tended", "Dead even with first aid", tended, "dead"),
            ("maimed", "Alive, but maimed for good", tended, _MAIMED),
            ("whole", "Alive, and whole in the end", tended, _WHOLE),
            ("unharmed", "Unharmed", at_once, _UNHARMED),
        )
    }
    days = at_once.odds["bed_rest"]
    figures["days_in_bed"] = mean_figure("days_in_bed", "Days in bed, on average", days, at_once.samples)
    found = _rows(inquiry, steps) if rows else []
    if rows and not found:
        # Some rules roll nothing until the fallen are back on their feet.
        found = _rows(inquiry, [*steps, ("once tended", care)])
    return Summary(figures, tuple(found), blow.rules.aftercare, inquiry.assumptions(), tuple(inquiry.warnings))


def _rows(inquiry: Inquiry, steps: list[tuple[str, list[Move]]]) -> list[RowChance]:
    readings, samples = inquiry.readings([each for _, moves in steps for each in (*moves, Probe(None))])
    tables = inquiry.blow.rules.tables
    found = []
    for (step, _), reading in zip(steps, readings, strict=True):
        for (key, index), chance in _tallied(reading):
            row = tables[key].rows[index]
            figure = chance_figure(f"{key} {row.range}", row.name, chance, samples)
            found.append(RowChance(step, key, tables[key].name, str(row.range), figure))
    return found


def _tallied(reading: Chances) -> list[tuple[tuple[str, int], Fraction]]:
    """Each row's chance of coming up at all, with the tables in the order that they are reached."""
    chances: dict[tuple[str, int], Fraction] = {}
    reached: dict[str, tuple[int, tuple[tuple[str, int], ...]]] = {}
    for rows, chance in reading.items():
        for row in set(rows):
            chances[row] = chances.get(row, 0) + chance
        for position, (key, _) in enumerate(rows):
            way = position, rows[:position]
            reached[key] = min(way, reached.get(key, way))
    return sorted(chances.items(), key=lambda pair: (reached[pair[0][0]], pair[0]))


def chance_to_live(rules: Ruleset, sheet: Sheet, standing: Mapping[str, Value], *, patience: float = 0.05) -> Figure:
    """A character's chance of surviving what ails them, if tended from now on."""
    inquiry = Inquiry(Blow(rules, sheet, dict(standing), (), {}), patience=patience)
    # Help comes in this very round, where a longer tend would end the fight first.
    care = inquiry.moves(["tend 1 round", *rules.aftercare])
    (chances,), samples = inquiry.readings([*care, Probe(parse("dead"))])
    return chance_figure("lives", "Lives if tended", chances.get(False, Fraction()), samples)
