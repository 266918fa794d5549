"""Whatever a stranger's file holds, it plays or gets one of our own errors."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rules.writing import HOME_MADE, rules_of, with_rows, with_steps

import zerohp
from zerohp.rules import gather, shape
from zerohp.rules.wording.markdown import as_markdown
from zerohp.rules.wording.overview import overview

BOMB = "format: 1\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
DOUBLING = "routines:\n  r40: []\n" + "".join(f"  r{n}: [call: r{n + 1}, call: r{n + 1}]\n" for n in range(40))
FILES = {
    "an alias bomb": (BOMB, "Aliases repeat too much"),
    "an alias of itself": ("format: 1\nwhen: &a {down: *a}", "no finished &a"),
    "deep lists": ("format: 1\nname: " + "[" * 100_000, "nested too deeply"),
    "deep brackets": (with_rows("(" * 400 + "1" + ")" * 400, "1"), "nested too deeply"),
    "too many dice": (with_rows("999999d999999", "1+"), "1,000 dice"),
    "no sides": (with_rows("1d0", "1+"), "sides"),
    "division by zero": (with_steps("- lose: 1 / (level - 1) con"), r"mine.yaml:4: .* divides by zero"),
    "doubling calls": (with_steps("- call: r0", DOUBLING), "20,000 steps"),
    "damage that causes itself": (with_steps("- damage: 1"), "round and round"),
    "endless re-rolls": (with_rows("1d6", "1-6").replace("- roll: t", "- {roll: t, reroll_if: yes}"), "rolled again"),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\x00", "not UTF-8"),
    "zero bytes": (b"\x00" * 100, "binary"),
    "a huge file": (b"#" * 5_000_001, "5 MB"),
    "too many values": ("format: 1\nvalues:\n" + "".join(f"  v{n}: 1\n" for n in range(501)), "limit is 500"),
    "too many words": (with_steps("- lose_part: " + "arm," * 1001), "limit is 1,000"),
    "too many synonyms": ("format: 1\nsynonyms:\n" + "".join(f"  - a, b{n}\n" for n in range(600)), "limit is 1,000"),
    "too many braces": (with_steps("- note: a" + "{1}" * 201), "limit is 200"),
    "too much arithmetic": (with_steps("".join(f"- if: {n}{' ' * 990}+1\n" for n in range(210))), "200,000"),
    "nothing": ("", "not a ruleset"),
    "a table": ("1 Dead\n2 Alive\n", "zerohp import"),
    "two documents": (f"{HOME_MADE}---\n{HOME_MADE}", "second document"),
    "a later format": ("format: 2", "Upgrade"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_bad_file_is_refused(kind, cli, tmp_path):
    contents, reason = FILES[kind]
    (tmp_path / "mine.yaml").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    result = cli("roll mine.yaml", status=2)
    assert re.search(reason, result.stderr)
    assert not result.stdout


def test_doubling_calls_are_cut_short_in_words():
    text = with_rows("1d2", "1-2").replace("Hurt.", "{do: [call: r0]}") + DOUBLING.replace("[]", "[die]")
    assert 0 < len(overview(rules_of(text)).tables[0].rows[0].mechanics) <= 200


def read_show_and_play(text, seed):
    try:
        rules = rules_of(text)
        assert as_markdown([overview(rules)])
        actions = [f"do {key}" for key in rules.actions]
        for steps in (["tend 1 minute", "heal 9", "wait 2 days", "hit 9"], actions):
            assert "dead" in zerohp.roll(rules, then=steps, seed=seed).to_json()["character"]
    except zerohp.ZerohpError as error:
        assert str(error)


WORDS = [
    *("", "0", "-1", "3", "1d6", "1d6 con", "2 rounds", "1d4 days", "0 days", "yes", "no", "\"'x'\"", "hp", "type"),
    *("con", "arm", "left eye", "part", "this", "stunned", "dying", "doom", "lost-con", "t", "e", "r", "v", "heal"),
    *('"{type}"', '"{v}"', '"{1d4}"', "1d20 >= 9", "has(e)", "mod(v)", "side", "total", "damage", "mentor.hp", "tick"),
    *("[]", "{}", "[arm, leg]", "{v: 1}", "{x: 1d6}", "{hp: type}", "{move: x}", "{con: 3}", "[die]", "first-aid"),
]
WORD = st.sampled_from(WORDS)


@st.composite
def step(draw):
    kind = draw(st.sampled_from(sorted(shape.STEPS)))
    keys = {kind, *draw(st.lists(st.sampled_from([*shape.STEPS[kind], "says"]), max_size=2))}
    return "{" + ", ".join(f"{key}: {draw(WORD)}" for key in sorted(keys)) + "}"


@settings(max_examples=120)
@given(step(), st.sampled_from(sorted(shape.VALUE)), WORD, st.sampled_from(sorted(shape.EFFECT)), WORD)
def test_any_step_value_and_effect(one, value_key, value, effect_key, effect):
    plain = {"v": "{}", "e": "{}", "s": "{apply: e}"}
    for odd in ({"s": one}, {"v": f"{{{value_key}: {value}}}"}, {"e": f"{{{effect_key}: {effect}}}"}):
        more = "values: {{v: {v}}}\neffects: {{e: {e}}}\nroutines: {{r: []}}\n"
        more += "tables: {{t: {{dice: 1d2 + v, rows: {{any: {{do: [{s}]}}}}}}}}"
        read_show_and_play(with_steps("- roll: t", more.format(**plain | odd)), 1)


@st.composite
def mutated(draw):
    name = draw(st.sampled_from(["", "cripples-and-crutches", "death-and-dismemberment", "goddess-blade"]))
    lines = (dict(gather(name).texts)[name] if name else HOME_MADE).splitlines()
    at, other = (draw(st.integers(0, len(lines) - 1)) for _ in range(2))
    key, _, _ = lines[at].partition(": ")
    changes = [[], [lines[at]] * 2, [lines[other]], [f"{key}: {draw(WORD)}"], [f"{key}:{lines[other].split(':')[-1]}"]]
    lines[at : at + 1] = draw(st.sampled_from(changes))
    return "\n".join(lines)


@settings(max_examples=150)
@given(mutated() | st.text().map("format: 1\n".__add__), st.integers(0, 9))
def test_any_text_or_damaged_ruleset(text, seed):
    read_show_and_play(text, seed)
