"""Chance for one game. Each draw is keyed by kind and count, so an undone one comes again."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

Cards = Callable[[], Sequence[Any]]


class Chance:
    def __init__(self, seed: str, chosen: Cards, own: Cards, seen: Mapping[str, int]) -> None:
        """`seen` holds the last earlier game in which each card came up."""
        self._seed = seed
        self._chosen = chosen
        self._own = own
        self._seen = seen
        self._piles: dict[int, list[Any]] = {}

    def dice(self, kind: str, count: int) -> Random:
        return Random(f"{self._seed}/{kind}/{count}")

    def pile(self, shuffles: int) -> list[Any]:
        """The chosen decks after so many reshuffles. At first, the longest unseen lie on top."""
        if shuffles not in self._piles:
            cards = list(self._chosen())
            self.dice("shuffle", shuffles).shuffle(cards)
            if shuffles == 0:
                cards.sort(key=lambda card: self._seen.get(card.key, 0))
            self._piles[shuffles] = cards
        return self._piles[shuffles]

    @cached_property
    def reserve(self) -> list[Any]:
        """Our own cards, for when a chosen deck has gone from the disk or runs out in mid-game."""
        cards = list(self._own())
        self.dice("reserve", 0).shuffle(cards)
        return cards
