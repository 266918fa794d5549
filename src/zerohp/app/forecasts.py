"""What the odds say of the party: who will live if tended, and whom a wait would kill."""

from collections.abc import Mapping

from msgspec import Struct

from zerohp.app.cards import Card, cards_of
from zerohp.app.doubts import with_deaths_unread
from zerohp.app.lane import Lane
from zerohp.app.peril import chance_of_dying
from zerohp.campaign import Campaign, Command, Party
from zerohp.campaign.party import rules_of
from zerohp.campaign.records import OwnCondition
from zerohp.engine import Answers, Order, Sheet
from zerohp.engine.clock import needs_aid
from zerohp.formula import Value, in_words
from zerohp.odds import Figure, chance_to_live
from zerohp.rules import Sources
from zerohp.rules.basics import END_FIGHT, FIRST_AID


class Prognosis(Struct, frozen=True):
    """The job of weighing one character's chance to live."""

    shelf: tuple[Sources, ...]
    conditions: tuple[OwnCondition, ...]
    sheet: Sheet
    standing: dict[str, Value]

    def run(self) -> Figure:
        rules = with_deaths_unread(rules_of(self.shelf, self.conditions))
        return chance_to_live(rules, self.sheet, self.standing)


def chances_to_live(party: Party, helpers: Mapping[str, str], lane: Lane) -> dict[str, Figure]:
    """For each patient named, with their helper if they have one, the chance if it is ready."""

    def job(patient: str, helper: str) -> Prognosis:
        standing = {**party.options, **(party.help_from(helper) if helper else {})}
        return Prognosis(party.shelf, party.world.conditions, party.sheets[patient], standing)

    results = lane.results([job(patient, helper) for patient, helper in helpers.items()])
    return {patient: chance for patient, chance in zip(helpers, results, strict=True) if chance is not None}


class Risk(Struct, frozen=True):
    name: str
    chance: Figure
    """Of dying. It is 0 for someone who would only lose the last of their HP."""
    dies_in: int
    """The seconds left on a death clock that would run out, or 0."""
    cause: str

    def in_words(self, round_length: int) -> str:
        """What follows the name, as in `would die after 3 rounds: Bleeding Out`."""
        if not self.chance.value:
            fate = "may be left with no HP"
        elif self.chance.value < 1:
            fate = f"may die ({self.chance})"
        else:
            fate = "would die" if self.chance.exact else "would almost surely die"
        when = f" after {in_words(self.dies_in, round_length)}" if self.dies_in else ""
        return f"{fate}{when}: {self.cause}" if self.cause else f"{fate}{when}"


def risks(campaign: Campaign, command: Command) -> list[Risk]:
    """Whom a command that passes time, or the end of the fight, might kill. It gives away no die."""
    if command.verb not in ("wait", "tend", "do"):
        return []
    trial = campaign.preview(command, Answers(seed=0))
    party, span = trial.before, trial.entry.ended - trial.entry.began
    if not span and command.words != END_FIGHT:
        return []
    found = []
    for card in cards_of(party):
        if order := _order_for(party, card, command, span):
            chance = chance_of_dying(party, card.name, order)
            # Where the rules leave 0 HP to the referee's own game, bleeding kills nobody but is no less grave.
            drained = card.tolls and trial.party[card.name].hp < min(1, card.character.hp)
            if chance.value or drained:
                found.append(_risk(card, chance, span))
    return found


def _order_for(party: Party, card: Card, command: Command, span: int) -> Order | None:
    """What the command means for one character. None for those who need no warning."""
    if card.state == "dead" or not party.sheets[card.name].effects:
        return None
    if command.who and card.id not in {member.id for member in party.select(command.who)}:
        return Order("wait", f"{span} seconds")
    if command.verb == "tend" and needs_aid(party.scene(card.name)):
        return None
    values = dict(command.values)
    if helper := values.pop("by", ""):
        brought = party.help_from(helper, command.words if command.verb == "do" else FIRST_AID)
        values = {name: str(value) for name, value in brought.items()} | values
    return Order(command.verb, command.words, values)


def _risk(card: Card, chance: Figure, span: int) -> Risk:
    dies_in = card.character.dies_in
    if dies_in > span:
        return Risk(card.name, chance, 0, "")
    return Risk(card.name, chance, dies_in, card.danger.name if card.danger else "")
