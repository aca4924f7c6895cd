"""Cards that the table has put away for good."""

from msgspec import Struct

from firmware_host.store.journal import Journal
from games.decks import likeness


class Disliked(Struct, frozen=True):
    key: str
    adult: bool  # its game may have dealt adult cards, so `family` hides it


class DislikedCards:
    def __init__(self, journal: Journal, game: str) -> None:
        self._journal = journal
        self._name = f"put-away/{game}"
        self.cards = journal.recall(self._name, tuple[Disliked, ...], ())  # the latest first
        self._likenesses = {likeness(card.key) for card in self.cards}

    def __contains__(self, key: object) -> bool:
        return likeness(str(key)) in self._likenesses

    def add(self, card: Disliked) -> None:
        self._keep((card, *self.cards))

    def remove(self, key: str) -> None:
        self._keep(tuple(card for card in self.cards if card.key != key))

    def _keep(self, cards: tuple[Disliked, ...]) -> None:
        self.cards, self._likenesses = cards, {likeness(card.key) for card in cards}
        self._journal.remember(self._name, cards)
