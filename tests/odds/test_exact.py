import json
from fractions import Fraction
from pathlib import Path

import icepool_models as models
import pytest
from odds_oracles import FORMULAS, Inventor, enumerate_odds

import zerohp
from zerohp import odds
from zerohp.engine import Scene, Sheet, set_up
from zerohp.formula import parse
from zerohp.odds.course import Probe
from zerohp.odds.plan import Plan
from zerohp.rules import from_sources, gather_text

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))


def exact(ruleset, formula, **given):
    answer = zerohp.weigh(ruleset, of=formula, **given)
    assert answer.exact
    return answer.odds[formula]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_answers_worked_out_without_the_product(cli, case):
    answer = cli.json(f"odds {case['args']}")
    assert (answer["exact"], answer["odds"]) == (True, case["odds"])


@pytest.mark.parametrize("damage", range(1, 24))
def test_icepool_agrees_on_horrible_wounds_at_once(damage):
    assert exact("horrible-wounds", "dead", hp=5, damage=damage) == models.chances(
        models.horrible_dead_at_once(5, damage)
    )


@pytest.mark.parametrize(("hp", "damage", "con", "helper"), [(1, 5, 13, 1), (6, 11, 18, -1), (12, 14, 4, 3)])
def test_icepool_agrees_on_horrible_wounds_tended(hp, damage, con, helper):
    ours = exact("horrible-wounds", "dead", hp=hp, damage=damage, con=con, helper_mod=helper, then=["tend 1 hour"])
    assert ours == models.chances(models.horrible_sharp_dead_if_tended(hp, damage, con, helper))


@pytest.mark.parametrize(
    ("blows", "hp", "damage", "con", "level"), [(5, 6, 9, 10, 1), (4, 8, 3, 16, 2), (12, 2, 2, 13, 1)]
)
def test_icepool_agrees_on_many_blows_of_death_and_dismemberment(blows, hp, damage, con, level):
    ours = exact(
        "death-and-dismemberment", "dead", hp=hp, damage=damage, con=con, level=level, then=["hit"] * (blows - 1)
    )
    assert ours == models.chances(models.dismemberment_dead_after(blows, hp, damage, con, level))


@pytest.mark.parametrize("helper", [-1, 0, 2])
def test_icepool_agrees_on_first_aid_over_a_clock(helper):
    ours = exact("death-and-dismemberment", "dead", hp=6, damage=9, helper_mod=helper, then=["tend 1 hour"])
    assert ours == models.chances(models.dismemberment_dead_if_tended(helper))


def test_icepool_agrees_on_cripples_and_crutches():
    risen = exact("cripples-and-crutches", "con", hp=2, damage=4, con=6, then=["heal 5"])
    assert risen == models.chances(models.cripples_con_after_rising(6))
    left = exact("cripples-and-crutches", "dead", hp=2, damage=4, con=14, then=["tend 1 hour", "wait 3 days"])
    assert left == models.chances(models.cripples_dead_after_days_bandaged(-2, 14, 3))


@pytest.mark.parametrize(("damage", "con", "cha", "wis"), [(4, 10, 18, 12), (6, 8, 30, 3), (9, 15, 9, 7)])
def test_icepool_agrees_on_goddess_blade(damage, con, cha, wis):
    ours = exact("goddess-blade", "wis", type="electric", hp=4, damage=damage, con=con, cha=cha, wis=wis)
    assert ours == models.chances(models.goddess_electric_wisdom(4 - damage, con, cha, wis))


@pytest.mark.parametrize(("hp", "multiplier", "armor"), [(50, 2, False), (13, 3, True), (9, 2, False)])
def test_icepool_agrees_on_critical_hits(hp, multiplier, armor):
    ours = exact("critical-hits", "hp", hp=hp, damage=4, multiplier=multiplier, armor=armor)
    assert ours == models.chances(models.critical_hp(hp, 4, multiplier, armor))


