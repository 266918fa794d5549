"""A row that kills in words alone, as people write them and as the first release imported them."""

from pathlib import Path

import pytest

import zerohp

WORDS = """\
format: 1
name: Words
when:
  down: [roll: wounds]
tables:
  wounds:
    dice: 1d4
    rows:
      1: {name: Slain, text: You die instantly.}
      2-4: Winded
"""


@pytest.fixture(autouse=True)
def words(cli):
    Path("words.yaml").write_text(WORDS)


@pytest.mark.parametrize(
    "line",
    [
        "odds words.yaml",
        "odds words.yaml --of dead",
        "compare words.yaml 5e",
        "career words.yaml",
        "tune words.yaml --target dead_tended=10%",
    ],
)
def test_every_question_says_that_it_is_not_counted(cli, line):
    assert cli.json(line)["unread"] == [{"table": "wounds", "row": "1", "words": "die instantly"}]


def test_published_odds_say_so(cli):
    cli("export words.yaml --to markdown --odds -o out")
    assert "not counted" in next(Path("out").iterdir()).read_text()


def test_the_python_api_says_so():
    assert str(zerohp.summarise("words.yaml").figures["dead_tended"]) == "at least 0%"
    assert zerohp.compare(["words.yaml", "5e"]).notes.unread
    assert zerohp.tune("words.yaml", targets={"dead_tended": "10%"}).notes.unread


def test_odds_for_a_campaigns_character_say_so(cli):
    campaign = zerohp.Campaign.create("campaign.zerohp", "words.yaml")
    campaign.add("Bob", hp=3)
    assert zerohp.weigh(campaign.blow("Bob", ["hit 5"]), of="dead").notes.unread
    for asked in ("damage=5", "damage=4..5"):
        assert cli.json(f"--campaign campaign.zerohp odds --character Bob {asked}")["unread"]


def test_a_chance_to_live_says_so(cli):
    later = "when:\n  down: [{dying: 2 rounds, until: first-aid}]\n  first-aid: [roll: wounds]"
    Path("words.yaml").write_text(WORDS.replace("when:\n  down: [roll: wounds]", later))
    campaign = zerohp.Campaign.create("campaign.zerohp", "words.yaml")
    campaign.add("Bob", hp=3)
    campaign.hit("Bob", 5)
    assert "at most 100%" in cli("--campaign campaign.zerohp show Bob").output


def test_the_referee_may_vouch_for_it(cli):
    Path("words.yaml").write_text(WORDS.replace("instantly.", "instantly., unread: no"))
    assert cli.json("odds words.yaml")["unread"] == []
