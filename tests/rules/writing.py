"""Small ruleset files for tests."""

from textwrap import dedent, indent

from zerohp.rules import check_sources, from_sources, gather_text

HOME_MADE = """\
format: 1
name: Grim Ends
when:
  down:
    - roll: wounds
tables:
  wounds:
    dice: 1d6
    rows:
      1-3:
        name: Opened artery
        text: You spit out {1d4} teeth.
        do:
          - lose: 1d4 str
          - dying: 1d6 rounds
            until: first-aid
      4-6: Winded. Nothing worse.
"""


def with_steps(steps, more=""):
    """A ruleset that takes these steps at 0 HP. They begin on line 4."""
    return f"format: 1\nwhen:\n  down:\n{indent(dedent(steps).strip(), '    ')}\n{dedent(more)}"


def with_rows(dice, *totals):
    """A ruleset of one table. Its rows begin on line 9."""
    rows = "".join(f"      {each}: Hurt.\n" for each in totals)
    return with_steps("- roll: t", f"tables:\n  t:\n    dice: {dice}\n    rows:\n{rows}")


def rules_of(text, crits=None):
    return from_sources(gather_text(text, "mine.yaml", crits))


def findings_of(text, crits=None):
    return check_sources(gather_text(text, "mine.yaml", crits))
