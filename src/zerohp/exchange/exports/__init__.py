"""A ruleset as the files of another tool."""

from typing import NamedTuple

from zerohp.errors import ZerohpError, nearest, quoted
from zerohp.exchange.exports import documents, tabletops
from zerohp.exchange.exports.charts import charts_of
from zerohp.rules import Ruleset

_WRITERS = {
    "foundry": tabletops.foundry,
    "roll20": tabletops.roll20,
    "obsidian": documents.obsidian,
    "5etools": tabletops.fivetools,
    "markdown": documents.markdown,
    "csv": documents.sheets,
    "html": documents.handout,
}
_MUST_ROLL = ("foundry", "roll20", "obsidian")
FORMATS = tuple(_WRITERS)


class Export(NamedTuple):
    files: dict[str, str]
    """Each file's name, with its text. Save it as UTF-8, with its line ends as they are."""
    notes: tuple[str, ...]
    """What the format cannot carry, and how to load the files."""


def export(rules: Ruleset, to: str) -> Export:
    """A ruleset's tables in one of `FORMATS`."""
    to = to.strip().lower()
    if to not in _WRITERS:
        raise ZerohpError(f"There is no format {quoted(to)}. {nearest(to, FORMATS)}", field="to")
    if not rules.tables:
        raise ZerohpError(f"{rules.name} has no tables, so there is nothing to export.")
    notes = [
        "Effects are only described, with each option at its default: no clock, save or recovery runs there.",
        "What the ruleset does outside its tables, such as its actions and when it rolls, is left out.",
    ]
    charts = charts_of(rules, notes)
    if modified := [chart.name for chart in charts if chart.modified and not chart.lookup]:
        notes.append(f"Only the dice are rolled, without what a character or a blow adds, in: {', '.join(modified)}.")
    notes += [
        f"{chart.name} is looked up by {chart.lookup}, but this format must roll, so it was given {chart.dice}."
        for chart in charts
        if chart.lookup and to in _MUST_ROLL
    ]
    return Export(_WRITERS[to](rules, charts, notes), tuple(notes))
