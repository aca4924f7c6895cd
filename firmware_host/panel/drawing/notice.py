"""On the panel a notice shrinks, wraps and then pages to fit."""

import math
import re
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from firmware_host.core.notice import Notice
from firmware_host.panel.drawing.canvas import FACE, FOOTER, WIDTH, Canvas, below_header, largest
from firmware_host.panel.drawing.font import LARGE, SMALL, Font
from games.art import Picture
from games.characters import Size

ROWS_A_PAGE = 4
GAP = 4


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
        _draw_pictures(canvas, notice.pictures, top, WIDTH if not lines else left - GAP)
    y = (top + FOOTER - _height(lines)) // 2
    for text, font in lines:
        canvas.centred(y, text, font, left=left)
        y += font.height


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
    return f"{notice.title} {mark}".strip() if notice.rows else mark


@lru_cache(maxsize=64)
def _pages(notice: Notice) -> list[_Page]:
    room = FOOTER - below_header(notice.title)
    beside = sum(len(picture[0]) + GAP for picture in notice.pictures)
    if any(len(picture) > room for picture in notice.pictures):
        beside = 0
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
        canvas.picture(x, (top + FOOTER - len(picture) + 1) // 2, picture)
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
