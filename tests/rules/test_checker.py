import pytest
from rules.writing import HOME_MADE, findings_of, rules_of, with_rows, with_steps

import zerohp

LOOP = """
tables:
  a:
    dice: 1d2
    rows: {1-2: {do: [roll: b]}}
  b:
    dice: 1d2
    rows: {1: {do: [roll: a]}, 2: %s}
"""


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (with_rows("1d6", "1-2", "4-6"), 10, "gap at 3. Add a row"),
        (with_rows("1d6", "1-4", "3-6"), 10, "overlap. Give 3-4 to one"),
        (with_rows("1d6", "1-6", "2", "3 or less"), 10, "overlap"),
        (with_rows("2d6", "1", "2-12"), 9, "row 1 is unreachable: the dice give 2-12"),
        (with_rows("1d6", "1-5"), 9, "gap at its end: the dice can give 6. Add a row, or write '1+'"),
        (with_rows("1d6", "6-1"), 9, "backwards. Write 1-6"),
        (with_rows("1d6 + con_md", "1-6"), 7, "Did you mean con_mod?"),
        (with_rows("999999d999999", "1-6"), 7, "1,000 dice"),
        (with_rows("1d6 / 0", "1-6"), 7, "divides by zero"),
        (with_rows("1d6", "1-6").replace("roll: t", "die"), 6, "Nothing rolls on t"),
        (with_steps("- roll: wounds"), 4, "no table 'wounds'"),
        (with_steps("- rol: wounds"), 4, "Did you mean roll?"),
        (with_steps("- lose: 1d4 cno"), 4, "Did you mean con?"),
        (with_steps("- lose: 1d4 con\n  four: 1 day"), 5, "Did you mean for?"),
        (with_steps("- lose: 1 con\n  dying: 1 day"), 4, "separate steps"),
        (with_steps("- dying: 1d6"), 4, "not a length of time"),
        (with_steps("- dying: 1 day\n  until: frist-aid"), 5, "Did you mean first-aid?"),
        (with_steps("- apply: dying"), 4, "Say how long"),
        (with_steps("- apply: stuned"), 4, "Did you mean stunned?"),
        (with_steps("- lose_part: wing"), 4, "no part 'wing'"),
        (with_steps("- call: nothing"), 4, "no routine"),
        (with_steps("- check: 1d6"), 4, "then a target"),
        (with_steps("- let: {hp: 1}"), 4, "Use 'set'"),
        (with_steps("- set: {move: 1}"), 4, "cannot be set"),
        (with_steps("- if: side == 'lfet'\n  then: die"), 4, "Did you mean left?"),
        (with_steps("- end: this"), 4, "only under an effect"),
        (with_steps("- note: Wound #2"), 4, "cuts 'Wound' short"),
        (with_steps("- note: a: b"), 4, "not valid YAML"),
        (with_steps("- die", "name: a\nname: b"), 6, "given twice"),
        (with_steps("- die", "derived:\n  a: b\n  b: a + 1"), 6, "a uses b uses a"),
        (with_steps("- die", "aftercare: [do frist-aid]"), 5, "Did you mean first-aid?"),
        (with_steps("- die", "example: [wiat 1 day]"), 5, "Did you mean wait?"),
        (with_steps("- die", "extends: ../secret.yaml"), 5, "Only a built-in ruleset"),
        (with_steps("- die", "effects:\n  limp:\n    every:"), 7, "go together"),
        (with_steps("- call: a", "routines:\n  a: [call: a]"), 6, "routine a -> routine a"),
        (with_steps("- roll: a", LOOP % "{do: [roll: a]}"), 7, "no way out: table a -> table b -> table a"),
        (with_steps("- roll: a", LOOP % "{do: [roll: a]}, 7: Safe."), 7, "no way out"),
        (HOME_MADE.replace("    - roll", "\t- roll"), 5, "There is a tab"),
        (HOME_MADE.replace("name: Grim", "name:\u00a0Grim"), 3, "no-break space"),
        (f"```yaml\n{HOME_MADE}```", 1, "Remove the lines of"),
        (with_steps("- refuse:"), 4, "Give the reason"),
        (with_steps("- die", "values: {hp: {of: blow}}"), 5, "its 'of' cannot change"),
        (with_steps("- die", "values: {dead: {hidden: yes}}"), 5, "its 'hidden' cannot change"),
        (with_steps("- die", "values: {grit: {of: score, kind: text}}"), 5, "must be a number"),
        (with_steps("- die", "values: {grit: {kind: dice}}"), 5, "Only damage"),
        (with_steps("- die", "settings: {modifier: side}"), 5, "is given a word"),
        (HOME_MADE.replace("format: 1\n", ""), 1, "format: 1"),
    ],
)
def test_a_mistake_has_its_file_its_line_and_a_mend(text, line, words):
    assert any(
        (finding.file, finding.line) == ("mine.yaml", line) and words in finding.message
        for finding in findings_of(text)
    ), findings_of(text)


@pytest.mark.parametrize(
    "text",
    [
        HOME_MADE,
        with_rows("d66", "11-16", "21-26", "31-66"),
        with_rows("d%", "01-98", "99-00"),
        with_rows("1d6 * 2", "2", "4", "6-12"),
        with_rows("1d6 + con_mod", "0 or less", "1-9"),
        with_rows("hp_lost", "1-4", "5+"),
        with_steps("- roll: a", LOOP % "Safe."),
    ],
)
def test_a_sound_ruleset_has_none(text):
    assert findings_of(text) == []


def test_all_are_found_at_once():
    text = with_rows("1d6 + lck", "1-2", "4-5", "5-6") + "actions:\n  pray: [roll: gods]\n"
    assert [finding.line for finding in findings_of(text)] == [7, 10, 11, 13]


def test_a_loop_is_refused_on_loading_but_an_unreachable_row_plays():
    with pytest.raises(zerohp.RulesetError, match="table a -> table b -> table a"):
        rules_of(with_steps("- roll: a", LOOP % "{do: [roll: a]}"))
    assert zerohp.roll(rules_of(with_rows("1d6", "1-6", "7")), dice=[6]).rolls[0].total == 6


def test_an_end_row_that_catches_totals_off_the_table_is_a_way_out():
    rules = rules_of(with_steps("- roll: a", "tables: {a: {dice: 1d2 * 5, rows: {5: {do: [roll: a]}, 6-7: Safe.}}}"))
    assert zerohp.roll(rules, dice=[1, 2]).rolls[-1].name == "Safe"


def test_a_flood_of_mistakes_is_cut_short():
    findings = findings_of(with_steps("- nonsense\n" * 5000))
    assert len(findings) == 101
    assert any("too many mistakes" in finding.message for finding in findings)


def test_thousands_of_names_do_not_each_get_compared_for_every_mistake():
    routines = "routines:\n" + "".join(f"  routine{n}: []\n" for n in range(4000))
    findings = findings_of(with_steps("".join(f"- call: rotuine{n}\n" for n in range(20)), routines))
    assert ["Did you mean" in finding.message for finding in findings] == [True] * 2 + [False] * 18


def test_only_critical_hit_rules_can_feed_and_only_rules_without_their_own(tmp_path):
    assert "not critical-hit rules" in str(findings_of(HOME_MADE, "goddess-blade"))
    (finding,) = findings_of("format: 1\nextends: critical-hits", "critical-hits")
    assert "of their own" in finding.message
    assert zerohp.check("critical-hits", "critical-hits") == []