def test_icepool_agrees_on_death_saves():
    ours = exact("5e", "dead", hp=5, max_hp=20, damage=7, then=["wait 1 year"])
    assert ours == models.chances(models.fifth_edition_dead_unaided())


@pytest.mark.parametrize(
    ("values", "then"),
    [
        ({}, ["hit 2 type=cold"]),
        ({"type": "cold"}, ["hit 2 resist=cold"]),
        ({"grim": "yes"}, []),
        ({}, ["hit 2 cursed=yes"]),
        ({"cursed": "yes", "vulnerable": "fire"}, ["wait 2 rounds"]),
    ],
)
def test_what_is_given_anywhere_is_within_reach(values, then):
    text = """
    format: 1
    values: {type: {choices: [fire, cold]}, cursed: no}
    options: {grim: no}
    effects:
      frozen: {every: 1 round, when: {tick: [lose: 1d2 con]}}
    when:
      down:
        - roll: "{type}"
        - {if: grim or cursed and hp <= 0, then: [apply: frozen, lose: overflow con]}
        - {if: not grim, then: [lose: 1 con]}
    tables:
      fire: {dice: 1d2, rows: {1: {do: [lose: 1 con]}, 2: Singed}}
      cold: {dice: 1d2, rows: {1: {do: [apply: frozen]}, 2: Chilled}}
    """
    rules = from_sources(gather_text(text, "reach.yaml"))
    blow = set_up(rules, {"hp": 1, "damage": 2} | values, [*then, "wait 1 round"])
    assert odds.weigh(blow, ["con"]).odds == enumerate_odds(blow, ["con"])


def test_the_fast_path_equals_plain_enumeration_on_invented_rulesets():
    compared = 0
    for seed in [*range(80), 5045]:  # The last has two effects alike but for their values.
        inventor = Inventor(seed)
        blow = set_up(inventor.ruleset(), {"hp": 2, "max_hp": 4, "damage": 3}, inventor.orders())
        dice = [[], [], [1], [2, 1]][seed % 4]
        if plain := enumerate_odds(blow, FORMULAS, dice, most=400):
            assert odds.weigh(blow, FORMULAS, dice=dice).odds == plain, seed
            compared += 1
    assert compared > 60


@pytest.mark.parametrize(
    ("ruleset", "crits", "values", "then", "dice"),
    [
        ("horrible-wounds", None, {"type": "burning", "hp": 9, "damage": 10}, ["tend 1 round", "heal 2"], []),
        ("horrible-wounds", None, {"type": "sharp", "hp": 3, "damage": 4}, ["wait 2 days", "wait 40 days"], [4, 1]),
        ("death-and-dismemberment", None, {"hp": 3, "damage": 4}, ["tend 2 rounds", "heal 1", "wait 20 days"], [5]),
        ("cripples-and-crutches", None, {"hp": 3, "damage": 4}, ["do end-fight", "heal 9"], []),
        ("goddess-blade", None, {"type": "heat", "hp": 3, "damage": 4}, ["hit 2 type=blunt"], [19]),
        ("goddess-blade", "critical-hits", {"hp": 3, "damage": 1}, ["wait 1 round"], [1, 19]),
    ],
)
def test_the_fast_path_equals_plain_enumeration_on_the_built_in_rulesets(ruleset, crits, values, then, dice):
    formulas = ["dead", "hp", "max_hp", "dex", "con", "cha", "dies_in", "bed_rest", "maimed", "harmed", "move"]
    blow = set_up(zerohp.load(ruleset, crits), values, then)
    assert odds.weigh(blow, formulas, dice=dice).odds == enumerate_odds(blow, formulas, dice, most=20_000)


