"""Horrible Wounds around its tables: the sum, first aid, rest, infection, scars, retirement and apprentices."""

import pytest
from rulesets.playing import DAY, Game, kindly

from zerohp import ZerohpError, load
from zerohp.engine import Answers, Scene, describe, moves_for, new_sheet, play, read_order

bob = Game("horrible-wounds", "hp=1 max_hp=20 damage=5 con=16")
exact = Game("horrible-wounds", "hp=20 damage=20 roll_at_zero=yes")
unhurt = Game("horrible-wounds", "hp=1 max_hp=40 damage=0 level=2")


def has(character, key):
    return any(effect.key == key for effect in character.effects)


@pytest.mark.parametrize(
    ("damage", "first", "die"),
    [
        (2, "", 4),
        (4, "", 4),
        (5, "", 6),
        (6, "", 6),
        ("1d6+2", 1, 8),
        (9, "", 10),
        (11, "", 12),
        (13, "", 20),
        (99, "", 20),
    ],
)
def test_the_die_fits_the_whole_blow(damage, first, die):
    assert bob(f"damage={damage}", first, ask=kindly).rolls[0].dice == f"1d{die}"


def test_the_texts_example_of_a_blow():
    result = bob("", 5)
    assert (result.rolls[0].working, result.rolls[0].name) == ("5 + 4 overflow = 9", "Critical Slash")
    assert result.character.dies_in == 3 * 6
    assert result.character.effects[0].help == "first aid needs 10 or more"


def test_the_sum_names_each_term():
    assert bob("previous=5", "3 7").rolls[0].working == "3 + 4 overflow + 5 previous wound = 12"


def test_a_total_off_the_table_is_kept():
    (roll,) = bob("previous=20", 3).rolls
    assert (roll.total, roll.name) == (27, "Beyond a Shadow")


def test_exactly_zero_rolls_only_by_option():
    assert not bob("hp=5").rolls
    assert bob("hp=5 roll_at_zero=yes", 6).rolls[0].total == 6


def test_always_d20():
    assert bob("always_d20=yes", 20).rolls[0].total == 24


def test_fighting_spirit_soaks_first_but_counts_for_the_die():
    assert (bob.after("fs=7")["fs"], bob.after("fs=7").hp) == (2, 1)
    assert bob.after("fs=1 damage=1").hp == 1
    result = bob("fs=7 damage=9", 8)
    assert (result.rolls[0].dice, result.rolls[0].total, result.character["fs"]) == ("1d10", 9, 0)
    assert "17" in result.character.effects[0].help


def test_the_total_carries_across_types():
    assert [(roll.table, roll.total) for roll in bob("", "2 1", "hit 1 type=fall").rolls] == [
        ("sharp", 6),
        ("bludgeoning", 8),
    ]


@pytest.mark.parametrize(
    ("option", "carried"), [("rested", [6, 6, 0]), ("fight-ends", [6, 0, 0]), ("never", [6, 6, 6])]
)
def test_when_the_total_is_cleared(option, carried):
    steps = [(), ("do end-fight",), ("wait 4 days",)]
    assert [bob.after(f"carry_until={option}", 2, *then, ask=kindly)["previous"] for then in steps] == carried


def test_luck_shifts_the_total_and_is_spent():
    result = bob("luck=5 spend_luck=-4", "1 3")
    assert (result.rolls[0].name, result.character["luck"], result.character.bed_rest) == ("Heroic Resolve", 1, 0)
    assert bob("luck=1 spend_luck=1", 1).rolls[0].total == 6
    assert bob.after("luck=3", 2)["luck"] == 3
    with pytest.raises(ZerohpError, match="more than there is"):
        bob("luck=1 spend_luck=-2", 5)


@pytest.mark.parametrize(("con", "bleeds", "walks"), [(3, 1, 1), (10, 1, 1), (13, 2, 1), (16, 3, 2), (18, 4, 3)])
def test_the_clocks_follow_con(con, bleeds, walks):
    assert [exact.after(f"con={con}", total).dies_in for total in (9, 13)] == [bleeds * 6, walks * 6]
    assert exact.after(f"con={con} type=toxic", 10).dies_in == bleeds * 60


