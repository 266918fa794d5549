"""Never write the files in version-1 again: each holds a ruleset as people's campaigns have it, in mid-fight."""

import gzip
from pathlib import Path

import pytest

from zerohp.campaign import Campaign
from zerohp.engine import Answers

BOB = {
    "death-and-dismemberment": (0, 80, "Critical Wound"),
    "cripples-and-crutches": (-2, 0, "Unbandaged"),
    "goddess-blade": (-2, 600, "Bleeding out"),
    "critical-hits": (6, 0, "Moderate bleeding"),
}
"""His HP, his seconds to live and what first aid would treat."""


@pytest.fixture(params=BOB)
def old(request, tmp_path):
    name = f"{request.param}.zerohp"
    (tmp_path / name).write_bytes(gzip.decompress((Path(__file__).parent / "version-1" / f"{name}.gz").read_bytes()))
    return Campaign.open(tmp_path / name)


def ills(party):
    return [each.name for each in party["Bob"].effects]


def test_the_fight_goes_on(old):
    hp, dies_in, ill = BOB[old.name]
    party = old.party()
    assert (party.rules.key, party["Bob"].hp, party["Bob"].dies_in) == (old.name, hp, dies_in)
    assert ill in ills(party)
    assert old.redo().party.clock == party.round
    assert ill not in ills(old.do("first-aid", "Bob", by="Alice", dice=[1]).party)
    assert not old.wait("1 hour", dice=Answers(seed=1)).party["Bob"].dead
    while old.next_undo():
        old.undo()
    assert old.party().members == ()


def test_the_stored_rules_still_wound(old):
    rows = set()
    for seed in range(12):
        blow = old.hit("Alice", 6, dice=Answers(seed=seed))
        rows |= {roll.name for roll in blow.rolls + old.heal("Alice", 6, dice=Answers(seed=seed)).rolls}
        old.wait("1 year", dice=Answers(seed=seed))
        for _ in range(3):
            old.undo()
    assert len(rows) >= 6


def test_it_can_be_shown_and_dumped(old, cli, tmp_path):
    cli(f"use {old.path.name}")
    assert BOB[old.name][2] in cli("show Bob").stdout
    assert Campaign.restore(tmp_path / "copy", old.dump()).party().members == old.party().members
