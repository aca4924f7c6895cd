"""What every panel screen is made of. Who plays is on the left, and what to do on the right."""

import math
from typing import NamedTuple

from firmware_host.panel.drawing.canvas import DARK, HEIGHT, LIT, WIDTH, Canvas
from firmware_host.panel.drawing.font import SMALL
from firmware_host.shows.new_butt.pictures import art, face, small_butt
from games.art import Picture
from games.characters import Mood
from games.rules import Names

WIDE, TALL = 11, 12  # a tile
STRIP = HEIGHT - 24  # away from the board, what happened is drawn above this line
POPPER = 20  # its width
WORDS = WIDTH - POPPER - 20  # the room for them, between the player and the popper


class Caption(NamedTuple):
    """Who plays, a few words for those who can read, and whether the box waits for the popper."""

    seat: int
    words: str
    waits: bool = True
    mood: Mood = "plain"
    does: str = ""  # after the name, where there is room


def draw_strip(canvas: Canvas, names: Names, caption: Caption) -> None:
    canvas.picture(0, STRIP + 6, face(canvas, caption.seat, mood=caption.mood))
    name = names[caption.seat]
    canvas.text(19, STRIP + 4, fitting(WORDS, name + caption.does, name))
    canvas.text(19, STRIP + 14, caption.words)
    draw_popper(canvas, WIDTH - POPPER, STRIP, caption.waits)


def draw_popper(canvas: Canvas, x: int, y: int, waits: bool) -> None:
    """The popper being pressed, or an hourglass while the box goes on by itself."""
    draw_centred(canvas, x + POPPER // 2, y + 12, art("popper" if waits else "wait"))


def draw_centred(canvas: Canvas, x: int, y: int, *pictures: Picture, gap: int = 2) -> None:
    """A row of pictures whose middle is at this point."""
    x -= (sum(len(picture[0]) + gap for picture in pictures) - gap) // 2
    for picture in pictures:
        canvas.picture(x, y - len(picture) // 2, picture)
        x += len(picture[0]) + gap


def draw_card(canvas: Canvas, x: int, y: int, design: int, halves: int) -> None:
    """A small butt over two boxes, which fill as its halves are found."""
    canvas.picture(x, y, small_butt(design))
    for half in range(2):
        draw = canvas.fill if half < halves else canvas.outline
        draw(x + 1 + half * 7, y + 18, 6, 5)


def draw_halves(canvas: Canvas, x: int, whole: Picture) -> None:
    """The two tiles of a large butt, with a plus between them."""
    for left, half in ((x, slice(0, 16)), (x + 32, slice(16, 32))):
        draw_frame(canvas, left, 1, 20, 36)
        canvas.picture(left + 2, 3, tuple(row[half] for row in whole))
    draw_centred(canvas, x + 26, 19, art("plus"))


def draw_frame(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    canvas.outline(x, y, width, height)
    for corner_x in (x, x + width - 1):
        for corner_y in (y, y + height - 1):
            canvas.fill(corner_x, corner_y, 1, 1, DARK)


def draw_tile(canvas: Canvas, x: int, y: int, sign: Picture, lit: bool = False) -> None:
    (canvas.fill if lit else canvas.outline)(x, y, WIDE, TALL)
    left, top = x + (WIDE - len(sign[0])) // 2, y + (TALL - len(sign)) // 2
    canvas.picture(left, top, sign, DARK if lit else LIT)


def draw_hump(canvas: Canvas, start: int, end: int, y: int, rise: int) -> None:
    """An arrow that curves from one column to another: over the top, or under if rise < 0."""
    for step in range(101):
        angle = step / 100 * math.pi
        x = start + (end - start) * (1 - math.cos(angle)) / 2
        canvas.fill(round(x), y - round(rise * math.sin(angle)), 1, 1)
    tip = ("#####", ".###.", "..#..")
    canvas.picture(end - 2, y - 1, tip if rise > 0 else tip[::-1])


def fitting(width: int, *wordings: str) -> str:
    """The first that fits, or else the last."""
    return next((words for words in wordings if SMALL.width(words) <= width), wordings[-1])