@pytest.mark.parametrize(
    ("option", "needs"), [("face-and-blow", 10), ("face-and-overflow", 9), ("total-and-overflow", 13)]
)
def test_what_first_aid_needs(option, needs):
    values = f"first_aid_dc={option} helper_mod=2"
    assert bob.after(values, f"5 {needs - 2}", "do first-aid").dies_in == 0
    assert bob.after(values, f"5 {needs - 3}", "do first-aid").dies_in == 18


def test_a_helper_gets_one_try_a_round():
    assert bob.after("", "5 1 1 1", "tend 1 minute").dead
    assert not bob.after("", "5 1 1 10", "tend 1 minute").dead


def test_magic_stops_bleeding_and_only_a_miracle_the_walking_dead():
    healed = bob.after("", 5, "heal 3")
    assert (healed.hp, healed.dies_in) == (3, 0)
    assert exact.after("", 13, "heal 9", "tend 1 round").dead
    assert not exact.after("", 13, "do miracle", "wait 1 minute").dead


def test_each_wound_has_its_own_clock_and_first_aid_takes_the_earliest():
    blows = "wait 1 round", "hit 1"
    assert bob.after("", "5 1", *blows).dies_in == 12
    assert bob.after("", "5 1 20", *blows, "do first-aid").dies_in == 18


def test_without_armour_ballistic_4_is_5():
    result = exact("type=bullet", "4 pass")
    assert (result.rolls[0].total, result.rolls[0].name, result.character.bed_rest) == (5, "Just a Flesh Wound", 5)


@pytest.mark.parametrize(
    ("kind", "dice", "key", "step", "its_dice"),
    [
        ("bludgeoning", "4", "blunted-grip", "do attack", ""),
        ("bludgeoning", "7 1", "fatigued", "do examine", "15"),
        ("ballistic", "3 fail", "weapon-destroyed", "do repair", ""),
        ("ballistic", "6 fail", "infected", "do cure-infection", ""),
        ("ballistic", "6 pass", "polluted-wound", "do medical-care", ""),
        ("burning", "3", "armour-ruined", "do repair", ""),
        ("burning", "7", "fearsome-burns", "do miracle", ""),
        ("burning", "8", "fatigued", "do first-aid", "pass"),
        ("burning", "10 pass", "raw-skin", "heal 1", ""),
        ("burning", "12 1", "weeping-burns", "heal 1", ""),
        ("shocking", "10", "addled", "heal 1", ""),
        ("sharp", "4 fail", "frightened", "do end-fight", ""),
        ("sharp", "6", "open-wounds", "do bandage", ""),
        ("toxic", "3", "sickened", "do poison-save", "pass"),
    ],
)
def test_what_lifts_a_condition(kind, dice, key, step, its_dice):
    assert has(exact.after(f"type={kind} armor=yes", dice), key)
    assert not has(exact.after(f"type={kind} armor=yes", f"{dice} {its_dice}", step), key)


def test_a_failed_examination_leaves_the_fatigue():
    assert has(exact.after("type=toxic", "6 13", "do examine helper_mod=1"), "fatigued")


def test_ruined_armour_is_off_until_repaired():
    assert [exact.after("type=fire armor=yes", 3, *then)["armor"] for then in ([], ["do repair"])] == [False, True]


def test_the_sickened_make_one_save_at_disadvantage():
    result = exact("type=toxic", "3 1 pass", "hit 1")
    assert "at disadvantage (2d20kl1)" in str(result)
    assert not has(result.character, "sickened")


def test_raw_skin_adds_to_physical_blows_only():
    spirit = [exact.after("type=fire", "10 pass", f"hit 2 type={kind} fs=9")["fs"] for kind in ("sharp", "cold")]
    assert spirit == [6, 7]


def test_tainted_blood_refuses_magic_until_rested():
    assert exact.after("type=toxic", 9, "heal 5").hp == 0
    assert exact.after("type=toxic", 9, "do medical-care", "wait 9 days", "heal 5").hp == 5


