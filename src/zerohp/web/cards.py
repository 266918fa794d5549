"""A character as a card shows one."""

from msgspec import Struct

from zerohp.campaign import Member, Party
from zerohp.engine import Character, Condition
from zerohp.formula import in_words
from zerohp.rules import Action
from zerohp.rules.wording import effect_phrases

END_FIGHT = "end-fight"


class Card(Struct, frozen=True):
    id: int
    name: str
    character: Character
    danger: Condition | None
    """What most needs help."""
    countdown: str
    """The time to live, if a death clock is running."""
    last_chance: bool
    """Whether Next Round would kill."""
    tolls: dict[str, str]
    """By key, what each recurring effect does, as in `every round, take 1d2 damage`."""

    @property
    def state(self) -> str:
        if self.character.dead:
            return "dead"
        if self.countdown:
            return "dying"
        if self.character.retired:
            return "retired"
        return "ailing" if self.danger else "down" if self.character.hp <= 0 else "up"


def card_of(party: Party, member: Member, character: Character | None = None) -> Card:
    character = character or party[member.name]
    effects = () if character.dead else character.effects
    clocks = [member.sheet.effects[each.number - 1] for each in effects if each.lethal]
    tolls = _tolls(party, effects)
    treatable = [each for each in effects if each.lethal or (each.harms and each.helped_by)]
    dangers = [each for each in treatable if each.lethal or each.help or each.key in tolls]
    return Card(
        member.id,
        member.name,
        character,
        min(dangers, key=lambda each: (not each.lethal, _period(party, member, each)), default=None),
        in_words(character.dies_in, party.round) if character.dies_in else "",
        any(clock.left <= party.round and not clock.fresh for clock in clocks),
        tolls,
    )


def _tolls(party: Party, effects: tuple[Condition, ...]) -> dict[str, str]:
    """An effect that has words of help has said it already."""
    recurring = [rule for each in effects if (rule := party.rules.effects[each.key]).every and not each.help]
    return {
        rule.key: phrase
        for rule in recurring
        for phrase in effect_phrases(party.rules, rule, party.options)
        if phrase.startswith("every ")
    }


def _period(party: Party, member: Member, effect: Condition) -> int:
    """What strikes by the round is more pressing than what strikes by the day."""
    every = party.rules.effects[effect.key].every
    return every.seconds(1, party.scene(member.name)) if every and not effect.lethal else 0


def cards_of(party: Party) -> list[Card]:
    """The dying first, then those in a danger that has no clock."""
    cards = [card_of(party, party.member(name), character) for name, character in party.by_urgency().items()]

    def urgency(card: Card) -> tuple[int, int]:
        if card.state == "ailing" and card.danger:
            return 1, _period(party, party.member(card.name), card.danger)
        return 0 if card.state == "dying" else 2, 0

    return sorted(cards, key=urgency)


def remedy_for(party: Party, card: Card) -> Action | None:
    """The action that would help. An effect lists those that it answers to from the humblest up."""
    # An effect also answers to the end of the fight, which may be what starts its clock.
    possible = {action.key: action for action in party.actions(card.name) if action.key != END_FIGHT}
    return next((possible[key] for key in (card.danger.helped_by if card.danger else ()) if key in possible), None)
