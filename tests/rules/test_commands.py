"""`zerohp rules` and `zerohp check`."""

import json
from pathlib import Path

import pytest
from rules.writing import HOME_MADE, with_rows

import zerohp


def test_the_list_has_every_ruleset_and_its_credit(cli):
    shown = cli("rules").stdout
    assert all(name in shown and zerohp.load(name).credit in shown for name in zerohp.built_in())
    assert tuple(each["key"] for each in cli.json("rules")["rulesets"]) == zerohp.built_in()


@pytest.mark.parametrize("name", zerohp.built_in())
def test_a_ruleset_is_shown_whole(name, cli):
    rules, shown = zerohp.load(name), cli(f"rules {name}").stdout
    typed = [key for key, rule in rules.values.items() if not rule.hidden and rule.of not in ("derived", "setting")]
    assert [word for word in (*typed, *rules.actions) if f"\n{word} " not in shown] == []
    rows = [row.name for table in rules.tables.values() for row in table.rows]
    assert [text for text in (rules.credit, *rows, *(each.text for each in rules.rulings)) if text not in shown] == []
    assert "\x1b" not in shown


def test_one_table_comes_with_its_mechanics_and_only_its_rulings(cli):
    shown = cli("rules goddess-blade Electric").stdout
    assert "Palsy (DEX at most 5) for 1d6 days." in shown
    assert "Ruling: Neuroshock is a new roll" in shown
    assert "Burns multiply" not in shown
    assert cli.json("rules goddess-blade legs --crits critical-hits")["rows"][1] | {"text": ""} == {
        **{"totals": "3-4", "low": 3, "high": 4, "name": "Knocked to the Knees", "text": ""},
        "mechanics": ["Knocked down (Must spend a move to stand) for 1 round"],
    }


def test_json_lists_values_with_their_other_words(cli):
    shown = cli.json("rules horrible-wounds")
    assert "slashing" in next(value for value in shown["values"] if value["name"] == "type")["choices"]["sharp"]
    assert {"name": "always_d20", "default": "no"}.items() <= shown["options"][2].items()
    assert next(action for action in shown["actions"] if action["key"] == "long-rest")["takes"] == "8 hours"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rules godess-blade", "Did you mean goddess-blade?"),
        ("rules goddess-blade shrap", "Did you mean sharp?"),
        ("rules --crits critical-hits", "Name the ruleset"),
        ("rules --markdown --json", "neither"),
        ("check missing.yaml", "neither a built-in ruleset nor a file"),
    ],
)
def test_a_refusal(line, reason, cli):
    assert reason in cli(line, status=2).stderr


def test_a_files_text_stays_text(cli):
    Path("mine.yaml").write_text(HOME_MADE.replace("Grim Ends", '"\\e[2J <b>[x](y) | *z*"'))
    assert "\x1b" not in cli("rules mine.yaml").stdout
    assert r"## �\[2J \<b\>\[x\](y) \| \*z\*" in cli("rules mine.yaml --markdown").stdout


def test_the_page_of_rulesets_is_current(cli):
    page = (Path(__file__).parents[2] / "docs" / "rulesets.md").read_text(encoding="utf-8")
    assert cli("rules --markdown").stdout == page, "Run: zerohp rules --markdown > docs/rulesets.md"


def test_check_passes_a_sound_file(cli):
    Path("mine.yaml").write_text(HOME_MADE)
    assert "no mistakes" in cli("check mine.yaml --crits critical-hits").stdout
    assert cli.json("check mine.yaml") == {"ruleset": "mine.yaml", "ok": True, "playable": True, "findings": []}


@pytest.mark.parametrize(("totals", "playable"), [(("1-2", "4-6"), False), (("1-6", "7"), True)])
def test_check_exits_1_on_any_finding(totals, playable, cli):
    Path("mine.yaml").write_text(with_rows("1d6", *totals))
    assert cli("check mine.yaml", status=1).stdout.startswith("mine.yaml:10: ")
    report = json.loads(cli("check mine.yaml --json", status=1).stdout)
    assert (report["ok"], report["playable"], report["findings"][0]["line"]) == (False, playable, 10)