@pytest.mark.parametrize("total", [7, 14])
def test_bystanders_are_a_reminder(total):
    assert "save against fear" in str(exact("type=toxic", total))


def test_the_texts_examples_of_bed_rest_and_retirement():
    assert (exact.after("con=18", 13).bed_rest, exact.after("con=18", 13)["written"]) == (10, 7)
    assert exact.after("con=18 care=4", 13).bed_rest == 6
    assert exact.after("con=18", 13, "do medical-care care=4", "do medical-care care=4").bed_rest == 6
    assert exact.after("con=18 care=40", 13).bed_rest == 1


def test_bed_rest_is_not_served_up_and_about_and_ends_at_no_hp():
    assert exact.after("up_and_about=yes", 6, "do medical-care", "wait 9 days").bed_rest == 6
    rested = exact.after("", 6, "do medical-care", "wait 6 days")
    assert (rested.bed_rest, rested.hp) == (0, 0)


def test_rests_and_days_restore_no_hp_during_bed_rest():
    assert exact.after("", "6 4", "do medical-care", "do long-rest").hp == 0
    assert exact.after("hp_a_day=2", 6, "do medical-care", "wait 5 days").hp == 0
    assert unhurt.after("hp_a_day=2", "", "wait 3 days").hp == 7
    assert unhurt.after("", "", "wait 3 days").hp == 1
    assert unhurt.after("", "", "do recover").hp == 40


@pytest.mark.parametrize(
    ("values", "rest", "dice", "gained"),
    [
        ("con=5", "comfort=rough physician=3", "", 1),
        ("con=16", "comfort=rough", "", 2),
        ("con=16 survival=4", "comfort=rough", "", 4),
        ("con=5", "comfort=comfortable", 6, 7),
        ("con=16", "comfort=comfortable physician=3", 6, 11),
        ("con=5", "comfort=luxurious", 6, 8),
        ("con=18", "comfort=luxurious physician=2", 6, 14),
    ],
)
def test_a_long_rest(values, rest, dice, gained):
    rested = unhurt.after(values, f"{dice} 5", f"do long-rest {rest}")
    assert (rested.hp, rested["fs"]) == (1 + gained, 7)


def test_a_short_rest_and_the_need_for_food():
    assert unhurt.facts("", 5, "do short-rest") == {"hp 1", "fs 7"}
    assert unhurt.after("max_fs=1", 5, "do short-rest")["fs"] == 1
    unhurt.assert_dice_show_their_most("", "6 6 6", "do short-rest", "do long-rest comfort=comfortable")
    assert unhurt.facts("", "", "do short-rest food=no", "do long-rest food=no") == {"hp 1"}


def test_the_fatigued_rest_for_one_point():
    short, long = (exact.after("type=toxic", 6, "do bandage", f"do {rest}-rest") for rest in ("short", "long"))
    assert (short["fs"], has(short, "fatigued"), long["fs"], has(long, "fatigued")) == (1, True, 1, False)


def test_open_cuts_risk_one_infection_which_halves_spirit():
    cut = "hp=9 damage=1"
    assert has(unhurt.after(cut, "14", "wait 1 week"), "infected")
    assert not has(unhurt.after(cut, "15", "wait 1 week"), "infected")
    assert not has(unhurt.after(cut, "", "wait 59 minutes", "do bandage", "wait 1 week"), "infected")
    assert unhurt.after(cut, "fail 5", "do short-rest")["fs"] == 3
    assert unhurt.after(f"{cut} infected_recovery=100", "fail 5", "do short-rest")["fs"] == 7


def test_a_polluted_wound_saves_daily():
    result = exact("type=bullet", "6 pass pass pass pass", "do bandage", "wait 2 days")
    assert str(result).count("against disease") == 3


def test_the_scar_is_on_the_same_side_as_the_wound():
    assert exact.after("", "8 fail 6 1", "do bandage", "wait 1 day", ask=right_first()).lost_parts["right arm"] == 1


def right_first():
    sides = iter(["right"])
    return lambda question: next(sides, "left")


def test_medical_care_within_a_day_prevents_the_scar():
    assert len(exact("", 6, "do bandage", "wait 23 hours", "do medical-care", "wait 1 week").rolls) == 1


