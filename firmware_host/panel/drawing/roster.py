"""Who sits where, with a mark for each. Two columns put a table of ten on one page."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.panel.drawing.canvas import FACE, FOOTER, WIDTH, Canvas, below_header
from firmware_host.panel.drawing.font import LARGE, SMALL, Font

UNDER_TITLE = FOOTER - below_header("one line") - 1


class Entry(NamedTuple):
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
    top, font = canvas.header(title if page.has_title else "") + 1, page.font
    spare = WIDTH - sum(map(page.width, page.columns))
    x = 0
    for column in page.columns:
        mark_at = x + page.width(column) - font.width("✓") - 2
        for n, entry in enumerate(column):
            canvas.face(x, top + n * font.height, entry.seat if page.face else None, font)
            canvas.text(x + page.face, top + n * font.height, entry.label, font)
            canvas.text(mark_at, top + n * font.height, entry.mark, font)
        x += page.width(column) + spare // 2
