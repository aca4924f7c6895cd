"""Reads decks of cards in the formats that people keep them in. Knows no particular game."""

from games.decks.reader import Deck, likeness, read_deck
from games.decks.shape import AnyCard, DeckShape, Fields
from games.decks.titles import plain

__all__ = ["AnyCard", "Deck", "DeckShape", "Fields", "likeness", "plain", "read_deck"]
