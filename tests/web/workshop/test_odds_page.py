import csv
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from time import sleep
from xml.etree import ElementTree

import httpx
import pytest

from zerohp.odds import first_blow, summarise
from zerohp.rules import load
from zerohp.web.workshop import worker

BLADE = {"ruleset": "goddess-blade", "hp": "4", "damage": "9"}
HEAVY = {"ruleset": "critical-hits", "ask": "sweep", "sweep-to": "80", "then": "hit 1d4\n" * 40}
"""Minutes of work."""


def figures(name, **values):
    return summarise(first_blow(load(name), values)).figures


def sheet(client, asked):
    return list(csv.DictReader(client.get("/odds/odds.csv", params=asked).text.splitlines()))


def until(condition):
    for _ in range(600):
        if condition():
            return
        sleep(0.05)
    pytest.fail("It never happened.")


@pytest.fixture
def workers(monkeypatch):
    """The processes that are asked a question."""
    asked, ask = [], worker._Worker.ask
    monkeypatch.setattr(worker._Worker, "ask", lambda self, it: asked.append(self.process) or ask(self, it))
    return asked


def test_one_blow_gives_the_librarys_figures_in_words(client, read):
    words = read.words(client.get("/odds", params=BLADE))
    for figure in figures("goddess-blade", hp=4, damage=9).values():
        assert f"{figure.label} {figure}" in words
    assert "The chance of death is" in words and "These figures are exact." in words
    assert "dead: " in read.words(client.get("/odds", params=BLADE | {"of": "dead"}))


def test_a_sweep_of_two_rulesets_as_a_page_a_sheet_and_a_picture(client):
    asked = BLADE | {"ask": "sweep", "sweep-from": "4", "sweep-to": "6", "with-death-and-dismemberment": "yes"}
    assert client.get("/odds", params=asked).text.count("<polyline") == 4
    rows = sheet(client, asked)
    assert [row["damage"] for row in rows] == ["4", "5", "6"] * 2
    assert float(rows[2]["dead_tended"]) == float(figures("goddess-blade", hp=4, damage=6)["dead_tended"].value)
    assert ElementTree.fromstring(client.get("/odds/odds.svg", params=asked).text).tag.endswith("svg")


def test_an_option_is_tried_each_way_and_a_career_is_followed(client, read, edit):
    asked = {"ruleset": "cripples-and-crutches", "ask": "compare"}
    assert "Tick another ruleset" in read.words(client.get("/odds", params=asked))
    rows = sheet(client, asked | {"try-each": "table"})
    for row, choice in zip(rows, ("long", "short"), strict=True):
        assert float(row["maimed"]) == float(figures("cripples-and-crutches", table=choice)["maimed"].value)
    editor = edit()
    editor.accept_all()
    editor.save("Mishaps")
    page = client.get("/odds", params={"ruleset": "my.mishaps", "ask": "career", "career-falls": "2"})
    assert f"After 2 falls, {1 - (5 / 6) ** 2:.1%} are dead" in read.words(page)


def test_a_campaign_character_brings_their_wounds(client, read, campaign):
    vale = campaign("goddess-blade")
    vale.add("Bob", hp=6)
    assert Fraction(sheet(client, {"who": "bob"})[0]["dead_untended"]) == 0
    vale.apply("Bob", "dying", "3 rounds")
    assert "Bob, as things stand" in read.words(client.get("/odds", params={"who": "bob"}))
    assert Fraction(sheet(client, {"who": "bob"})[0]["dead_untended"]) == 1
    swept = sheet(client, {"who": "Bob", "ask": "sweep", "sweep-to": "2"})
    assert [Fraction(row["dead_untended"]) for row in swept] == [1, 1]
    assert read.beside(client.get("/odds", params={"who": "Bob", "ask": "career"}))[0] == "f-damage"
    assert read.beside(client.get("/odds", params={"who": "Nobody"}))[0] == "f-who"


def test_bad_input_is_answered_beside_its_field(client, read):
    for field, asked in (
        ("hp", {"hp": "some"}),
        ("of", {"of": "dexterity <"}),
        ("sweep-from", {"ask": "sweep", "sweep-from": "-1"}),
        ("sweep-to", {"ask": "sweep", "sweep-to": "5000"}),
        ("career-falls", {"ask": "career", "career-falls": "²"}),
        ("try-among", {"ask": "compare", "try-each": "con", "try-among": "8, x"}),
    ):
        assert read.beside(client.get("/odds", params=BLADE | asked))[:2] == (f"f-{field}", asked[field])


def test_play_goes_on_during_a_heavy_question_which_ends_when_its_asker_leaves(client, server, workers):
    def ask_and_leave():
        with server.client() as asker, pytest.raises(httpx.ReadTimeout):
            asker.cookies = client.cookies
            asker.get("/odds", params=HEAVY, timeout=httpx.Timeout(30, read=1.5))

    with ThreadPoolExecutor() as pool:
        asking = pool.submit(ask_and_leave)
        until(lambda: workers)
        assert client.get("/roll", params=BLADE | {"go": "all"}).status_code == 200
        asking.result()
    until(lambda: workers[0].poll() is not None)
    assert client.get("/odds", params=BLADE | {"hp": "3"}).status_code == 200


def test_a_question_past_the_time_limit_is_dropped(client, read, workers, monkeypatch):
    monkeypatch.setattr(worker, "MOST_SECONDS", 0.2)
    assert "Narrow it" in read.words(client.get("/odds", params=HEAVY))
    until(lambda: workers[0].poll() is not None)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there.")
def test_ctrl_c_stops_the_server_in_the_middle_of_a_question():
    command = [sys.executable, "-c", "from zerohp.cli import main; main()", "serve", "--port", "0", "--no-browser"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as serving, ThreadPoolExecutor() as pool:
        try:
            address = httpx.URL(serving.stdout.readline().strip())
            with httpx.Client(timeout=30, trust_env=False) as client:
                client.get(address.copy_with(path="/odds"))
                asking = pool.submit(client.get, address.copy_with(path="/odds").copy_merge_params(HEAVY))
                sleep(0.5)
                serving.send_signal(signal.SIGINT)
                assert "Traceback" not in serving.communicate(timeout=30)[1]
                assert isinstance(asking.exception(), httpx.TransportError) or "stopped" in asking.result().text
        finally:
            serving.kill()
