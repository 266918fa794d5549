"""Faults that other tools have had."""

from zerohp.campaign import Campaign

HOUR, DAY = 3600, 86400


def condition(campaign, who, name):
    return next(each for each in campaign.character(who).effects if each.name == name)


def test_a_duration_is_rolled_once(game):
    game.apply("Bob", "unconscious", "1d12 rounds", dice=[7])
    seen = [condition(Campaign.open(game.path), "Bob", "Unconscious").left for _ in range(5)]
    game.undo()
    game.redo()
    assert [*seen, condition(game, "Bob", "Unconscious").left] == [7 * 6] * 6


def test_three_rounds_means_three_whole_rounds(bleeding):
    rounds = [bleeding.next() for _ in range(4)]
    assert [each.party["Bob"].dies_in for each in rounds] == [18, 12, 6, 0]
    assert [each.party["Bob"].dead for each in rounds] == [False, False, False, True]
    assert [any("Last chance" in event.text for event in each.events) for each in rounds] == [False, False, True, False]


def test_wait_gives_no_free_round(bleeding):
    assert bleeding.wait("3 rounds").party["Bob"].dead


def test_undo_restores_what_expired(bleeding):
    for _ in range(3):
        bleeding.next()
    first = bleeding.next().party
    back = Campaign.open(bleeding.path).undo().party
    assert (back["Bob"].dead, back["Bob"].dies_in) == (False, 6)
    second = bleeding.next().party
    assert first["Bob"].dead
    assert (second.world, second.members) == (first.world, first.members)


def test_a_rest_warns_then_moves_every_clock(cli, at_a_terminal):
    cli("new goddess-blade")
    cli("add A hp=5")
    cli("add B hp=5")
    cli('apply A bleeding-out for="7 minutes"')
    cli("hit B 5 type=electric --dice 15,2")
    refused = cli("wait 8 hours", typed="n\n")
    assert "A would die after 7 minutes" in refused.stdout
    assert cli.json("show")["clock"] == 0
    assert "A, after 7 minutes\n  Dead" in cli("wait 8 hours", typed="y\n").stdout
    (palsy,) = cli.json("show B")["effects"]
    assert (palsy["name"], palsy["left"]) == ("Palsy", 40 * HOUR)


def test_permanent_wounds_do_not_heal(start):
    game = start(Bob={"hp": 1, "dex": 12})
    for scar, points in ((1, 2), (4, 3)):
        game.apply("Bob", "scar-due", "1 round", wound_site="arm", wound_side="left")
        game.wait("1 round", dice=["failed", scar, points])
    assert game.character("Bob")["dex"] == 7
    assert game.wait("29 days").party["Bob"]["dex"] == 7
    assert game.wait("1 day").party["Bob"]["dex"] == 9
    assert game.wait("1 year").party["Bob"]["dex"] == 9


def test_each_real_die_is_asked_once(cli):
    cli("new death-and-dismemberment")
    cli("add Bob hp=3")
    result = cli("hit Bob 7 --ask", typed="7\n5\n2\n3\n20\n15\n1\n")
    assert result.stderr.count("? Bob") == 7
    assert result.stderr.count("2d6") == 1
    assert "cannot show 5" in result.stderr
    entry = cli.json("log")["entries"][-1]
    assert [each["answer"] for each in entry["answers"]] == [7, 2, 3, 20, 15, 1]


def test_a_d10_that_shows_0_is_10(start):
    game = start("critical-hits", Bob={"hp": 30})
    assert game.hit("Bob", 1, dice=[0, 1]).rolls[0].total == 10
