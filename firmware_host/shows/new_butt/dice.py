"""The two dice on the panel: one for the action, one for the colour."""

from firmware_host.panel.drawing.canvas import DARK, Canvas
from firmware_host.shows.new_butt.pictures import art
from games.new_butt.moves import ACTIONS, Roll
from games.new_butt.rules import NewButt

SIZE = 28
CENTRES = (34, 94)
TOP = 12
TURNS = 7  # faces that go by in one tumble
MEANING = {"direction": "pick a way", "swap": "swap 2 tiles", "peek": "peek at 1 tile"}


def draw_roll(canvas: Canvas, game: NewButt, roll: Roll) -> None:
    """What was rolled, and under each die what it means."""
    canvas.header(f"{game.names[game.player]} rolled")
    faces = (roll.action, MEANING[roll.action]), (roll.colour, f"go to {roll.colour}")
    for centre, (face, meaning) in zip(CENTRES, faces, strict=True):
        _draw_die(canvas, centre - SIZE // 2, TOP, SIZE, face)
        canvas.centred(TOP + SIZE + 1, meaning, left=centre - 30, right=centre + 30)


def draw_tumble(canvas: Canvas, game: NewButt, part: float) -> None:
    """Small dice, bouncing lower and lower. The faces have nothing to do with the roll."""
    canvas.header(f"{game.names[game.player]} rolls…")
    turn = int(part * TURNS)
    for die, (centre, faces) in enumerate(zip(CENTRES, (ACTIONS, game.colours), strict=True)):
        flight = (part * 3 + die / 2) % 1
        lift = round(4 * flight * (1 - flight) * 26 * (1 - part))
        drift = round((1 - part) * (14 if die == 0 else -14))
        face = f"{faces[turn % len(faces)]}-small"
        _draw_die(canvas, centre - 10 + drift, 40 - lift, 20, face)


def _draw_die(canvas: Canvas, x: int, y: int, size: int, face: str) -> None:
    canvas.outline(x, y, size, size)
    for corner_x in (x, x + size - 1):
        for corner_y in (y, y + size - 1):
            canvas.fill(corner_x, corner_y, 1, 1, DARK)
    margin = (size - len(art(face))) // 2
    canvas.picture(x + margin, y + margin, art(face))