def test_reading_an_erased_value_is_an_error():
    blow = set_up(zerohp.load("horrible-wounds"), {"hp": 1})
    plan = Plan(blow, [*blow.moves(blow.orders[0]), Probe(parse("dead"))])
    erased = Scene(blow.rules, Sheet(plan.thaw(plan.start(blow.sheet), plan.stages[0].before)))
    assert erased.value("hp") == 1
    with pytest.raises(zerohp.ZerohpError, match="'wis' has no value"):
        erased.value("wis")


def test_rolling_again_is_a_conditioned_roll():
    answer = zerohp.weigh(
        "cripples-and-crutches", of=["cha", "dies_in"], hp=2, damage=2, dice=[2], then=["heal 1", "do remedy"]
    )
    assert answer.exact
    assert sum(answer.odds["cha"].values()) == 1
    assert answer.odds["cha"][12] == Fraction(1, 100)
    assert answer.odds["dies_in"] == {0: 1}


def test_typed_dice_may_be_rolled_again_before_the_rest_are_weighed():
    given = {"hp": 2, "damage": 2, "dice": [2, 1, 11, 2], "then": ["heal 1", "do remedy"]}
    assert exact("cripples-and-crutches", "cha", **given)[12] == Fraction(1, 10)


def test_luck_named_beforehand_shifts_every_total():
    assert exact("horrible-wounds", "dead", hp=12, damage=13, luck=2, spend_luck=-2)[True] == Fraction(5, 20)


def test_a_formula_may_roll_dice_of_its_own():
    assert exact("critical-hits", "1d2 + 0 * hp") == {1: Fraction(1, 2), 2: Fraction(1, 2)}


def test_fifty_blows_are_exact():
    assert 0 < exact("death-and-dismemberment", "dead", hp=6, damage=9, then=["hit"] * 49)[False] < Fraction(1, 10**6)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("death-and-dismemberment", {"hp": 3, "damage": 7}),
        ("death-and-dismemberment", {"hp": 3, "damage": 7, "up_and_about": "yes"}),
        ("horrible-wounds", {"hp": 1, "damage": 6, "type": "blunt"}),
        ("goddess-blade", {"hp": 4, "damage": 6, "type": "blunt"}),
    ],
)
def test_setting_long_timers_aside_in_a_wait_changes_no_odds(name, values, monkeypatch):
    def weighed():
        then = ["tend 1 minute", "wait 9 days", "do recover", "wait 3 weeks"]
        return zerohp.weigh(name, values, then=then, of=["dead", "hp", "has(bed-rest)", "str + dex + con", "harmed"])

    quick = weighed()
    monkeypatch.setattr("zerohp.odds.passing.Passing._timed", lambda *_: [])
    assert quick.exact
    assert quick.odds == weighed().odds


def test_first_aid_that_hastens_a_wounds_tick_leaves_it_its_time():
    text = """
    format: 1
    effects:
      gash:
        lethal: yes
        every: 2 rounds
        when:
          first-aid: [tick: gash]
          tick: [{check: 1d3 >= 3, passed: [end: this]}]
    when:
      down: [{apply: gash, for: 1d2 + 2 rounds}]
    """
    blow = set_up(from_sources(gather_text(text, "gash.yaml")), {"hp": 1, "damage": 2}, ["tend 3 rounds"])
    assert odds.weigh(blow, ["dead"]).odds == enumerate_odds(blow, ["dead"])


@pytest.mark.parametrize("target", ["3", "1 + left(gash) / 6", "1 + dies_in / 6"])
def test_first_aid_that_reads_the_clock_is_weighed_for_each_time_left(target):
    text = f"""
    format: 1
    effects:
      gash:
        lethal: yes
        when:
          first-aid:
            - check: 1d6 <= {target}
              passed: [end: this]
    when:
      down: [{{apply: gash, for: 1d4 rounds}}]
    """
    blow = set_up(from_sources(gather_text(text, "gash.yaml")), {"hp": 1, "damage": 2}, ["tend 3 rounds"])
    assert odds.weigh(blow, ["dead", "dies_in"]).odds == enumerate_odds(blow, ["dead", "dies_in"])
