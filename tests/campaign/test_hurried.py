"""Commands as they are typed at the table."""

import pytest

from zerohp import ZerohpError


@pytest.fixture
def table(cli):
    cli("new horrible-wounds")
    for name in ("Old Meg", "Sir Cedric", "Goblin", "Goblin 2"):
        cli(f"add {name} hp=6")
    return cli


@pytest.mark.parametrize(
    ("line", "who", "words", "values"),
    [
        ("hit old meg 1d4 + 1 type=fire", "Old Meg", "1d4 + 1", {"type": "fire"}),
        ("hit Goblin 2", "Goblin", "2", {}),
        ("hit Goblin 2 1", "Goblin 2", "1", {}),
        ("heal Goblin, Old Meg 3", "Goblin, Old Meg", "3", {}),
        ("kill Goblin 2", "Goblin 2", "", {}),
        ("lose Goblin 2 dex for=1 week", "Goblin", "2 dex", {"for": "1 week"}),
        ("tend Goblin 2 hours 5 min", "Goblin", "2 hours 5 min", {}),
        ("tend old meg 1 round by=Sir Cedric", "Old Meg", "1 round", {"by": "Sir Cedric"}),
        ("tend Goblin by=Goblin 1 hour", "Goblin", "1 hour", {"by": "Goblin"}),
        ("do first aid old meg", "Old Meg", "first-aid", {}),
        ("do old meg first-aid", "Old Meg", "first-aid", {}),
        ("do first-aid by=Goblin Old Meg", "Old Meg", "first-aid", {"by": "Goblin"}),
        ("do end fight", "", "end-fight", {}),
        ("set old meg hp=2", "Old Meg", "", {"hp": "2"}),
        ("rename old meg Meg the Bold", "Old Meg", "Meg the Bold", {}),
        ("note old meg sings", "Old Meg", "sings", {}),
        ("remove Goblin 2", "Goblin 2", "", {}),
    ],
)
def test_quotes_are_not_needed(table, line, who, words, values):
    command = table.json(line)["command"]
    assert (command.get("who", ""), command.get("words", ""), command.get("values", {})) == (who, words, values)


@pytest.mark.parametrize("words", ["stunned 3 rounds", "stunned for 3 rounds"])
def test_a_time_after_a_condition_is_not_part_of_its_name(game, words):
    (stunned,) = game.apply("Bob", words).party["Bob"].effects
    assert (stunned.name, stunned.left) == ("Stunned", 18)


def test_a_value_given_in_passing_is_told_and_kept_in_bounds(game):
    blow = game.hit("Bob", 1, hp=20, armor="yes", helm="no")
    assert (blow.party["Bob"].hp, blow.party["Bob"].max_hp) == (19, 20)
    assert [event.text for event in blow.events if event.kind == "set"] == [
        "HP 1 → 20.",
        "armour no → yes.",
        "maximum HP 1 → 20.",
    ]
    with pytest.raises(ZerohpError, match="read from a clock"):
        game.wait("1 day", dies_in=5)


def test_a_death_early_in_a_wait_is_told_again_at_its_end(table):
    table("apply Goblin dying for=1 round")
    table("apply old meg stunned for=1 hour")
    assert "Time passes: 1 day.\nGoblin is dead: Dying" in table("wait 1 day").stdout
