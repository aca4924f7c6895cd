"""A list with a cursor."""

from collections.abc import Sequence

from firmware_host.panel.drawing.canvas import FACE, FOOTER, WIDTH, Canvas
from firmware_host.panel.drawing.font import LARGE, SMALL

INDENT = 8
MARGIN = 8  # for the arrows that say there is more


def draw_list(
    canvas: Canvas, title: str, labels: Sequence[str], at: int, seats: Sequence[int | None] = ()
) -> None:
    """It turns pages and never scrolls, so that most steps move only the cursor.

    In a list of players, `seats` says whose character stands by each label.
    """
    top = canvas.header(title)
    indent = INDENT + FACE * bool(seats)
    width = WIDTH - indent - MARGIN
    font = LARGE if all(LARGE.width(label) <= width for label in labels) else SMALL
    room = (FOOTER - top) // font.height
    pages = _paged([_label_lines(font.wrap(label, width), room) for label in labels], room)
    page = next(page for page in pages if at in page)
    y = top + 1
    for index, lines in page.items():
        if index == at:
            canvas.text(0, y, "▶", font)
        canvas.face(INDENT, y, seats[index] if seats else None, font)
        for line in lines:
            canvas.text(indent, y, line, font)
            y += font.height
    if page is not pages[0]:
        canvas.flush_right(top, "▲")
    if page is not pages[-1]:
        canvas.flush_right(FOOTER - SMALL.height, "▼")


def _label_lines(lines: list[str], room: int) -> list[str]:
    """A card's name can be any length. Its whole text is then one press away, as its detail."""
    return lines if len(lines) <= room else [*lines[: room - 1], "…"]


def _paged(labels: list[list[str]], room: int) -> list[dict[int, list[str]]]:
    pages: list[dict[int, list[str]]] = [{}]
    for index, lines in enumerate(labels):
        if sum(map(len, pages[-1].values())) + len(lines) > room:
            pages.append({})
        pages[-1][index] = lines
    return pages
