"""The cards that a game may deal, sorted so that dealing never has to look through them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple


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
