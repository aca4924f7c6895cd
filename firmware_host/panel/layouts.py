"""Lays out the panel's usual screens: a notice, a list, a roster and a QR code."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.core.beats import Notice
from firmware_host.drawing.canvas import (
    DARK,
    FACE,
    FOOTER,
    HEIGHT,
    WIDTH,
    Canvas,
    below_header,
    largest,
)
from firmware_host.drawing.emoji import line_art
from firmware_host.drawing.font import LARGE, SMALL, Font
from games.art import Picture
from games.characters import Size

ROWS_A_PAGE = 4
GAP = 4
STRIP = 8  # rows that the bus sends together
THUMBNAIL = 28  # the side of a card's picture, beside its words


class _Page(NamedTuple):
    lines: list[tuple[str, Font]]
    left: int  # room for the pictures, or 0 where the words need it


def page_count(notice: Notice) -> int:
    return math.ceil(len(notice.rows) / ROWS_A_PAGE) if notice.rows else len(_pages(notice))


def draw_notice(canvas: Canvas, notice: Notice, page: int = 0) -> None:
    """Everything but the footer."""
    if notice.rows:
        rows = list(zip_longest(notice.rows, notice.seats))
        _draw_rows(canvas, rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE])
        return
    notice = _with_portraits(canvas, notice)
    top = canvas.header(notice.title)
    lines, left = _pages(notice)[page]
    if left:
        pictures = (line_art(notice.emoji, THUMBNAIL),) if notice.emoji else notice.pictures
        _draw_pictures(canvas, pictures, top, WIDTH if not lines else left - GAP)
    y = _centred_under(top, _height(lines) - 1) - 1  # a line's first row is dark
    for text, font in lines:
        canvas.centred(y, text, font, left=left)
        y += font.height


def _centred_under(top: int, height: int) -> int:
    """The first row of a block between header and footer.

    It is up to two rows off centre, if that spares the bus a strip.
    """
    centre = (top + FOOTER - height + 1) // 2
    near = (y for y in range(centre - 2, centre + 3) if top < y <= FOOTER - height)

    def strips_and_offset(y: int) -> tuple[int, int]:
        return (y % STRIP + height - 1) // STRIP, abs(y - centre)

    return min(near, key=strips_and_offset, default=centre)


def _with_portraits(canvas: Canvas, notice: Notice) -> Notice:
    """The largest that leave room for the words take the place of its pictures."""
    seats = [seat for seat in notice.seats if seat in canvas.characters]
    sizes: tuple[Size, ...] = ("large", "small") if len(seats) == 1 else ("small",)
    for size in sizes if seats else ():
        pictured = replace(notice, pictures=tuple(canvas.portrait(seat, size) for seat in seats))
        if _pages(pictured)[0].left:
            return pictured
    return notice


def page_mark(notice: Notice, page: int) -> str:
    """For the footer: a table's title, which has no room above it, and the page number."""
    count = page_count(notice)
    mark = f"{page + 1}/{count}" if count > 1 else ""
    return f"{notice.title} {mark}".strip() if notice.rows else mark and f"page {mark}"


