"""Votes piled up on the names that they went to."""

from collections.abc import Mapping, Sequence

from firmware_host.panel.drawing.canvas import FACE, FOOTER, WIDTH, Canvas
from firmware_host.panel.drawing.font import LARGE, SMALL

LARGE_UP_TO = 3  # piles; any more need the room that a large headline takes
Piles = Mapping[int, Sequence[int]]  # the seat named, and who named it


def draw_piles(canvas: Canvas, line: str, names: Mapping[int, str], piles: Piles) -> None:
    """In the order first named, so that no pile moves. As roomy as their number allows."""
    if len(piles) <= LARGE_UP_TO and LARGE.width(line) <= WIDTH:
        canvas.centred(0, line, LARGE)
        canvas.picture(0, LARGE.height, ("#." * (WIDTH // 2),))
        top = LARGE.height + 2
    else:
        top = canvas.header(line) + 1
    rows = (FOOTER - top) // SMALL.height
    columns = -(-len(piles) // rows)
    tall = (
        min((FOOTER - top) // max(len(piles), 1), LARGE.height + 1)
        if columns == 1
        else SMALL.height
    )
    for place, (seat, voters) in enumerate(piles.items()):
        column, row = divmod(place, rows)
        wide = WIDTH // columns
        box = column * wide, top + row * tall, wide - 3 * (columns > 1), tall
        _draw_pile(canvas, box, seat, names[seat], voters)


def _draw_pile(
    canvas: Canvas, box: tuple[int, int, int, int], seat: int, name: str, voters: Sequence[int]
) -> None:
    """Each vote is its voter's face. Short of room they become a count, and the name a number."""
    x, y, wide, tall = box
    fonts = (LARGE, SMALL) if tall >= LARGE.height else (SMALL,)
    room, count = wide - FACE - 3, f"×{len(voters)}"
    font = next((f for f in fonts if f.width(name) + FACE * len(voters) <= room), None)
    middle = y + (tall - SMALL.height) // 2
    if SMALL.width(f"{seat}{count}") > room:  # not even a face fits
        canvas.text(x, middle, f"{seat}{count}")
        return
    canvas.face(x, middle, seat)
    if font:
        canvas.text(x + FACE, y + (tall - font.height) // 2, name, font)
        for place, voter in enumerate(voters, 1):
            canvas.face(x + wide - place * FACE + 2, middle, voter)
        return
    label = name if SMALL.width(name + count) <= room else str(seat)
    canvas.text(x + FACE, middle, label)
    canvas.text(x + wide - SMALL.width(count), middle, count)
