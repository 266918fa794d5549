"""What is done for a large crowd is done here for a small one, so that plain enumeration can be held against it."""

from fractions import Fraction
from random import Random

import pytest
from odds_oracles import FORMULAS, Inventor, enumerate_odds, ruleset

import zerohp
from zerohp import odds
from zerohp.engine import Effect, set_up
from zerohp.odds.packing import RESERVED, Packing


@pytest.fixture
def all_crowds_are_large(monkeypatch):
    monkeypatch.setattr("zerohp.odds.stepping.FEW_CORES", 0)
    monkeypatch.setattr("zerohp.odds.stepping.FEW_WITHIN", 0)
    monkeypatch.setattr("zerohp.odds.bundles.WORTH_TYING", 2)


def test_a_packed_sheet_unpacks_as_it_was_however_many_come_after():
    random, packing = Random(1), Packing()
    sheets = [
        (
            {name: random.choice([0, -3, "left", random.randrange(500)]) for name in random.sample("abcdef", 3)},
            tuple(
                Effect(key, left=random.randrange(40)) for key in sorted(random.choices("xyz", k=random.randrange(4)))
            ),
        )
        for _ in range(400)
    ]
    packed = [packing.pack(values.items(), effects) for values, effects in sheets]
    assert [(packing.values(bits), packing.effects(bits)) for bits in packed] == sheets
    assert not any(bits & RESERVED for bits in packed)


def test_a_step_at_a_time_equals_plain_enumeration_on_invented_rulesets(all_crowds_are_large):
    compared = 0
    for seed in range(100, 150):
        inventor = Inventor(seed)
        blow = set_up(inventor.ruleset(), {"hp": 2, "max_hp": 4, "damage": 3}, [*inventor.orders(), "hit 1"])
        dice = [[], [], [], [1]][seed % 4]
        if plain := enumerate_odds(blow, FORMULAS, dice, most=400):
            assert odds.weigh(blow, FORMULAS, dice=dice).odds == plain, seed
            compared += 1
    assert compared > 25


@pytest.mark.parametrize(
    "name", ["horrible-wounds", "death-and-dismemberment", "cripples-and-crutches", "goddess-blade", "5e", "pf2e"]
)
def test_a_step_at_a_time_equals_a_call_at_a_time_on_the_built_in_rulesets(name, monkeypatch):
    def weighed(few_cores, worth_tying):
        monkeypatch.setattr("zerohp.odds.stepping.FEW_CORES", few_cores)
        monkeypatch.setattr("zerohp.odds.stepping.FEW_WITHIN", few_cores)
        monkeypatch.setattr("zerohp.odds.stepping._COSTLY", few_cores)
        monkeypatch.setattr("zerohp.odds.bundles.WORTH_TYING", worth_tying)
        career = odds.career(odds.first_blow(zerohp.load(name), {"hp": 5, "damage": 7}), 2, with_losses=False)
        assert career.exact
        return [{key: figure.value for key, figure in point.figures.items()} for point in career.points]

    assert weighed(0, 2) == weighed(10**9, 10**9)


@pytest.mark.parametrize(
    "rules",
    [
        # A name that a call is given hides the sheet's own, which is read again afterwards.
        """
values: {grit: 0}
routines:
  inner: [{if: 1d2 == 1, then: [lose: 1 dex]}]
  outer: [{if: 1d2 > grit, then: [call: inner]}]
when:
  down: [set: {grit: 1d3}, {call: outer, with: {grit: 1d2 - 1}}, lose: grit con]
""",
        # The same, where the call has no use for it.
        """
values: {grit: 0}
routines:
  idle: [{if: 1d2 == 1, then: [lose: 1 dex, lose: 1 con]}]
when:
  down: [set: {grit: 1d3}, {call: idle, with: {grit: 1}}, lose: grit con]
""",
        # The total of one roll is read after another, whose rows have no use for theirs.
        """
when:
  down: [{roll: first, then: [roll: second, lose: total con]}]
tables:
  first: {dice: 1d3, rows: {1-3: Hurt}}
  second: {dice: 1d2, rows: {1: {do: [lose: 1d2 dex]}, 2: Spared}}
""",
        # Bodies that differ give the same count, until one more part is lost.
        """
when:
  down:
    - {lose_part: finger, count: 1d2}
    - lose_part: hand
    - if: remaining(finger) + remaining(hand) < 5
      then: [lose: 1 con, lose_part: finger]
    - lose: lost(finger) dex
""",
        # A count is divided by only where it is above 0.
        """
when:
  down: [{if: 1d2 == 1, then: [lose_part: eye]}, roll: sight]
tables:
  sight:
    dice: 1d2 * (lost(eye) > 0) + 1
    rows:
      1: Clear
      2: {skip_if: 2 / lost(eye) == 1, do: [lose: 1 con]}
      3: {do: [lose: 1 dex]}
""",
    ],
    ids=["hidden value", "hidden in vain", "outer total", "counted parts", "dividing by a count"],
)
def test_a_step_at_a_time_keeps_what_is_read_later(rules, all_crowds_are_large):
    blow, formulas = set_up(ruleset(rules), {"hp": 1, "damage": 2}, ["hit 1"]), ["con", "dex", "con + dex"]
    assert odds.weigh(blow, formulas).odds == enumerate_odds(blow, formulas, most=20_000)


def test_typed_dice_may_outlast_a_wait_for_some_and_not_for_others():
    rules = ruleset("""
effects:
  gash: {every: 1 round, when: {tick: [lose: 1d3 con]}}
when:
  down: [{one_of: {deep: [{apply: gash, for: 3 rounds}], shallow: [lose: 1 dex]}}]
""")
    blow = set_up(rules, {"hp": 1, "damage": 2}, ["wait 2 rounds", "wait 2 rounds"])
    assert odds.weigh(blow, ["con + dex"], dice=[3]).odds == enumerate_odds(blow, ["con + dex"], [3])


def test_a_crowd_past_the_limit_is_sampled(monkeypatch):
    monkeypatch.setattr("zerohp.odds.bundles._MOST_HELD", 500)
    career = zerohp.career("cripples-and-crutches", times=4)
    dead = [point.figures["dead"] for point in career.points]
    assert [each.exact for each in dead] == [True, True, False, False]
    assert abs(dead[3].value - Fraction(569717846755, 587068342272)) < 0.02
