"""The pictures that New Butt's panel screens are made of: butts, signs and dice."""

import math
from functools import cache, partial

from msgspec import Struct

from firmware_host.core import DARK, HEIGHT, LIT, SMALL, WIDTH, Canvas
from games.art import Picture, picture
from games.characters import PEOPLE, Mood, Size, portrait
from games.new_butt.moves import ACTIONS, DESIGNS, Roll
from games.new_butt.rules import NewButt
from games.rules import Names

art = partial(picture, NewButt.ID)
# The colours that have a shape. It stands for them on the panel, so words name both.
SHAPES = {
    **{"red": "heart", "orange": "ring", "yellow": "star", "green": "triangle", "blue": "moon"},
    **{"purple": "diamond", "pink": "flower", "white": "snowflake"},
    **{"black": "square", "brown": "stripes"},
}
PALETTE = tuple(SHAPES)
WIDE, TALL = 11, 12  # a tile
STRIP = HEIGHT - 24  # away from the board, what happened is drawn above this line
POPPER = 20  # the width of its picture
WORDS = WIDTH - POPPER - 20  # the width of a caption, between the player and the popper
DIE_SIZE, DIE_TOP = 30, 7
DIE_CENTRES = (16, 79)
TUMBLE_FACES = 7  # faces that go by in one tumble
MEANING = {"direction": "pick a way", "swap": "swap 2 tiles", "peek": "peek at 1 tile"}


def in_words(colour: str) -> str:
    return f"{colour} {SHAPES[colour]}"


def butt(design: int, halves: int = 2) -> Picture:
    """A design's large picture. A half that is still missing is a faint pattern of dots."""
    return faded(art(DESIGNS[design]), halves)


def small_butt(design: int) -> Picture:
    return art(f"{DESIGNS[design]}-small")


@cache
def faded(whole: Picture, halves: int = 0) -> Picture:
    """A butt with only so many halves solid, from the left. The rest is faint dots."""
    found = len(whole[0]) * halves // 2
    return tuple(
        "".join(dot if x < found or x % 2 == y % 2 == 0 else "." for x, dot in enumerate(row))
        for y, row in enumerate(whole)
    )


def doubled(small: Picture) -> Picture:
    return tuple("".join(dot * 2 for dot in row) for row in small for _ in range(2))


def face(canvas: Canvas, seat: int, size: Size = "small", mood: Mood = "plain") -> Picture:
    return portrait(canvas.characters.get(seat) or PEOPLE[seat - 1], size, mood)


class Caption(Struct, frozen=True):
    """Who plays, a few words for those who can read, and whether the box waits for the popper."""

    seat: int
    words: str
    waits: bool = True
    mood: Mood = "plain"
    does: str = ""  # after the name, where there is room


def draw_strip(canvas: Canvas, names: Names, caption: Caption) -> None:
    """Draw a caption along the foot of the panel."""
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
    for each in pictures:
        canvas.picture(x, y - len(each) // 2, each)
        x += len(each[0]) + gap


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


def draw_highlight(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    """A thick frame round what is already drawn there, and the hand that points at it."""
    for top in (y, y + height - 2):
        canvas.fill(x, top, width, 2)
    for left in (x, x + width - 2):
        canvas.fill(left, y, 2, height)
    canvas.picture(x + width // 2 - 4, y + height + 1, art("hand"))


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
    """The first wording that fits a width, or else the last."""
    return next((words for words in wordings if SMALL.width(words) <= width), wordings[-1])


def draw_roll(canvas: Canvas, game: NewButt, roll: Roll) -> None:
    """Draw the two dice: the action, then a hop to the colour."""
    for centre, face in zip(DIE_CENTRES, (roll.action, roll.colour), strict=True):
        draw_die(canvas, centre - DIE_SIZE // 2, DIE_TOP, DIE_SIZE, face)
    draw_centred(canvas, sum(DIE_CENTRES) // 2 + 3, DIE_TOP + DIE_SIZE // 2, art("hop"))
    how = "either way" if roll.action == "direction" else f"{roll.action}, go"
    goal = roll.colour if game.mode == "box" else SHAPES[roll.colour]  # as the board shows it
    words = fitting(WORDS, f"{how} to {goal}", f"go to {goal}")
    draw_strip(canvas, game.names, Caption(game.player, words, game.mode == "box", does=" rolled"))


def draw_tumble(canvas: Canvas, game: NewButt, part: float) -> None:
    """Small dice, bouncing lower and lower. The faces have nothing to do with the roll."""
    turn = int(part * TUMBLE_FACES)
    for die, (centre, faces) in enumerate(zip(DIE_CENTRES, (ACTIONS, game.colours), strict=True)):
        flight = (part * 3 + die / 2) % 1
        lift = round(4 * flight * (1 - flight) * 13 * (1 - part))
        x = centre - 10 + round((1 - part) * (20 if die == 0 else -4))
        draw_die(canvas, x, 19 - lift, 20, f"{faces[turn % len(faces)]}-small")
        canvas.picture(x - 7, 23 - lift, art("whizz"))
    draw_strip(canvas, game.names, Caption(game.player, "rolls…", waits=False))


def draw_die(canvas: Canvas, x: int, y: int, size: int, face: str) -> None:
    """Draw a die with its top and side, so that it is not taken for a tile."""
    for back in range(5, 0, -1):
        canvas.fill(x + back, y - back, size, size)
    for back in range(1, 6):
        canvas.fill(x + size - 1 + back, y - back, 1, 1, DARK)
    for along in (size // 4, size // 2, size * 3 // 4):
        canvas.fill(x + along + 2, y - 4, 2, 2, DARK)
        canvas.fill(x + size + 1, y + along - 3, 2, 2, DARK)
    canvas.outline(x, y, size, size)
    draw_centred(canvas, x + size // 2, y + size // 2, art(face))
