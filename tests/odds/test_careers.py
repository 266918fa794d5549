from fractions import Fraction

import cripples_career
import icepool_models as models
import pytest
from odds_oracles import Inventor, enumerate_odds

import zerohp
from zerohp import odds
from zerohp.engine import set_up
from zerohp.rules import from_sources, gather_text

FATE = "if(dead, 'dead', if(retired, 'retired', if(maimed, 'maimed', 'whole')))"
MENDABLE = """
format: 1
effects:
  limp: {maims: yes}
when:
  down: [roll: wounds]
tables:
  wounds:
    dice: 1d4
    rows:
      1: {name: Lamed, do: [apply: limp]}
      2: {name: Set right, do: [end: limp]}
      3: {name: Blinded, do: [lose_part: nose]}
      4: {name: Drained, do: [lose: 4 con, {if: con < 5, then: [die]}]}
"""


def fates(point):
    return {fate: point.figures[fate].value for fate in odds.FATES if point.figures[fate].value}


def spelt_out(rules, values, times):
    """A career as one long list of steps."""
    again = [f"hit {values['damage']} hp={values['hp']}", *rules.aftercare]
    return set_up(rules, values, [*rules.aftercare, *again * (times - 1)])


def test_maiming_that_can_be_mended_is_followed():
    rules, values = from_sources(gather_text(MENDABLE, "mendable.yaml")), {"hp": 2, "damage": 3}
    for point in zerohp.career(rules, values, times=3).points:
        plain = enumerate_odds(spelt_out(rules, values, point.at), [FATE, "not dead and con < 10"])
        assert fates(point) == plain[FATE]
        assert point.figures["less_con"].value == plain["not dead and con < 10"][True]


def test_a_career_equals_plain_enumeration_on_invented_rulesets():
    compared, values = 0, {"hp": 2, "max_hp": 40, "damage": 3}
    for seed in range(16):
        rules = Inventor(seed).ruleset()
        if plain := enumerate_odds(spelt_out(rules, values, 2), [FATE], most=200):
            assert fates(odds.career(set_up(rules, values), 2, with_losses=False).points[1]) == plain[FATE], seed
            compared += 1
    assert compared >= 4


def test_a_career_compounds_each_fall():
    points = zerohp.career("goddess-blade", hp=5, damage=8, type="sharp", times=3).points
    assert [point.figures["dead"].value for point in points] == [1 - Fraction(7, 10) ** n for n in (1, 2, 3)]
    assert [point.figures["whole"].value for point in points] == [Fraction(2, 5) ** n for n in (1, 2, 3)]
    assert points[0].figures["lost_arm"].value == Fraction(3, 20)


def test_icepool_agrees_on_a_career():
    ours = odds.career(set_up(zerohp.load("goddess-blade"), {"hp": 5, "damage": 8}), 5, with_losses=False)
    assert fates(ours.points[-1]) == models.chances(models.goddess_sharp_career(5, -3))


def test_five_falls_of_cripples_and_crutches_are_those_of_a_model_written_apart():
    """They are the first five of seven, which as a whole are too much."""
    points = odds.career(odds.first_blow(zerohp.load("cripples-and-crutches"), {}), 7, with_losses=False).points
    assert [point.figures["dead"].exact for point in points] == [True] * 5 + [False] * 2
    assert [1 - point.figures["dead"].value for point in points[:5]] == cripples_career.living(5)
    # Half are reached in time, and two rows in twelve then leave no mark.
    assert [point.figures["whole"].value for point in points[:5]] == [Fraction(1, 12**n) for n in range(1, 6)]


def test_the_retired_take_no_more_blows(cli):
    answer = cli.json("career horrible-wounds type=shocking hp=3 damage=4 save_target=-9 --times 2")
    # Totals of 2 to 5 harm nobody for good, and retire 3.5 in 20. The lowest number written holds the second time.
    stayed = sum(Fraction(20 - a, 20) * Fraction(20 - max(a, b), 20) for a in range(2, 6) for b in range(2, 6)) / 16
    assert [Fraction(point["figures"]["retired"]["value"]) for point in answer["points"]] == [
        Fraction(7, 40),
        1 - stayed,
    ]


@pytest.mark.parametrize(
    "ruleset", ["horrible-wounds", "death-and-dismemberment", "cripples-and-crutches", "goddess-blade", "5e", "pf2e"]
)
def test_five_falls_are_exact_and_samples_agree(ruleset):
    blow = odds.first_blow(zerohp.load(ruleset), {"hp": 5, "max_hp": 5, "damage": 8})
    exact = odds.career(blow, 5, with_losses=False)
    sampled = odds.career(blow, 5, with_losses=False, sample=300)
    assert exact.exact
    for fate, figure in exact.points[-1].figures.items():
        assert abs(figure.value - sampled.points[-1].figures[fate].value) < 0.1


@pytest.mark.parametrize("kind", ["ballistic", "toxic"])
def test_five_falls_are_exact_where_the_waits_are_the_hard_part(kind):
    assert odds.career(odds.first_blow(zerohp.load("horrible-wounds"), {"type": kind}), 5, with_losses=False).exact


def test_a_chart_speaks_of_estimates_only_if_it_draws_some():
    career = zerohp.career("cripples-and-crutches", times=3)
    assert "estimates" not in career.to_svg(odds.FATES)
    assert "estimates" in career.to_svg(["lost_eye"])


def test_a_career_of_rolled_characters_is_that_of_each():
    rules = from_sources(gather_text(MENDABLE, "mendable.yaml"))
    mixed = zerohp.career(rules, hp="1d2", con="1d2 * 2 + 8", damage=1, times=2).points[1].figures
    each = [zerohp.career(rules, hp=1, con=con, damage=1, times=2).points[1].figures for con in (10, 12)]
    for key in ("dead", "maimed", "less_con"):
        assert mixed[key].value == sum(figures[key].value for figures in each) / 4