@lru_cache(maxsize=64)
def _pages(notice: Notice) -> list[_Page]:
    room = FOOTER - below_header(notice.title)
    sizes = [(len(picture[0]), len(picture)) for picture in notice.pictures]
    sizes = [(THUMBNAIL, THUMBNAIL)] if notice.emoji else sizes
    beside = sum(wide + GAP for wide, _ in sizes) if all(high <= room for _, high in sizes) else 0
    for left, font in ((beside, LARGE), (beside, SMALL), (0, LARGE), (0, SMALL)):
        width = WIDTH - left
        lines = _wrapped(notice.text, font, width) + _wrapped(notice.note, SMALL, width)
        if _height(lines) <= room and font.keeps_words_whole(notice.text, width):
            return [_Page(lines, left)]
    pages = math.ceil(len(lines) / (room // SMALL.height))
    each = math.ceil(len(lines) / pages)  # evenly, so that no last word stands alone
    return [_Page(lines[at : at + each], 0) for at in range(0, len(lines), each)]


def _wrapped(text: str, font: Font, width: int) -> list[tuple[str, Font]]:
    # A number stays with the word before it: "Player 3", "Bo +1".
    text = re.sub(r" (?=[+-]?\d+\b)", "\xa0", text)
    return [(line, font) for line in font.wrap(text, width)]


def _height(lines: list[tuple[str, Font]]) -> int:
    return sum(font.height for _, font in lines)


def _draw_pictures(canvas: Canvas, pictures: tuple[Picture, ...], top: int, room: int) -> None:
    x = (room + GAP - sum(len(picture[0]) + GAP for picture in pictures)) // 2
    for picture in pictures:
        canvas.picture(x, _centred_under(top, len(picture)), picture)
        x += len(picture[0]) + GAP


def _draw_rows(canvas: Canvas, rows: list[tuple[tuple[str, str], int | None]]) -> None:
    for n, ((name, value), seat) in enumerate(rows):
        y = n * LARGE.height
        left = FACE if seat and SMALL.width(f"{name} {value}") <= WIDTH - FACE else 0
        font = largest(f"{name}  {value}", WIDTH - left)
        drop = (LARGE.height - font.height) // 2
        canvas.face(0, y, seat if left else None, LARGE)
        canvas.text(left, y + drop, name, font)
        canvas.flush_right(y + drop, value, font)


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
    y = _first_row(top, room * font.height)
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


def _first_row(top: int, height: int) -> int:
    """Where a list begins. If it has room, it keeps out of the header's last strip."""
    return max(top + 1, min(2 * STRIP, FOOTER - height)) if top else 1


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


UNDER_TITLE = FOOTER - below_header("one line") - 1


class Entry(Struct, frozen=True):
    seat: int
    name: str
    mark: str = ""

    @property
    def label(self) -> str:
        return f"{self.seat} {self.name}"


class RosterPage(NamedTuple):
    columns: list[Sequence[Entry]]
    font: Font
    face: int = FACE  # the room for each character: none where names need it all

    @property
    def has_title(self) -> bool:
        """The title is left out where the names need its row."""
        return len(self.columns[0]) * self.font.height <= UNDER_TITLE

    def holds(self, seat: int) -> bool:
        return any(entry.seat == seat for column in self.columns for entry in column)

    def width(self, column: Sequence[Entry]) -> int:
        widest = max(self.font.width(entry.label) for entry in column)
        return self.face + widest + self.font.width(" ✓") + 1

    def fits_across(self) -> bool:
        return sum(map(self.width, self.columns)) <= WIDTH


def roster_pages(entries: Sequence[Entry]) -> list[RosterPage]:
    half = -(-len(entries) // 2)
    halves = [part for part in (entries[:half], entries[half:]) if part]
    layouts = [RosterPage(columns, f) for f in (LARGE, SMALL) for columns in ([entries], halves)]
    for page in (*layouts, RosterPage(halves, SMALL, face=0)):
        if page.fits_across() and (page.has_title or page[:2] == layouts[-1][:2]):
            return [page]
    return [RosterPage([column], SMALL) for column in halves]


def draw_roster(canvas: Canvas, title: str, page: RosterPage) -> None:
    font, under = page.font, canvas.header(title if page.has_title else "")
    top = _first_row(under, len(page.columns[0]) * font.height)
    spare = WIDTH - sum(map(page.width, page.columns))
    x = 0
    for column in page.columns:
        mark_at = x + page.width(column) - font.width("✓") - 2
        for n, entry in enumerate(column):
            canvas.face(x, top + n * font.height, entry.seat if page.face else None, font)
            canvas.text(x + page.face, top + n * font.height, entry.label, font)
            canvas.text(mark_at, top + n * font.height, entry.mark, font)
        x += page.width(column) + spare // 2


def draw_qr(canvas: Canvas, modules: Picture, least_quiet: int) -> None:
    scale = HEIGHT // (len(modules) + 2 * least_quiet)
    rows = ("".join(dot * scale for dot in row) for row in modules)
    margin = (HEIGHT - len(modules) * scale) // 2
    canvas.fill(0, 0, HEIGHT, HEIGHT)
    canvas.picture(margin, margin, tuple(row for row in rows for _ in range(scale)), DARK)
