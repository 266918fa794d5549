from itertools import count

import pytest

from zerohp.campaign import Campaign


@pytest.fixture
def start(tmp_path):
    """Makes a campaign, with characters given as name=dict(values)."""
    numbers = count()

    def start(ruleset="horrible-wounds", crits=None, options=None, **party):
        campaign = Campaign.create(tmp_path / f"game{next(numbers)}.zerohp", ruleset, crits=crits, options=options)
        for name, values in party.items():
            campaign.add(name, **values)
        return campaign

    return start


@pytest.fixture
def game(start):
    return start(Bob={"hp": 1, "con": 16}, Alice={"hp": 8, "cog": 16, "level": 3})


@pytest.fixture
def bleeding(game):
    """Bob is Bleeding Out for 3 rounds, and first aid needs 10."""
    game.hit("Bob", 5, type="sharp", dice=[5])
    return game


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr("zerohp.cli.campaign.running.in_a_terminal", lambda: True)
