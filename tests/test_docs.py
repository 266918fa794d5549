"""Runs the examples on each page of the docs, in order, in a folder of its own.

A `console` block has commands after `$`, each with lines that its output must hold in order; `...` is any text.
A command must succeed unless an error is shown under it. A `python` block is run. A block after the words
"Save this as `NAME`:" is written to that file. Other blocks, such as `sh`, are left alone.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from zerohp.cli import zerohp

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"(?:[Ss]ave\s+this\s+as\s+`(?P<file>[^`]+)`:\s*)?^(?P<indent> *)```(?P<kind>\w*)\n(?P<body>.*?)^(?P=indent)```$",
    re.DOTALL | re.MULTILINE,
)
ERROR = re.compile(r"Error: |\S+:\d+: ")


def run_page(text):
    """Returns how many examples it ran."""
    ran, names = 0, {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        body = re.sub(rf"(?m)^{block['indent']}", "", block["body"])
        if block["file"]:
            Path(block["file"]).write_text(body, encoding="utf-8")
        elif block["kind"] == "python":
            exec(compile(body, "<example>", "exec"), names)
            ran += 1
        elif block["kind"] == "console":
            before, *examples = re.split(r"(?m)^\$ ", body.replace("\\\n", " "))
            assert not before.strip(), f"A console block begins with $: {before}"
            for example in examples:
                command, *shown = example.splitlines()
                run_command(command, [line for line in map(squeezed, shown) if line])
                ran += 1
    return ran


def run_command(command, shown):
    program, *words = shlex.split(command, comments=True)
    words, file = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
    if program == "python":
        done = subprocess.run([sys.executable, *words], capture_output=True, encoding="utf-8")
        status, printed, output = done.returncode, done.stdout, done.stdout + done.stderr
    else:
        assert program == "zerohp", f"Put this in an sh block: {command}"
        result = CliRunner().invoke(zerohp, words, catch_exceptions=False, prog_name="zerohp")
        status, printed, output = result.exit_code, result.stdout, result.output
    assert status == 0 or any(map(ERROR.match, shown)), f"$ {command}\n{output}"
    if file:
        Path(file).write_text(printed, encoding="utf-8")
    rest = squeezed(output)
    for piece in (piece.strip() for line in shown for piece in line.split("...")):
        assert piece in rest, f"$ {command}\ndoes not go on to print: {piece}\n{output}"
        rest = rest[rest.index(piece) + len(piece) :]


def squeezed(text):
    """A terminal wraps and pads what a pipe does not."""
    return " ".join(text.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert run_page(text) >= len(re.findall(r"(?m)^ *\$ zerohp ", re.sub(r"(?s)```sh\n.*?```", "", text)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "page",
    [
        "```console\n$ zerohp roll nothing\n```",
        "```console\n$ zerohp roll critical-hits --dice 1,1\nHead\n```",
        "```console\n$ zerohp roll critical-hits --dice 1,1\nNo Unusual Effect\n...\nRight Leg\n```",
        "Save this as `bad.yaml`:\n\n```yaml\nformat: 1\nnope: 1\n```\n```console\n$ zerohp check bad.yaml\n```",
        "```python\nassert 1 > 2\n```",
    ],
)
def test_a_wrong_example_is_caught(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AssertionError):
        run_page(page)
