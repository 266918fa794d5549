"""Every command that writes a file takes the same care of what is already there."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

OUTPUT = "out/wounds.md"
COMMANDS = [
    f"dump -o {OUTPUT}",
    f"chronicle -o {OUTPUT}",
    f"import wounds.csv -o {OUTPUT}",
    f"odds goddess-blade --of dead --json -o {OUTPUT}",
    "export wounds.yaml --to markdown -o out",
]


@pytest.fixture(autouse=True)
def table(cli):
    Path("out").mkdir()
    rows = "".join(f"{face},A wound with a long story behind it. {'It aches. ' * 200}\n" for face in range(1, 7))
    Path("wounds.csv").write_text(f"d6,Result\n{rows}", encoding="utf-8")
    cli("import wounds.csv -o wounds.yaml")
    cli("new goddess-blade")
    cli("add Bob hp=8")


def written():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


@pytest.mark.parametrize("line", COMMANDS)
def test_a_file_is_replaced_only_when_forced(cli, line):
    Path(OUTPUT).write_bytes(b"mine")
    assert "--force" in cli(line, status=2).stderr
    assert written() == {"wounds.md": b"mine"}
    cli(f"{line} --force")
    assert Path(OUTPUT).read_bytes() != b"mine"


@pytest.mark.parametrize("line", COMMANDS)
def test_a_campaign_is_never_replaced(cli, line):
    cli(f"backup {OUTPUT}")
    before = written()
    assert "is a campaign" in cli(f"{line} --force", status=2).stderr
    assert written() == before


@pytest.mark.parametrize("line", COMMANDS)
def test_a_write_that_is_cut_short_leaves_the_old_file(line):
    resource = pytest.importorskip("resource")

    def leave_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    Path(OUTPUT).write_bytes(b"mine")
    command = [sys.executable, "-B", "-c", "from zerohp.cli import main; main()", *line.split(), "--force"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=leave_little_room, check=False)
    assert (done.returncode, written()) == (2, {"wounds.md": b"mine"})
    assert "cannot be written" in done.stderr


@pytest.mark.parametrize("line", COMMANDS)
def test_a_name_that_is_too_long_is_refused(cli, line):
    assert "cannot be written" in cli(line.replace("-o out", f"-o {'x' * 300}"), status=2).stderr
