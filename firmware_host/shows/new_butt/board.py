"""The board on the panel: 24 spaces and 4 gates round the edge, and the turn inside."""

import math
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from firmware_host.core import DARK, Canvas
from firmware_host.shows.new_butt.pictures import (
    POPPER,
    TALL,
    WIDE,
    Caption,
    art,
    butt,
    draw_card,
    draw_centred,
    draw_popper,
    draw_tile,
    face,
    fitting,
)
from games.art import Picture
from games.characters import Mood
from games.new_butt.moves import Fate
from games.new_butt.rules import GATES, NewButt
from games.new_butt.view import SPACES, Ring
from games.rules import without

COLUMNS, ROWS = 11, 5
# Each column's x. A gate has no frame and needs no gap beside it, so eleven columns fit.
_ACROSS = [
    column * (WIDE + 1) - (column > 0) - (column > 6) - (column > 7) for column in range(COLUMNS)
]
_HALF = (*((x, 0) for x in _ACROSS), *((117, row * (TALL + 1)) for row in range(1, ROWS - 1)))
CELLS = (*_HALF, *((117 - x, 52 - y) for x, y in _HALF))  # a gate, then its six spaces, and so on
LEFT, RIGHT, TOP = 17, 111, 15  # the area inside the ring
MIDDLE = 62, TOP + 12
SMALL_SIZE = 16
MOVER: Picture = ("#" * WIDE,) * 2  # the bar under a mover that stands on a tile
_UP: Picture = ("...#...", "..###..", ".#####.", "#######")
_LEFTWARDS: Picture = tuple(map("".join, zip(*_UP, strict=True)))
_CORNER: Picture = ("#####", ".####", "..###", "...##", "....#")


def marks(game: NewButt, seat: int | None = None) -> dict[int, int]:
    """The designs that a player is reminded of, by space. By default, whoever's turn it is.

    A robot's turn leaves them up if any person has them.
    """
    seat = seat or game.player
    levels = game.help.values() if seat in game.robots else [game.help.get(seat)]
    return game.seen_by_people().known() if {"shown", "reminded"} & {*levels} else {}


def owners(game: NewButt, seat: int | None = None) -> dict[int, int | None]:
    """Whose tile lies on each marked space."""
    view = game.view(None)
    return {space: view.owner(design) for space, design in marks(game, seat).items()}


def draw_board(
    canvas: Canvas,
    game: NewButt,
    hint: str,
    pictures: tuple[str, ...] = (),
    marked: Collection[int] = (),
    ring: Ring | None = None,
    waits: bool = True,
) -> None:
    """Draw the ring and, inside it, the player, small pictures, a few words and the popper."""
    draw_ring(canvas, ring or _ring_of(game, game.seats), marked, owners(game))
    canvas.picture(LEFT, TOP + 4, face(canvas, game.player))
    draw_centred(canvas, *MIDDLE, *(art(f"{name}-small") for name in pictures), gap=1)
    if hint:
        canvas.centred(TOP + 24, fitting(RIGHT - LEFT, f"{game.names[game.player]}, {hint}", hint))
    draw_popper(canvas, RIGHT - POPPER, TOP, waits and game.player in game.people)


