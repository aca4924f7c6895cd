"""I Need a New Butt! for children: the levels of help, and the robots to beat in turn.

None of it changes a rule. Help only narrows each choice to a few tiles, and marks what was seen.
"""

import math
from collections.abc import Collection
from random import Random
from typing import Literal

from msgspec import Struct

from games.new_butt.moves import Direction, Peek, Swap, Wild
from games.new_butt.view import View, worth
from games.rules import Move, without

Help = Literal["shown", "reminded", "none"]  # the most first
MOST_OFFERED = 3


class Rung(Struct, frozen=True):
    robot: str  # its character
    memory: float  # for how many turns it remembers a tile
    help: Help  # the most that a child keeps on reaching it


LADDER = (
    Rung("bolt", 0, "shown"),
    Rung("dome", 4, "reminded"),
    Rung("telly", 6, "reminded"),
    Rung("cog", 9, "reminded"),
    Rung("funnel", 14, "none"),
    Rung("plug", math.inf, "none"),
)


def shortlist(seat: int, view: View, peeked: Collection[int], dice: Random) -> dict[int, Move]:
    """Up to three tiles to choose from, by space, each with its move. The first is the best.

    The child picks a tile to land on or, after rolling a peek, to look at. `view` holds only what
    every person may know. `peeked` are the spaces at which this child has peeked in secret: one is
    offered whatever lies there, so that remembering it pays and the offer gives nothing away.
    """
    assert view.roll
    ring, known = view.ring, view.known()

    def value(space: int) -> int:
        return space not in known if view.phase == "peek" else worth(seat, view, known, space)

    moves = _moves_by_tile(seat, view, dice)
    spaces = dice.sample(list(moves), len(moves))
    # A tile that is already where the child will land need not be fetched.
    staying = ring.path(seat, view.roll.colour)[-1:]
    offered = [max(spaces, key=lambda space: (value(space), space in staying and space in known))]
    others = without(spaces, offered[0])
    if view.phase == "swap":
        others = tuple(space for space in others if space not in staying)
        offered += [space for space in others if space in peeked and space not in known][:1]
    # The rest are the worst, so that the choice matters, and differ in colour, for the voice.
    while len(offered) < MOST_OFFERED and (rest := [s for s in others if s not in offered]):
        colours = [ring.colour_at(space) for space in offered]
        offered.append(min(rest, key=lambda s: (value(s), ring.colour_at(s) in colours)))
    return {space: moves[space] for space in offered}


def _moves_by_tile(seat: int, view: View, dice: Random) -> dict[int, Move]:
    """For each tile that the player could land on or peek at, a move that does so."""
    assert view.roll
    ring, colour, known = view.ring, view.roll.colour, view.known()
    if view.phase == "direction":
        return {ring.path(seat, colour, way)[-1]: Direction(seat, way) for way in (False, True)}
    if view.phase == "wild":
        return {ring.path(seat, each)[-1]: Wild(seat, each) for each in ring.open_colours(seat)}
    landing = max(ring.landings(seat, colour), key=lambda space: worth(seat, view, known, space))
    others = without(ring.tiled, landing)
    if view.phase == "peek":
        # A child who has learnt to go for their own face is not offered it just to look at.
        unsure = [space for space in others if known.get(space) not in view.cards[seat]]
        return {space: Peek(seat, space) for space in unsure or others or ring.tiled}
    moves: dict[int, Move] = {space: Swap(seat, (space, landing)) for space in others}
    if len(others) > 1:  # to keep the tile that is there, two others change places
        one, other = dice.sample(others, 2)
        moves[landing] = Swap(seat, (one, other))
    return moves
