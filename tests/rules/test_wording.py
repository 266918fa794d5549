import pytest
from rules.writing import rules_of, with_steps

import zerohp
from zerohp.rules.wording import effect_phrases, phrases, row_phrases, whole_roll

MORE = """
options:
  harsh: no
actions:
  test: [{call: maim, with: {points: 1}}]
routines:
  maim:
    - lose: points dex
    - if: points > 2
      then: [lose_part: left hand]
"""


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("- lose: 1d4 int, wis and cha\n  for: 1 day", ["lose 1d4 INT, WIS and CHA for 1 day"]),
        ("- dying: max(1, con_mod) rounds", ["Dying (dies in CON modifier rounds (at least 1); a miracle stops it)"]),
        ("- {lose_part: tooth, count: 1d6}", ["lose 1d6 teeth"]),
        ("- {call: maim, with: {points: 3}}", ["lose 3 DEX", "lose the left hand"]),
        ("- {call: maim, with: {points: 1d4}}", ["lose 1d4 DEX", "if the same 1d4 is over 2, lose the left hand"]),
        ("- {if: not armor, then: die}", ["without armour, dies"]),
        ("- {if: harsh, then: die, else: [gain: 1 hp]}", ["regain 1 HP"]),
        ("- {save: con, penalty: 2, failed: die}", ["CON save at -2: on a failure, dies"]),
        (
            "- {check: 1d8 <= 1 + level, name: Aid, passed: [heal: 2]}",
            ["Aid (1d8, at most 1 + level): on a pass, heal 2 HP"],
        ),
        ("- {condition: Lame, modifiers: {move: -25}, until: heal}", ["Lame (move -25%) until magical healing"]),
        (
            "- let: {unused: hp, days: level * (2 + 3)}\n- bed_rest: days days",
            ["days is level × 5", "Bed rest for days days"],
        ),
        ("- {lose_part: eye, says: an eye goes}\n- {lose: 1 cha, says: ''}", ["an eye goes"]),
    ],
)
def test_steps_in_words(steps, words):
    rules = rules_of(with_steps(steps, MORE))
    assert phrases(rules, rules.when["down"][0]) == words


def test_the_options_in_play_are_used():
    rules = zerohp.load("critical-hits")
    row = rules.tables["bludgeoning-legs"].rows[3]
    assert row_phrases(rules, row) == ["Broken (move -50%) for 20d6 days or until a miracle"]
    assert "for 5d6 days" in row_phrases(rules, row, {"broken_dice": 5})[0]


def test_a_table_shows_the_sum_that_is_rolled_on_it():
    rules = zerohp.load("goddess-blade")
    assert whole_roll(rules, "mental") == "1d20 + CHA modifier - overflow"
    assert whole_roll(rules, "cold") == "1d20 + CON modifier - overflow"


def test_an_effect_says_what_recurs_and_what_ends_it():
    rules = zerohp.load("critical-hits")
    recurs, ends = effect_phrases(rules, rules.effects["light-internal-bleeding"])
    assert recurs == "every 10 minutes, take 1d2 damage"
    assert ends == "until magical healing, medical care or a miracle"


@pytest.mark.parametrize("name", zerohp.built_in())
def test_every_built_in_row_with_steps_has_words_free_of_names_from_the_file(name):
    rules = zerohp.load(name)
    for row in (row for table in rules.tables.values() for row in table.rows if row.steps.steps):
        words = " ".join(row_phrases(rules, row))
        assert words
        assert not set(words) & set("_{}="), words
