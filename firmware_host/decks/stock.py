"""The cards that a game may deal, sorted so that dealing never has to look through them."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

from games.decks import likeness

SAMPLE = 250  # more than any game deals


class Suit(NamedTuple):
    """The cards of one deck that are alike in all that dealing asks about."""

    cards: Sequence[Any]
    deck: str = ""
    is_ours: bool = False
    adult: bool = False
    group: str = ""  # such as a colour; "" in a game that has none
    any_round: bool = False  # the group is only a guess, so the cards may stand in for any


class Stock(Sequence[Any]):
    """Several suits, end to end."""

    def __init__(self, suits: Iterable[Suit]) -> None:
        self.suits = tuple(suits)
        self._starts = [0, *accumulate(len(suit.cards) for suit in self.suits)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, at: Any) -> Any:
        place = range(len(self))[at]
        suit = bisect_right(self._starts, place) - 1
        return self.suits[suit].cards[place - self._starts[suit]]

    def sample(self, put_away: Container[str]) -> list[Any]:
        """Enough of each suit to tell whether a game can be played, with no card twice."""
        cards: dict[str, Any] = {}
        for suit in self.suits:
            kept = (card for card in suit.cards if card.key not in put_away)
            for card in islice(kept, SAMPLE if len(cards) < SAMPLE else 1):
                cards.setdefault(likeness(card.key), card)
        return list(cards.values())
