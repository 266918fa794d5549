"""Each format's traps, and that export then import keeps every row's words and chance."""

import csv
import json
from collections import Counter
from fractions import Fraction
from io import StringIO

import icepool
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from zerohp.exchange import FORMATS, export, read_tables
from zerohp.rules import built_in, from_sources, gather_text, load

GRIM = """
format: 1
name: Grim <Ends>
when:
  down:
    - roll: wounds
tables:
  wounds:
    dice: 2d6 + con_mod
    rows:
      -1 or less: {name: Slain, do: die}
      0-7:
        name: Artery
        text: Lose {1d4} pints -- a | b [[1d6]] <script>.
        do:
          - lose: 1d4 con
          - dying: 2d6 rounds
            until: first-aid
          - roll: scars
      8-11: {name: "=SUM(A1)"}
  scars:
    dice: d66
    rows:
      11-36: Brow
      41-66: Chin
"""
ARTERY = "Artery. Lose 1d4 pints -- a | b [[1d6]] <script>. "
EFFECTS = "Effects: lose 1d4 CON; Dying (dies in 2d6 rounds; first aid or a miracle stops it); roll on Scars."


def ruleset(text):
    return from_sources(gather_text(text, "grim.yaml"))


def files(to):
    return export(ruleset(GRIM), to).files


def die_of(dice):
    """An independent reading of the formulas that exports use."""
    if dice == "d66":
        return icepool.d6 * 10 + icepool.d6
    total = icepool.Die([0])
    for term in dice.replace("-", "+-").split("+"):
        count, _, sides = term.partition("d")
        total += int(count) @ icepool.d(int(sides)) if sides else int(count)
    return total


def chances(dice, rows):
    """By text, the chance of each row that can come up. Every total must find exactly one."""
    die, found = die_of(dice), Counter()
    for total, ways in die.items():
        (text,) = [
            text for low, high, text in rows if (low is None or low <= total) and (high is None or total <= high)
        ]
        found[text] += Fraction(ways, die.denominator())
    return found


PIECES = [
    *"ab Z9é|*_`~[]<>&\\\"',;=+-@#{}!^$%",
    "--",
    "[[1d4]]",
    "@UUID[x]",
    "{@b x}",
    "&amp;",
    "<b>",
    "<%%91%%>",
    "1-2",
]
WORDS = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: " ".join(("".join(pieces) + "x").split()))


@st.composite
def tables(draw):
    dice = draw(st.sampled_from(["1d4", "1d20", "2d6", "3d6", "1d100", "d66", "1d6-3", "2d4+1", "1d6+1d8"]))
    totals = list(die_of(dice).outcomes())
    cuts = sorted(draw(st.sets(st.integers(1, len(totals) - 1), min_size=1, max_size=6)))
    spans = [(totals[start], totals[end - 1]) for start, end in zip([0, *cuts], [*cuts, len(totals)], strict=True)]
    return dice, [(low, high, draw(WORDS)) for low, high in spans]


@pytest.mark.parametrize("to", FORMATS)
@settings(max_examples=60)
@given(table=tables(), named=st.booleans())
def test_export_then_import_keeps_words_and_chances(to, table, named):
    dice, rows = table
    written = {
        f"{low} to {high}": {"name": text}
        if named
        else {"name": "Ow!", "text": text.replace("{", "{{").replace("}", "}}")}
        for low, high, text in rows
    }
    document = {"format": 1, "when": {"down": [{"roll": "t"}]}, "tables": {"t": {"dice": dice, "rows": written}}}
    ((name, text),) = export(ruleset(yaml.safe_dump(document)), to).files.items()
    reading = read_tables(text.encode(), name)
    (back,) = reading.tables
    assert reading.warnings == ()
    expected = [(low, high, text if named else f"Ow! {text}") for low, high, text in rows]
    assert chances(back.dice, [(row.low, row.high, row.text) for row in back.rows]) == chances(dice, expected)


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("name", built_in())
def test_every_built_in_table_comes_back(name, to):
    rules = load(name)
    back = [table for file, text in export(rules, to).files.items() for table in read_tables(text, file).tables]
    assert len(back) == len(rules.tables)
    for table, own in zip(back, rules.tables.values(), strict=True):
        assert to == "roll20" or len(table.rows) == len(own.rows)
        assert all(any(row.name.removesuffix("...")[:30] in each.text for row in own.rows) for each in table.rows)


