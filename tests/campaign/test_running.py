"""What the screen relies on: previews, tokens, revisions and its own store."""

from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from zerohp import ZerohpError
from zerohp.campaign import Campaign, Command, Stale, Unanswered, recorded
from zerohp.engine import Answers

BLOW = Command("hit", "Bob", "5", {"type": "sharp"})
SCRATCH = Command("hit", "Alice", "1")


def test_a_half_finished_roll_is_a_command_and_its_answers(game):
    game.set("Bob", luck=2)
    before = game.path.read_bytes()
    stored = msgspec.json.decode(msgspec.json.encode(BLOW), type=Command)
    first = game.preview(stored, recorded([]))
    assert (str(first.question.dice), first.events[0].text) == ("1d6", "5 damage: HP 1 → 0.")
    assert game.preview(stored, recorded([6])).question.kind == "choice"
    with pytest.raises(Unanswered):
        game.run(stored, recorded([6]))
    assert game.path.read_bytes() == before
    assert game.run(stored, recorded([6, -1])).rolls[0].total == 9


def test_a_preview_can_be_made_real(bleeding):
    wait = Command("wait", words="1 year")
    assert [death.who for death in bleeding.preview(wait).deaths] == ["Bob"]
    bleeding.heal("Bob", 1)
    preview = bleeding.preview(wait)
    assert bleeding.run(wait, recorded(preview.given)).events == preview.events


def test_the_rest_can_be_rolled(game):
    assert game.run(BLOW, recorded([], roll_rest=True)).rolls


def test_every_change_has_a_new_revision(game):
    seen = [game.revision]
    for change in (game.next, game.undo, game.redo, game.undo, lambda: game.note("Rain.")):
        seen.append(change().party.revision)
        assert game.revision == seen[-1]
    assert seen == sorted(set(seen))


@pytest.mark.parametrize("command", [SCRATCH, Command("undo")])
def test_a_stale_command_is_not_applied(game, command):
    seen = game.revision
    game.run(command, expect=seen)
    with pytest.raises(Stale):
        game.run(command, expect=seen)
    assert game.revision == seen + 1


def test_a_token_works_once_however_many_threads_send_it(game):
    seen = game.revision
    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(lambda _: game.run(SCRATCH, expect=seen, once="click"), range(6)))
    assert sorted(each.repeated for each in outcomes) == [False] + [True] * 5
    assert game.character("Alice").hp == 7
    game.undo()
    assert game.run(SCRATCH, once="click").repeated
    assert game.character("Alice").hp == 8


def meanwhile(game, interruption):
    """Answers 5, after someone else has written to the campaign."""

    def ask(question):
        Campaign.open(game.path).run(interruption)
        return 5

    return Answers(ask=ask)


def test_others_can_write_while_a_person_is_asked(game):
    party = game.run(BLOW, meanwhile(game, SCRATCH)).party
    assert (party["Alice"].hp, party["Bob"].dies_in) == (7, 18)
    assert game.party().members == party.members


def test_dice_are_not_used_on_a_character_who_has_changed(game):
    with pytest.raises(Stale):
        game.run(BLOW, meanwhile(game, Command("set", "Bob", values={"hp": "3"})))
    assert game.character("Bob").hp == 3


def test_the_screens_store_is_outside_undo_and_dumps(game):
    revision = game.revision
    game.screen.update({"link/bob": "s3cret", "pending": "x"})
    assert (game.revision, game.screen.revision) == (revision, 1)
    outcome = game.run(SCRATCH, screen=lambda done: {"pending": None, "held": str(done.entry.number)})
    game.undo()
    assert game.screen.items() == {"link/bob": "s3cret", "held": str(outcome.entry.number)}
    assert game.screen.items("link/") == {"link/bob": "s3cret"}
    assert "s3cret" not in game.dump()


def test_the_screens_store_changes_with_the_command_or_not_at_all(game):
    with pytest.raises(ZerohpError):
        game.run(Command("hit", "Nobody", "1"), screen={"held": "1"})
    with pytest.raises(ZeroDivisionError):
        game.run(SCRATCH, screen=lambda _: 1 / 0)
    with pytest.raises(Stale):
        game.screen.update({"held": "1"}, holding={"held": "0"})
    with pytest.raises(Stale):
        game.screen.update({"held": "1"}, expect=game.revision - 1)
    assert (game.screen.get("held"), game.character("Alice").hp) == (None, 8)


def test_the_party_as_it_stood_before_an_entry(game):
    then = game.party()
    number = game.run(BLOW).entry.number
    game.remove("Alice")
    game.undo()
    game.wait("1 day")
    game.add("Cy", hp=2)
    earlier = game.party(before=number)
    assert (earlier.world, earlier.members) == (then.world, then.members)