def draw_ring(
    canvas: Canvas,
    ring: Ring,
    marked: Collection[int] = (),
    owners: Mapping[int, int | None] | None = None,
) -> None:
    """Draw the gates and spaces, with `marked` ones lit.

    A tile is a frame, or a dotted frame round its owner's face. A mover is a face with no frame.
    """
    movers = {space: seat for seat, space in ring.movers.items()}
    waiting = {ring.gates[seat]: seat for seat, space in ring.movers.items() if space is None}
    for gate in GATES:
        x, y = CELLS[_cell(gate) - 1]
        arrow = art("gate") if gate < SPACES // 2 else tuple(row[::-1] for row in art("gate"))
        sign = face(canvas, waiting[gate], "tiny") if gate in waiting else arrow
        draw_centred(canvas, x + 5, y + 6, sign)
    for space in range(SPACES):
        (x, y), owner = CELLS[_cell(space)], (owners or {}).get(space)
        shape = art(f"{ring.colour_at(space)}-tiny")
        if space in marked:
            seat = movers.get(space) or owner
            draw_tile(canvas, x, y, face(canvas, seat, "tiny") if seat else shape, lit=True)
        elif space in movers:
            canvas.picture(x + 1, y, face(canvas, movers[space], "tiny"))
            if space in ring.tiled:
                canvas.picture(x, y + TALL - 2, MOVER)
        elif owner:
            canvas.picture(x, y, art("marked"))
            canvas.picture(x + 1, y + 2, face(canvas, owner, "tiny"))
        elif space in ring.tiled:
            draw_tile(canvas, x, y, shape)
        else:
            canvas.fill(x + WIDE // 2, y + TALL // 2, 1, 1)


def draw_pointer(canvas: Canvas, space: int) -> None:
    x, y = CELLS[_cell(space)]
    if (x, y) == (117, 0):
        canvas.picture(112, 12, _CORNER)
    elif (x, y) == (0, 52):
        canvas.picture(11, 47, tuple(row[::-1] for row in _CORNER[::-1]))
    elif y in (0, 52):
        canvas.picture(x + 2, 49 if y else 12, _UP[2::-1] if y else _UP[:3])
    else:
        rightwards = tuple(row[::-1] for row in _LEFTWARDS)
        canvas.picture(112 if x else 12, y + 2, rightwards if x else _LEFTWARDS)


def draw_trail(canvas: Canvas, path: Sequence[int]) -> None:
    """Footprints along the inside of the ring, to a pointer at the last space."""
    for space in path[:-1]:
        x, y = CELLS[_cell(space)]
        canvas.fill(min(max(x + 4, 12), 113), min(max(y + 5, 13), 49), 3, 2)
    draw_pointer(canvas, path[-1])


def draw_before_roll(canvas: Canvas, game: NewButt) -> None:
    draw_board(canvas, game, "shake!")
    cards, step = game.view(None).cards[game.player], SMALL_SIZE + 2
    for place, card in enumerate(cards.items()):
        draw_card(canvas, MIDDLE[0] + 2 - len(cards) * step // 2 + place * step, TOP + 1, *card)


def draw_choosing(
    canvas: Canvas, game: NewButt, hint: str, marked: Collection[int], *pictures: str
) -> None:
    """Draw the board with pictures of the present choice between Left and Right arrows."""
    draw_board(canvas, game, hint, pictures, marked)
    draw_centred(canvas, *MIDDLE, art("left"), art("right"), gap=37)


def draw_among(
    canvas: Canvas, game: NewButt, hint: str, offered: Collection[int], space: int
) -> None:
    """Draw the board with a few tiles lit, and the pointer at one of them."""
    x, y = MIDDLE
    draw_board(canvas, game, hint, marked=offered)
    draw_pointer(canvas, space)
    draw_centred(canvas, x - 12, y, art(f"{game.phase}-small"))
    draw_tile(canvas, x + 4, y - 11, art(f"{game.ring.colour_at(space)}-tiny"), lit=True)
    canvas.picture(x + 5, y + 2, art("hand"))


def draw_robot_choosing(canvas: Canvas, game: NewButt) -> None:
    draw_board(canvas, game, "hmm…")
    draw_centred(canvas, *MIDDLE, art(game.phase), art("unknown-large"), gap=5)


def draw_robot_peeking(canvas: Canvas, game: NewButt, space: int) -> None:
    draw_board(canvas, game, "shh!", marked=(space,))
    draw_pointer(canvas, space)
    draw_centred(canvas, MIDDLE[0] - 8, MIDDLE[1], art("peek"))
    draw_tile(canvas, MIDDLE[0] + 8, MIDDLE[1] - 6, art("unknown"), lit=True)


def draw_hop(canvas: Canvas, game: NewButt, path: tuple[int, ...], part: float) -> None:
    """The mover on its way, bobbing between spaces."""
    hops, within = divmod(min(part * 1.15, 1) * len(path), 1)  # it rests on the last space
    done = min(int(hops), len(path) - 1)
    others = _ring_of(game, without(game.seats, game.player))
    draw_board(canvas, game, "hop!", marked=path[-1:], ring=others, waits=False)
    draw_trail(canvas, path[done:])
    draw_centred(canvas, *MIDDLE, art("hop"), art(f"{others.colour_at(path[-1])}-small"))
    x, y = CELLS[_cell(path[done])]
    canvas.fill(x, y, WIDE, TALL, DARK)
    canvas.picture(x + 1, y + (0 if 0 < within < 0.5 else 3), face(canvas, game.player, "tiny"))


def draw_swapping(canvas: Canvas, game: NewButt, spaces: tuple[int, int], part: float) -> None:
    """Two tiles fly to each other's spaces, bowing apart so that they pass.

    Each looks as it did when it was picked, so that a child can follow it.
    """
    whose = owners(game)
    draw_board(canvas, game, "", marked=spaces, waits=False)  # no words: the tiles fly over
    draw_centred(canvas, *MIDDLE, art("swap"))
    for start, end in (spaces, spaces[::-1]):
        draw_pointer(canvas, start)
        (x, y), (end_x, end_y) = CELLS[_cell(start)], CELLS[_cell(end)]
        x, y = round(x + (end_x - x) * part), round(y + (end_y - y) * part)
        bow = round(math.sin(part * math.pi) * (2 if start < end else 12))
        y = min(max(y + (bow if y < 26 else -bow), 0), 52)
        canvas.fill(x - 1, y - 1, WIDE + 2, TALL + 2, DARK)
        owner, shape = whose.get(start), art(f"{game.ring.colour_at(start)}-tiny")
        draw_tile(canvas, x, y, face(canvas, owner, "tiny") if owner else shape, lit=True)


def draw_turned_up(
    canvas: Canvas, game: NewButt, caption: Caption, space: int, design: int, fate: Fate | None
) -> None:
    """Draw a tile large, with its space lit and its owner. `fate` is None for a peek."""
    seat, owner = caption.seat, game.view(None).owner(design)
    mood: Mood = "happy" if owner == seat else "sad" if fate == "back" else "plain"
    draw_ring(canvas, _ring_of(game, game.seats), (space,), owners(game, seat))
    draw_pointer(canvas, space)
    canvas.picture(LEFT, TOP + 1, face(canvas, seat, mood=mood))
    verdict = "peek-small" if fate is None else "yes" if owner == seat else "no"
    draw_centred(canvas, LEFT + 8, TOP + 26, art(verdict))
    canvas.picture(LEFT + 18, TOP + 1, butt(design, 2 if fate == "whole" else 1))
    if fate in ("half", "whole"):
        draw_card(canvas, 71, TOP + 1, design, 2 if fate == "whole" else 1)
    else:
        whose = face(canvas, owner, mood="happy") if owner else art("bin-small")
        canvas.picture(74, TOP + 7, whose)
        canvas.picture(68, TOP + (2 if owner else 13), art("thought" if owner else "arrow-tiny"))
    canvas.centred(TOP + 24, caption.words, left=68, right=RIGHT)
    draw_popper(canvas, RIGHT - POPPER, TOP, caption.waits)


def _ring_of(game: NewButt, seats: Collection[int]) -> Ring:
    """The ring with only these players' movers."""
    return replace(game.ring, movers={seat: game.movers[seat] for seat in seats})


def _cell(space: int) -> int:
    """A space's index in CELLS, which also holds the gates."""
    return space + space // 6 + 1