def test_foundry_ends_are_wide_and_its_text_is_escaped():
    table = json.loads(files("foundry")["wounds.json"])
    assert [result["range"] for result in table["results"]] == [[-999, -1], [0, 7], [8, 999]]
    assert (table["formula"], table["description"]) == ("2d6", "The whole roll is 2d6 + CON modifier.")
    text = table["results"][1]["text"]
    assert "[[1d4]]" in text
    assert "[[1d6]]" not in text
    assert "&lt;script&gt;" in text
    assert json.loads(files("foundry")["scars.json"])["formula"] == "1d6*10+1d6"


def test_roll20_has_weights_and_says_which_rows_it_lacks():
    exported = export(ruleset(GRIM), "roll20")
    items = [line.split(" --") for line in exported.files["grim.txt"].splitlines() if "item --wounds" in line]
    assert [item[3] for item in items] == ["21", "15"]
    assert "pints[TABLEEXPORT:ESCAPE] a" in items[0][2]
    assert any("only a modifier can reach Slain" in note for note in exported.notes)


def test_obsidian_has_two_columns_and_keys_of_plain_digits():
    note = files("obsidian")["grim.md"]
    assert "| dice: 2d6+1 | Result |" in note
    assert [line.split(" | ")[0] for line in note.splitlines() if line[2:3].isdigit()][:3] == [
        "| 0",
        "| 1-8",
        "| 9-999",
    ]
    assert "`dice: [[grim^scars]]` |" in note
    assert "| dice: 1d66% |" in note
    assert read_tables(note).tables[0].rows[1].links == ("Scars",)


def test_5etools_has_no_zero_and_all_its_meta():
    brew = json.loads(files("5etools")["grim.json"])
    assert set(brew["_meta"]) == {"sources", "dateAdded", "dateLastModified", "edition"}
    assert brew["table"][0]["colLabels"][0] == "2d6+2"
    assert [row[0] for row in brew["table"][0]["rows"]] == ["1 or lower", "2-9", "10+"]


def test_a_sheet_makes_no_formula_and_no_date():
    assert list(csv.reader(StringIO(files("csv")["wounds.csv"].removeprefix("\ufeff")))) == [
        ["2d6", "Result"],
        ["'-1 or less", "Slain. Effects: dies."],
        ["0 to 7", ARTERY + EFFECTS],
        ["8+", "'=SUM(A1)"],
    ]


def test_the_handout_keeps_text_as_text():
    page = files("html")["grim.html"]
    assert "<script>" not in page
    assert "<title>Grim &lt;Ends&gt;</title>" in page
    assert f"<small>{EFFECTS}</small>" in page


def test_effects_are_told_with_routines_followed_and_options_worked_out():
    rules = ruleset("""
format: 1
options: {harsh: no, rest_dice: 2}
when: {down: [{roll: t}]}
effects:
  lame: {modifiers: {move: -slowed}}
routines:
  maim:
    - let: {days: (rest_dice)d6}
    - apply: lame
      for: days days
      with: {slowed: by_how_much}
    - if: harsh
      then: die
    - if: not armor
      then: [{lose_part: tooth, count: 1d3}]
tables:
  t:
    dice: 1d2
    rows:
      1: {name: Lamed, do: [{call: maim, with: {by_how_much: 25 * 2}}]}
      2: {name: Rattled, do: [{save: con, penalty: 2, failed: [{damage: 1d4}]}]}
""")
    assert [row.text for row in read_tables(export(rules, "csv").files["t.csv"]).tables[0].rows] == [
        "Lamed. Effects: Lame (move -50%) for 2d6 days; without armour, lose 1d3 teeth.",
        "Rattled. Effects: CON save at -2: on a failure, take 1d4 damage.",
    ]


def test_dice_that_other_tools_lack_keep_their_chances_on_one_die():
    rules = ruleset(GRIM.replace("dice: d66", "dice: max(1d2, 1d2) * 25"))
    exported = export(rules, "markdown")
    scars = read_tables(exported.files["grim.md"]).tables[1]
    assert (scars.dice, [row.span for row in scars.rows]) == ("1d4", [(1, 1), (2, 4)])
    assert any("same chances" in note for note in exported.notes)
