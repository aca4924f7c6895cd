"""Lists on the panel: one with a cursor, and the roster of who sits where."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.drawing.canvas import FOOTER, WIDTH, Canvas, below_header
from firmware_host.drawing.font import LARGE, SMALL

INDENT = 8
MARGIN = 6  # for the arrows that say there is more
MARK = 7


def draw_list(canvas: Canvas, title: str, labels: Sequence[str], at: int) -> None:
    """It turns pages and never scrolls, so that most steps move only the cursor."""
    top = canvas.header(title)
    width = WIDTH - INDENT - MARGIN
    font = LARGE if all(LARGE.width(label) <= width for label in labels) else SMALL
    room = (FOOTER - top) // font.height
    pages = _paged([_label_lines(font.wrap(label, width), room) for label in labels], room)
    page = next(page for page in pages if at in page)
    y = top + 1
    for index, lines in page.items():
        if index == at:
            canvas.text(0, y, "▶", font)
        for line in lines:
            canvas.text(INDENT, y, line, font)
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


class Entry(NamedTuple):
    seat: int
    name: str
    mark: str = ""


Columns = list[Sequence[Entry]]


def roster_pages(entries: Sequence[Entry]) -> list[Columns]:
    """Two columns where the names allow it, so that a table of ten is one page."""
    if len(entries) <= 4:
        return [[entries]]
    half = -(-len(entries) // 2)
    columns = [entries[:half], entries[half:]]
    if sum(map(_column_width, columns)) <= WIDTH:
        return [columns]
    return [[column] for column in columns]


def draw_roster(canvas: Canvas, title: str, columns: Columns) -> None:
    """The title is left out where the names need its row."""
    rows = len(columns[0])
    fits = below_header(title) + rows * SMALL.height <= FOOTER
    top = canvas.header(title if fits else "") + 1
    if len(columns) == 1 and _fits_large(columns[0], FOOTER - top):
        for n, entry in enumerate(columns[0]):
            canvas.text(0, top + n * LARGE.height, f"{entry.seat} {entry.name}", LARGE)
            canvas.flush_right(top + n * LARGE.height, entry.mark, LARGE)
        return
    second = max(_column_width(columns[0]), min(WIDTH // 2, WIDTH - _column_width(columns[-1])))
    for x, column in zip((0, second), columns, strict=False):
        for n, entry in enumerate(column):
            label = f"{entry.seat} {entry.name}"
            canvas.text(x, top + n * SMALL.height, label)
            canvas.text(x + SMALL.width(label) + 1, top + n * SMALL.height, entry.mark)


def _fits_large(column: Sequence[Entry], room: int) -> bool:
    widest = max(LARGE.width(f"{entry.seat} {entry.name} ✓") for entry in column)
    return len(column) * LARGE.height <= room and widest <= WIDTH


def _column_width(column: Sequence[Entry]) -> int:
    return max(SMALL.width(f"{entry.seat} {entry.name}") for entry in column) + MARK + 1
