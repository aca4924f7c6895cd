"""The pictures of I Need a New Butt!, for players who cannot read yet."""

from functools import cache, partial

from firmware_host.panel.drawing.canvas import Canvas
from games.art import Picture, picture
from games.characters import PEOPLE, Mood, Size, portrait
from games.new_butt.moves import DESIGNS
from games.new_butt.rules import COLOURS, NewButt

art = partial(picture, NewButt.ID)
PALETTE = (*COLOURS, "pink", "white", "black", "brown")  # the colours that have a shape


def butt(design: int, halves: int = 2) -> Picture:
    """The large picture. A half that is still missing is only a faint pattern of dots."""
    return faded(art(DESIGNS[design]), halves)


def small_butt(design: int) -> Picture:
    return art(f"{DESIGNS[design]}-small")


@cache
def faded(whole: Picture, halves: int = 0) -> Picture:
    found = len(whole[0]) * halves // 2
    return tuple(
        "".join(dot if x < found or x % 2 == y % 2 == 0 else "." for x, dot in enumerate(row))
        for y, row in enumerate(whole)
    )


def doubled(small: Picture) -> Picture:
    return tuple("".join(dot * 2 for dot in row) for row in small for _ in range(2))


def face(canvas: Canvas, seat: int, size: Size = "small", mood: Mood = "plain") -> Picture:
    return portrait(canvas.characters.get(seat) or PEOPLE[seat - 1], size, mood)
