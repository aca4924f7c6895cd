"""The two dice on the panel: one for the action, one for the colour."""

from firmware_host.panel.drawing.canvas import DARK, Canvas
from firmware_host.shows.new_butt.pictures import art
from firmware_host.shows.new_butt.signs import WORDS, Caption, draw_centred, draw_strip, fitting
from games.new_butt.moves import ACTIONS, Roll
from games.new_butt.rules import NewButt

SIZE = 30
CENTRES = (16, 79)
TOP = 7
TURNS = 7  # faces that go by in one tumble
MEANING = {"direction": "pick a way", "swap": "swap 2 tiles", "peek": "peek at 1 tile"}


def draw_roll(canvas: Canvas, game: NewButt, roll: Roll) -> None:
    """The action, then a hop to the colour. With the box, this stays up for the whole turn."""
    for centre, face in zip(CENTRES, (roll.action, roll.colour), strict=True):
        draw_die(canvas, centre - SIZE // 2, TOP, SIZE, face)
    draw_centred(canvas, sum(CENTRES) // 2 + 3, TOP + SIZE // 2, art("hop"))
    how = "either way" if roll.action == "direction" else f"{roll.action}, go"
    words = fitting(WORDS, f"{how} to {roll.colour}", f"go to {roll.colour}")
    draw_strip(canvas, game.names, Caption(game.player, words, game.mode == "box", does=" rolled"))


def draw_tumble(canvas: Canvas, game: NewButt, part: float) -> None:
    """Small dice, bouncing lower and lower. The faces have nothing to do with the roll."""
    turn = int(part * TURNS)
    for die, (centre, faces) in enumerate(zip(CENTRES, (ACTIONS, game.colours), strict=True)):
        flight = (part * 3 + die / 2) % 1
        lift = round(4 * flight * (1 - flight) * 13 * (1 - part))
        x = centre - 10 + round((1 - part) * (20 if die == 0 else -4))
        draw_die(canvas, x, 19 - lift, 20, f"{faces[turn % len(faces)]}-small")
        canvas.picture(x - 7, 23 - lift, art("whizz"))
    draw_strip(canvas, game.names, Caption(game.player, "rolls…", waits=False))


def draw_die(canvas: Canvas, x: int, y: int, size: int, face: str) -> None:
    """Its top and side are drawn too, so that it is not taken for a tile."""
    for back in range(5, 0, -1):
        canvas.fill(x + back, y - back, size, size)
    for back in range(1, 6):
        canvas.fill(x + size - 1 + back, y - back, 1, 1, DARK)
    for along in (size // 4, size // 2, size * 3 // 4):
        canvas.fill(x + along + 2, y - 4, 2, 2, DARK)
        canvas.fill(x + size + 1, y + along - 3, 2, 2, DARK)
    canvas.outline(x, y, size, size)
    draw_centred(canvas, x + size // 2, y + size // 2, art(face))
