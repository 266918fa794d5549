"""Rules as the odds should take them, so that a death that is only words never reads as "0%, never"."""

from functools import lru_cache

from msgspec.structs import replace

from zerohp.engine import Blow
from zerohp.rules import Ruleset
from zerohp.rules.stepless import stepless_rows


@lru_cache(maxsize=8)
def with_deaths_unread(rules: Ruleset) -> Ruleset:
    """Each row that plainly kills and has no steps is marked unread."""
    if not stepless_rows(rules):
        return rules
    from zerohp.exchange.unwritten import deaths_in_words  # It loads the vocabulary, which takes as long as most odds.

    deaths = dict(deaths_in_words(rules))
    tables = {
        key: replace(table, rows=tuple(replace(row, unread=deaths.get(row, row.unread)) for row in table.rows))
        for key, table in rules.tables.items()
    }
    return replace(rules, tables=tables) if deaths else rules


def doubted(blow: Blow) -> Blow:
    """The same for a blow that is already set up, as a campaign's character's is."""
    return replace(blow, rules=with_deaths_unread(blow.rules))
