"""A home-made ruleset gets all that a built-in one does, however its file was saved."""

import msgspec
import pytest
from rules.writing import HOME_MADE, rules_of, with_steps

import zerohp
from zerohp.rules import Sources, from_sources, gather


def test_a_home_made_row_drops_the_score_and_runs_the_clock():
    def after(*steps):
        return zerohp.roll(rules_of(HOME_MADE), dice="1 2 3 4", then=steps).character

    assert (after()["str"], after().dies_in) == (7, 24)
    assert [after(step).dead for step in ("wait 3 rounds", "wait 4 rounds", "tend 1 day")] == [False, True, False]


def test_two_rolls_in_one_row_come_in_order():
    tables = """
    tables:
      both: {dice: 1d2, rows: {1-2: {name: Both, do: [roll: limb, roll: scar]}}}
      limb: {dice: 1d4, rows: {1-4: Arm.}}
      scar: {dice: 1d6, rows: {1-6: Cheek.}}
    """
    result = zerohp.roll(rules_of(with_steps("- roll: both", tables)), dice="2 4 6")
    assert [(roll.name, roll.total) for roll in result.rolls] == [("Both", 2), ("Arm", 4), ("Cheek", 6)]


@pytest.mark.parametrize(
    "saved",
    [
        HOME_MADE.replace("\n", "\r\n"),
        "\ufeff" + HOME_MADE,
        f"---\n# Mine\n\n{HOME_MADE}\n\n...\n",
        HOME_MADE.replace("1-3", "1–3").replace("\n", "  \n"),
        HOME_MADE.replace("tables", "Tables").replace("1d4 str", "1D4 Strength").replace("first-aid", "First Aid"),
    ],
)
def test_the_way_that_a_file_is_saved_changes_nothing(saved, tmp_path):
    (path := tmp_path / "mine.yaml").write_bytes(saved.encode())
    assert zerohp.roll(path, seed=1) == zerohp.roll(rules_of(HOME_MADE), seed=1)


def test_a_ruleset_with_no_name_takes_its_files():
    assert rules_of(with_steps("- die")).name == "mine"


def test_a_tag_builds_nothing(tmp_path):
    text = with_steps(f"- note: !!python/name:os.getcwd '{tmp_path.name}'")
    assert zerohp.roll(rules_of(text)).events[-1].text == tmp_path.name


def test_sources_rebuild_the_ruleset_with_the_file_gone(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("format: 1\nextends: goddess-blade\n")
    stored = msgspec.json.encode(gather(path, "critical-hits"))
    path.unlink()
    assert {"cold", "bludgeoning-head"} <= from_sources(msgspec.json.decode(stored, type=Sources)).tables.keys()


KINDER = """
format: 1
extends: Horrible Wounds
values:
  luck: 2
options:
  roll_at_zero: yes
effects:
  bleeding-out:
    until: [bandage]
routines:
  walk-dead:
    - dying: 1 hour
tables:
  sharp:
    rows:
      16:
        name: Spared
        do: [lose_part: ear]
"""


def test_extending_changes_only_what_is_given():
    def after(total, *steps):
        return zerohp.roll(rules_of(KINDER), hp=20, damage=20, dice=[total], then=steps)

    assert [after(total).rolls[0].name for total in (15, 16, 17)] == ["Instant Death", "Spared", "Instant Death"]
    assert (after(13).character.dies_in, after(13).character["luck"]) == (3600, 2)
    assert (after(9, "heal 1").character.dies_in, after(9, "do bandage").character.dies_in) == (6, 0)
    assert zerohp.load("horrible-wounds").tables["sharp"].rows[-2].range.high == 17


def test_an_extension_is_credited_to_what_it_extends():
    assert rules_of(KINDER).credit == zerohp.load("horrible-wounds").credit
