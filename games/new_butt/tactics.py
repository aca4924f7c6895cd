"""How to choose, looking one move ahead. Robots play by this, and easy play suggests by it."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import TypeVar

from games.new_butt.moves import Direction, Peek, Swap, Wild
from games.new_butt.view import View
from games.rules import Move, without

T = TypeVar("T")
OWN, UNKNOWN, USELESS = 2, 1, 0  # what it is worth to land on a tile


def choose(seat: int, view: View, known: Mapping[int, int], dice: Random) -> Move:
    """`known` holds the designs in mind, by space. The dice settle what that leaves open."""
    assert view.roll
    ring, colour = view.ring, view.roll.colour

    def worth(space: int) -> int:
        if space not in known:
            return UNKNOWN
        return OWN if known[space] in view.cards[seat] else USELESS

    def best(options: Iterable[T], score: Callable[[T], int]) -> T:
        listed = list(options)
        return max(dice.sample(listed, len(listed)), key=score)

    match view.phase:
        case "direction":
            way = best((True, False), lambda way: worth(ring.path(seat, colour, way)[-1]))
            return Direction(seat, way)
        case "wild":
            return Wild(
                seat, best(ring.open_colours(seat), lambda c: worth(ring.path(seat, c)[-1]))
            )
    # Without a path the roll is wild, and any open colour's space may be the landing place.
    colours = [colour] if ring.path(seat, colour) else ring.open_colours(seat)
    landing = best((ring.path(seat, c)[-1] for c in colours), worth)
    others = without(ring.tiled, landing)
    if view.phase == "peek":  # not at the tile that is about to be turned up anyway
        return Peek(seat, best(others, lambda space: space not in known))
    fetched = best(others, worth)
    if worth(fetched) >= worth(landing) or len(others) == 1:
        return Swap(seat, (fetched, landing))
    return Swap(seat, (fetched, dice.choice(without(others, fetched))))
