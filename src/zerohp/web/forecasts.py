"""What the odds say of the party: who will live if tended, and whom a wait would kill."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from zerohp.campaign import Campaign, Command, Party
from zerohp.engine import Answers, Order
from zerohp.engine.clock import FIRST_AID
from zerohp.odds import Figure, chance_to_live, weigh
from zerohp.web.cards import END_FIGHT, card_of

PATIENCE = 0.05
HASTE = 0.02
"""The patience for a warning, which the referee has to wait for."""
SHORT_WAIT = 0.1
"""Seconds that a page waits for its chances, before it is sent without them."""


def ranked_helpers(party: Party) -> list[str]:
    """Those who can give first aid, the best first."""
    able = [name for name in party.helpers() if not party.sheets[name].values["retired"]]
    return sorted(able, key=lambda name: -sum(party.help_from(name).values()))


class Chances:
    """Chances to live, weighed on a thread of their own so that a hard one never holds up play."""

    def __init__(self) -> None:
        self.late = 0
        """How many arrived after a page had gone without them."""
        self._weigher = ThreadPoolExecutor(1)
        self._known: dict[object, Future[Figure]] = {}
        self._lock = Lock()

    def of(self, party: Party, patients: Iterable[tuple[str, str]]) -> dict[str, Figure]:
        """For each patient with their helper, the chance if it is ready."""
        jobs = {}
        known: dict[object, Future[Figure]] = {}
        with self._lock:
            for name, helper in patients:
                standing = party.options | (party.help_from(helper) if helper else {})
                key = (party.rules, msgspec.json.encode((party.sheets[name], standing)))
                job = self._known.pop(key, None) or known.get(key)
                known[key] = jobs[name] = job or self._weigher.submit(
                    chance_to_live, party.rules, party.sheets[name], standing, patience=PATIENCE
                )
            for unwanted in self._known.values():
                unwanted.cancel()
            self._known = known
        ready, waiting = wait(jobs.values(), SHORT_WAIT)
        for job in waiting:
            job.add_done_callback(self._arrived)
        weighed = {job for job in ready if not job.cancelled() and not job.exception()}
        return {name: job.result() for name, job in jobs.items() if job in weighed}

    def _arrived(self, job: Future[Figure]) -> None:
        self.late += not job.cancelled()


class Risk(Struct, frozen=True):
    name: str
    chance: Figure
    """Of dying. It is 0 for someone who would only lose the last of their HP."""
    dies_in: int
    cause: str


def risks(campaign: Campaign, command: Command) -> list[Risk]:
    """Whom a command that passes time, or the end of the fight, might kill."""
    if command.verb not in ("wait", "tend", "do"):
        return []
    return _risks(campaign.path, campaign.revision, msgspec.json.encode(command))


@lru_cache(maxsize=8)
def _risks(path: Path, revision: int, encoded: bytes) -> list[Risk]:
    """Remembered, since the warning is drawn again for every open tab."""
    command = msgspec.json.decode(encoded, type=Command)
    trial = Campaign(path).preview(command, Answers(seed=0))
    party, span = trial.before, trial.entry.ended - trial.entry.began
    found = []
    for name, character in party.by_urgency().items() if span or command.words == END_FIGHT else ():
        if character.dead or not party.sheets[name].effects:
            continue
        own = not command.who or command.who not in party or party.member(command.who).name == name
        order = _order(party, command) if own else Order("wait", f"{span} seconds")
        blow = msgspec.structs.replace(party.blow(name), orders=(order,))
        (chance,) = weigh(blow, ["dead"], patience=HASTE).figures("dead")
        card = card_of(party, party.member(name), character)
        # Where the rules leave 0 HP to the referee's own game, bleeding kills nobody but is no less grave.
        drained = card.tolls and trial.party[name].hp < min(1, character.hp)
        if chance.value or drained:
            doom = next((each for each in character.effects if each.lethal and character.dies_in <= span), None)
            cause = doom or (card.danger if card.state == "ailing" else None)
            found.append(Risk(name, chance, character.dies_in if doom else 0, cause.name if cause else ""))
    return found


def _order(party: Party, command: Command) -> Order:
    values = dict(command.values)
    if helper := values.pop("by", ""):
        brought = party.help_from(helper, command.words if command.verb == "do" else FIRST_AID)
        values = {name: str(value) for name, value in brought.items()} | values
    return Order(command.verb, command.words, values)
