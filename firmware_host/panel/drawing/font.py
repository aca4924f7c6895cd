"""The panel's two proportional faces: measuring, wrapping and rendering text."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_host.core.spelling import plain
from firmware_host.panel.drawing.accents import compose
from games.art import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

GAP = 1
DRAWN_AS = {" ": "space", "\n": "space", "\xa0": "space", "Đ": "Ð"}
# A hyphen ends a piece only inside a word, so that a score of -3 keeps its sign.
PIECE = r"( *)([^ ]+?(?:(?<=\w-)(?=\w)|(?= )|$))"


class Font:
    """A face from the fonts folder. Any string will do: it is given its plain spelling first."""

    def __init__(self, name: str, height: int) -> None:
        self.name = name
        self.height = height
        self._glyph = cache(self._find_glyph)
        self._advance = cache(lambda sign: len(self._glyph(sign)[0]) + GAP)
        self._rendered = lru_cache(maxsize=256)(self._draw)

    def width(self, text: str) -> int:
        """The width of `render(text)`: there is no gap after the last sign."""
        return max(self._span(plain(text)) - GAP, 0)

    def render(self, text: str) -> "Image":
        """One line, lit on dark. The image is shared with later callers: do not draw on it."""
        return self._rendered(text)

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines no wider than `width`, except that one sign alone is never split."""
        paragraphs = plain(text).splitlines()
        return [line for paragraph in paragraphs for line in self._fill(paragraph, width + GAP)]

    def _fill(self, paragraph: str, room: int) -> Iterator[str]:
        line, used = "", 0
        for spaces, piece in self._pieces(paragraph, room):
            needed = self._span(spaces + piece)
            if used + needed <= room:
                line, used = line + spaces + piece, used + needed
                continue
            if line:
                yield line
            line, used = piece, self._span(piece)
        yield line

    def _pieces(self, paragraph: str, room: int) -> Iterator[tuple[str, str]]:
        """What must stay together on a line, each with the spaces before it."""
        for spaces, word in re.findall(PIECE, paragraph.rstrip(" ")):
            start, used = 0, 0
            for end, advance in enumerate(map(self._advance, word)):
                if used and used + advance > room:
                    yield spaces, word[start:end]
                    spaces, start, used = "", end, 0
                used += advance
            yield spaces, word[start:]

    def _span(self, signs: str) -> int:
        return sum(map(self._advance, signs))

    def _draw(self, text: str) -> "Image":
        from PIL import Image

        glyphs = map(self._glyph, plain(text))
        rows = "".join(map(("." * GAP).join, zip(*glyphs, strict=True)))
        pixels = rows.encode().replace(b".", b"\0")
        size = len(pixels) // self.height, self.height
        return Image.frombytes("1", size, pixels, "raw", "1;8")  # a byte a pixel, lit unless 0

    def _find_glyph(self, sign: str) -> Picture:
        return self._drawn.get(DRAWN_AS.get(sign, sign)) or compose(sign, self._glyph)

    @cached_property
    def _drawn(self) -> dict[str, Picture]:
        path = Path(__file__).with_name("fonts") / f"{self.name}.txt"
        _comment, *strips = path.read_text(encoding="utf-8").split("\n\n")
        return {
            column[0]: column[1:]
            for strip in strips
            for column in zip(*map(str.split, strip.splitlines()), strict=True)
        }


SMALL = Font("small", 10)
LARGE = Font("large", 13)
