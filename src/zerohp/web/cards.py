"""A character as a card shows one."""

from msgspec import Struct

from zerohp.campaign import Member, Party
from zerohp.engine import Character, Condition
from zerohp.formula import in_words
from zerohp.rules import Action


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

    @property
    def state(self) -> str:
        if self.character.dead:
            return "dead"
        if self.countdown:
            return "dying"
        return "retired" if self.character.retired else "down" if self.character.hp <= 0 else "up"


def card_of(party: Party, member: Member, character: Character | None = None) -> Card:
    character = character or party[member.name]
    effects = () if character.dead else character.effects
    clocks = [member.sheet.effects[each.number - 1] for each in effects if each.lethal]
    return Card(
        member.id,
        member.name,
        character,
        next((each for each in effects if each.lethal or (each.harms and each.help and each.helped_by)), None),
        in_words(character.dies_in, party.round) if character.dies_in else "",
        any(clock.left <= party.round and not clock.fresh for clock in clocks),
    )


def cards_of(party: Party) -> list[Card]:
    """The dying first."""
    return [card_of(party, party.member(name), character) for name, character in party.by_urgency().items()]


def remedy_for(party: Party, card: Card) -> Action | None:
    """The action that would help. An effect lists those that it answers to from the humblest up."""
    possible = {action.key: action for action in party.actions(card.name)}
    return next((possible[key] for key in (card.danger.helped_by if card.danger else ()) if key in possible), None)
