import json
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import settings

from zerohp.cli import zerohp

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or changes the campaigns of whoever runs the tests."""
    monkeypatch.setenv("ZEROHP_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("ZEROHP_CAMPAIGN", raising=False)


class Command:
    """Runs `zerohp ...` in this process."""

    def __call__(self, line, status=0, typed=None):
        arguments = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        result = CliRunner().invoke(zerohp, arguments, input=typed, catch_exceptions=False, prog_name="zerohp")
        assert result.exit_code == status, result.output
        return result

    def json(self, line):
        return json.loads(self(f"{line} --json").stdout)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command()
