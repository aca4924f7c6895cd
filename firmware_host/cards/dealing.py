"""The cards that a game may deal, and the order in which they lie."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, count, islice, zip_longest
from random import Random
from typing import Any

from msgspec import Struct

from games.decks import likeness

SAMPLE = 250  # more than any game deals


class Suit(Struct, frozen=True):
    """The cards of one deck that are alike in all that dealing asks about."""

    cards: Sequence[Any]
    deck: str = ""
    is_ours: bool = False
    adult: bool = False  # its cards say so
    group: str = ""  # such as a colour; "" in a game that has none
    any_round: bool = False  # the group is only a guess, so the cards may stand in for any
    unrated: bool = False  # neither its cards nor an adult have said that it is for all ages


class CardPool(Sequence[Any]):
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


_MOST_PUT_BACK = 500  # seen cards of one deck; past that, looking for a fresh one takes too long


class Pile:
    """The players' decks lie on top of ours. Decks take turns, so a large one drowns no other."""

    def __init__(
        self, stock: CardPool, group: str, dice: Callable[[str], Random], seen: Mapping[str, int]
    ) -> None:
        self._dice, self._seen = dice, seen
        fitting = [suit for suit in stock.suits if not group or suit.group in ("", group)]
        layers = (
            [suit for suit in fitting if not suit.is_ours],
            [suit for suit in stock.suits if group and suit.any_round and suit.group != group],
            [suit for suit in fitting if suit.is_ours],
        )
        self._rest = _each_once(chain.from_iterable(map(self._in_turns, layers)))
        self._top: list[Any] = []

    def __iter__(self) -> Iterator[Any]:
        for place in count():
            if place == len(self._top):
                if (card := next(self._rest, None)) is None:
                    return
                self._top.append(card)
            yield self._top[place]

    def _in_turns(self, suits: list[Suit]) -> Iterator[Any]:
        decks = []
        for name in dict.fromkeys(suit.deck for suit in suits):
            own = [suit for suit in suits if suit.deck == name]
            dice = self._dice(f"{name}/{own[0].group}")
            decks.append(self._unseen_first(_shuffled(CardPool(own), dice)))
        return (card for turn in zip_longest(*decks) for card in turn if card is not None)

    def _unseen_first(self, cards: Iterable[Any]) -> Iterator[Any]:
        put_back: list[Any] = []
        for card in cards:
            if card.key in self._seen and len(put_back) < _MOST_PUT_BACK:
                put_back.append(card)
            else:
                yield card
        yield from sorted(put_back, key=lambda card: self._seen[card.key])


def _shuffled(cards: Sequence[Any], dice: Random) -> Iterator[Any]:
    """Fisher and Yates, noting only the places that have been swapped."""
    swapped: dict[int, int] = {}
    for top in range(len(cards)):
        place = dice.randrange(top, len(cards))
        yield cards[swapped.get(place, place)]
        swapped[place] = swapped.pop(top, top)


def _each_once(cards: Iterable[Any]) -> Iterator[Any]:
    met: set[str] = set()
    for card in cards:
        if (like := likeness(card.key)) not in met:
            met.add(like)
            yield card


Cards = Callable[[], Sequence[Any]]


class Chance:
    """Draws depend only on the seed and their arguments, so an undone draw comes again."""

    def __init__(
        self,
        seed: str,
        chosen: CardPool,
        own: Cards,
        seen: Mapping[str, int],
        put_away: Container[str] = (),
        on_top: Cards = tuple,
    ) -> None:
        """`chosen` has the chosen decks' cards. `own` gives the built-in, `on_top` written ones.

        `seen` holds, for each card's key, the number of the last earlier match that dealt it.
        """
        self._seed = seed
        self._chosen = chosen
        self._own = own
        self._seen = seen
        self._put_away = put_away
        self._on_top = on_top
        self._piles: dict[tuple[int, str], Pile] = {}

    def dice(self, kind: str, count: int) -> Random:
        """A random generator for the `count`th draw of this kind."""
        return Random(f"{self._seed}/{kind}/{count}")

    def cards(self, shuffles: int, group: str = "") -> Iterator[Any]:
        """Yield the chosen decks' cards from the top, as they lie after so many reshuffles.

        Before the first reshuffle, the longest unseen lie on top. Take only as many as you need.
        `group` speeds up the search for that group's cards; others may still come.
        """
        if (shuffles, group) not in self._piles:
            self._piles[shuffles, group] = Pile(
                self._chosen,
                group,
                lambda kind: self.dice(f"shuffle/{kind}", shuffles),
                {} if shuffles else self._seen,
            )
        cards = chain(self._on_top(), self._piles[shuffles, group])
        return (card for card in cards if card.key not in self._put_away)

    @property
    def reserve(self) -> list[Any]:
        """The built-in cards, for when a chosen deck has gone or runs out in mid-game."""
        return sorted(self._reserve, key=lambda card: card.key in self._put_away)

    @cached_property
    def _reserve(self) -> list[Any]:
        cards = list(self._own())
        self.dice("reserve", 0).shuffle(cards)
        return cards