def test_a_passing_loss_heals_and_a_lasting_one_does_not():
    blow = "type=shocking scar_place=arm dex=12", "2 1 fail 1 2 fail 4 3"
    steps = "hit 1 previous=0", "do bandage", "wait 1 day"
    later = [exact.after(*blow, *steps, f"wait {days} days")["dex"] for days in (0, 29, 30, 365)]
    assert later == [7, 7, 9, 9]


def scarred(place, dice, *then, values=""):
    return exact.after(
        f"type=shocking scar_place={place} {values}", f"2 fail {dice}", "do bandage", "wait 1 day", *then
    )


def test_bones_that_never_mend():
    assert scarred("leg", 2, "wait 9 years", values="bones_mend=no")["dex"] == 5
    assert scarred("torso", "3 4", "wait 9 years", values="bones_mend=no")["con"] == 6


def test_a_broken_collarbone_saves_at_each_hit():
    assert has(scarred("torso", "3 1 1 fail", "heal 9", "hit 1"), "stance-broken")


def test_a_false_leg_walks():
    assert scarred("leg", 4, "do fit-prosthetic")["move"] == 100


def test_erratic_sleep_spoils_a_long_rest():
    assert [scarred("head", f"4 4 {dice}", "wait 1 day", "do long-rest").hp for dice in ("fail", "pass 1")] == [0, 1]


def test_a_score_stays_between_1_and_18():
    assert (exact.after("cha=18", 2)["cha"], exact.after("cha=2", "3 3")["cha"]) == (18, 1)


@pytest.mark.parametrize(("d20", "bonus", "retires"), [(7, 0, False), (8, 0, True), (9, 2, False), (6, -2, True)])
def test_retirement(d20, bonus, retires):
    assert exact.after("", f"13 {d20}", f"do retirement-check bonus={bonus}").retired == retires


def test_the_lowest_number_holds_and_the_unwounded_never_check():
    assert exact.after("written=4", 6)["written"] == 4
    assert not unhurt.after("", "", "do retirement-check").retired


def test_only_a_retiree_bequeaths():
    left = unhurt.after("retired=yes", "", "do bequeath heir=Tim bequest=sword")
    assert (left["heir"], left["bequest"]) == ("Tim", "sword")
    for values, step, reason in (("", "do bequeath heir=Tim", "retired"), ("retired=yes", "do bequeath", "heir")):
        with pytest.raises(ZerohpError, match=reason):
            unhurt(values, "", step)


def apprentice(*steps, mentor_level=3, dice=""):
    rules, log = load("horrible-wounds"), []
    party = {"Alice": new_sheet(rules, {"level": mentor_level, "class": "Thief"})}
    scene = Scene(rules, new_sheet(rules, {"level": 0}), answers=Answers(dice), log=log, party=party)
    for step in ("do apprentice mentor=Alice", *steps):
        play(scene, moves_for(read_order(step), scene))
    return describe(scene), log[-1].text


def test_an_apprentice_learns_beside_a_mentor_and_stays_below():
    tim, _ = apprentice("do gain-xp award=109", "do gain-xp award=100 beside_mentor=no", "do level-up")
    assert (tim["class"], tim["xp"], tim["level"]) == ("Thief", 219, 2)
    with pytest.raises(ZerohpError, match="a level below"):
        apprentice("do level-up", "do level-up")
    with pytest.raises(ZerohpError, match="level 3"):
        apprentice(mentor_level=2)


@pytest.mark.parametrize(
    ("order", "dice", "obeys"),
    [
        ("ordinary", "", True),
        ("shameful", "", False),
        ("suicidal", "", False),
        ("objectionable", "7", True),
        ("objectionable", "8", False),
    ],
)
def test_an_apprentice_takes_orders(order, dice, obeys):
    assert apprentice(f"do give-order order={order}", dice=dice)[1].startswith("Obeys") == obeys


def test_a_rest_takes_its_time():
    assert exact.after("", 9, "do short-rest").dead
    assert exact.after("", "6 1", "do medical-care", "do long-rest").effects[0].left == 6 * DAY - 8 * 3600
