"""Any input gives tables or one of our own errors, and any tables give a ruleset that plays."""

import json
from contextlib import suppress
from io import BytesIO

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from zerohp.errors import ZerohpError
from zerohp.exchange import read_tables, suggest, write_ruleset
from zerohp.rules import check_sources, gather_text

LABELS = ["1", "2", "3", "4", "1-2", "3-6", "00", "0", "7+", "-2", "1-", "2 or less", "11-16", "1, 5", "999999999", ""]
DICE = ["d6", "2d6", "d66", "d88", "1d6 + Stress", "d%", "HP lost", "Roll", "2d20kh1", "7", "1d4-1d6", "Weight", "Min"]
WORDS = [
    "Cut",
    "lose 1d4 STR",
    "**b**",
    "<---",
    '"',
    "{",
    "`dice: [[a^b]]`",
    "^b",
    "# T",
    "die in 2 rounds",
    "é²",
    "Max",
]
TAGS = [
    "<table>",
    "</table>",
    "<tr>",
    "<td>",
    "<td colspan=2>",
    "<td rowspan=3>",
    "<ol>",
    "<li>",
    "<br>",
    "<!--",
    "<![",
]
CELLS = st.sampled_from(LABELS + DICE + WORDS) | st.text(max_size=3)
NAMES = st.sampled_from(["", "a.md", "a.csv", "a.html", "a.json"])


def survives(data, name):
    try:
        reading = read_tables(data, name)
    except ZerohpError:
        return
    assert reading.tables
    assert all(table.rows and table.name for table in reading.tables)
    steps = {(each.table, each.row): [each.step] for each in suggest(reading)}
    # Dice can be too large to play, which is a refusal. A file that is written must be sound.
    with suppress(ZerohpError):
        text = write_ruleset(reading, steps).text
        assert [each for each in check_sources(gather_text(text, "a.yaml")) if each.stops_play] == []


@st.composite
def pages(draw):
    glue = draw(st.sampled_from([" ", ". ", ",", "\t", " | ", "<td>", " --"]))
    start = {" | ": "| ", "<td>": "<tr><td>", " --": "!import-table-item --"}.get(glue, "")
    row = st.tuples(st.sampled_from(LABELS + DICE), st.lists(CELLS, max_size=3))
    line = row.map(lambda cells: start + glue.join([cells[0], *cells[1]])) | CELLS | st.sampled_from(TAGS)
    return "<table>" * (glue == "<td>") + "\n".join(draw(st.lists(line, max_size=12)))


@settings(max_examples=400)
@given(pages(), NAMES)
def test_text_that_looks_like_tables(text, name):
    survives(text, name)


@given(st.binary(max_size=200) | st.text(max_size=200), NAMES)
def test_noise(data, name):
    survives(data, name)


KEYS = ["name", "text", "range", "weight", "type", "formula", "roll", "min", "max", "row", "entries", "documentUuid"]
JSON = st.recursive(
    st.none() | st.integers(-3, 9) | st.floats() | CELLS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)
RESULT = st.fixed_dictionaries({"range": st.lists(st.integers(-3, 9), min_size=2, max_size=2) | JSON, "text": JSON})


@settings(max_examples=150)
@given(st.sampled_from(["results", "rows"]), st.lists(RESULT | JSON, max_size=4), st.sampled_from(DICE) | JSON)
def test_json_of_the_wrong_shape(key, rows, dice):
    survives(json.dumps({key: rows, "formula": dice, "colLabels": [dice, "Result"]}), "")


def workbook():
    book = openpyxl.Workbook()
    for row in (["d4", "Result"], ["1-3", "Cut"], [4, "Fine"]):
        book.active.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


WORKBOOK = workbook()


@given(st.integers(4, 4000), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook(back, damage):
    survives(WORKBOOK[:-back] + damage + WORKBOOK[-back:][len(damage) :], "a.xlsx")
