"""Steps that rest on a value which nobody has are left out. In these cases somebody has it after all."""

from fractions import Fraction

import pytest
from odds_oracles import enumerate_odds, ruleset

import zerohp
from zerohp import odds
from zerohp.engine import set_up


@pytest.mark.parametrize("value", ["{kind: yes-no, default: con > 12}", "{default: 'max(0, con - 12)'}"])
@pytest.mark.parametrize("con", ["1d2 * 4 + 8", "20 - 1d2 * 4"])
def test_a_value_that_only_some_rolled_characters_have(value, con):
    rules = ruleset(f"values: {{tough: {value}}}\nwhen: {{down: [{{if: not tough, then: [die]}}]}}")
    assert zerohp.weigh(rules, hp=1, damage=3, con=con, of="dead").chance("dead") == Fraction(1, 2)


def test_temporary_hp_that_only_some_rolled_characters_have():
    answer = zerohp.weigh("old-school", hp=3, damage=3, temp_hp="1d4 - 1", of="hp")
    assert answer.odds["hp"] == dict.fromkeys(range(4), Fraction(1, 4))


@pytest.mark.parametrize(
    ("steps", "values", "then"),
    [
        ("[{if: ward > 0, then: [set: {ward: ward - 1}], else: [lose: 1d2 con]}]", {}, ["hit 1"]),
        ("[{if: ward > 0, then: [set: {ward: ward - 1}], else: [lose: 1d2 con]}]", {"ward": 1}, ["hit 1"]),
        ("[{if: ward > 0, then: [set: {ward: ward - 1}], else: [lose: 1d2 con]}]", {}, ["hit 1 ward=1"]),
        ("[{if: ward > 0, then: [lose: 1 con], else: [set: {ward: 1d2 - 1}]}]", {}, ["hit 1"]),
        ("[{if: ward > 0 or hp <= 0, then: [set: {ward: 1}]}, {if: ward, then: [lose: 1d2 con]}]", {}, []),
        ("[{if: ward > 0, then: &raise [set: {ward: 2}], else: *raise}, {if: ward, then: [lose: 1d2 con]}]", {}, []),
        ("[let: {flag: no}, {if: 1d2 == 1, then: [set: {flag: yes}]}, {if: flag, then: [lose: 1 con]}]", {}, []),
        ("[let: {face: 0}, {check: 1d3 >= 2, natural: face, passed: [{if: face, then: [lose: face con]}]}]", {}, []),
        ("[let: {total: 0}, {roll: any, then: [{if: total > 0, then: [lose: total con]}]}]", {}, []),
    ],
)
def test_a_value_that_starts_as_none(steps, values, then):
    table = "tables: {any: {dice: 1d2, rows: {1-2: Hurt}}}" if "roll" in steps else ""
    rules = ruleset(f"values: {{ward: 0}}\nwhen: {{down: {steps}}}\n{table}")
    blow = set_up(rules, {"hp": 1, "damage": 2} | values, then)
    assert odds.weigh(blow, ["con"]).odds == enumerate_odds(blow, ["con"])


def test_routines_that_each_call_the_next_twice_are_not_all_spelt_out():
    routines = "".join(f"  r{n}: [call: r{n + 1}, call: r{n + 1}]\n" for n in range(40))
    rules = ruleset(f"routines:\n{routines}  r40: [lose: 1 con]\nwhen: {{down: [{{if: hp > 0, then: [call: r0]}}]}}")
    assert zerohp.weigh(rules, hp=1, damage=2, of="con").odds["con"] == {10: 1}
