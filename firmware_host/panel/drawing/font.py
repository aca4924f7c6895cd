"""The panel's two proportional faces: measuring, wrapping and rendering text."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_host.core.spelling import SIGNS
from firmware_host.panel.drawing import efont
from firmware_host.panel.drawing.accents import compose
from firmware_host.panel.drawing.signs import STAND_IN, drawable, spelled, unspaced_words
from games.art import Picture
from games.characters import portrait

if TYPE_CHECKING:
    from PIL.Image import Image

GAP = 1
DRAWN_AS = {" ": "space", "\n": "space", "\xa0": "space", "Đ": "Ð"}
# A hyphen ends a piece only inside a word, so that a score of -3 keeps its sign.
PIECE = r"( *)([^ ]+?(?:(?<=\w-)(?=\w)|(?= )|$))"
# A question mark in a frame, as large as a player's character, whose place it keeps.
UNKNOWN = (
    ".#######.",
    "#.......#",
    "#..###..#",
    "#....#..#",
    "#...##..#",
    "#.......#",
    "#...#...#",
    "#.......#",
    ".#######.",
)


def _words(paragraph: str) -> Iterator[tuple[str, str]]:
    """What should stay together on a line, each with the spaces before it."""
    for spaces, run in re.findall(PIECE, paragraph.rstrip(" ")):
        for word in unspaced_words(run):
            yield spaces, word
            spaces = ""


class Font:
    """A face from the fonts folder. Any string will do: it is made `drawable` first."""

    def __init__(self, name: str, height: int) -> None:
        self.name = name
        self.height = height
        self._glyph = cache(self._find_glyph)
        self._advance = cache(lambda sign: len(self._glyph(drawable(sign))[0]) + GAP)
        self._span = lru_cache(maxsize=1024)(self._measure)
        self._wrapped = lru_cache(maxsize=256)(self._break)
        self._rendered = lru_cache(maxsize=256)(self._draw)

    def width(self, text: str) -> int:
        """The width of `render(text)`: there is no gap after the last sign."""
        return max(self._span(text) - GAP, 0)

    def render(self, text: str, characters: tuple[str, ...] = ()) -> "Image":
        """One line, lit on dark, with these characters as its stand-ins.

        The image is shared with later callers: do not draw on it.
        """
        return self._rendered(text, characters)

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines no wider than `width`, except that one sign alone is never split."""
        return list(self._wrapped(text, width))

    def keeps_words_whole(self, text: str, width: int) -> bool:
        """Whether `wrap` can do without cutting a word or parting one at its hyphen."""
        words = (word for run in spelled(text).split() for word in unspaced_words(run))
        return all(self.width(word) <= width for word in words)

    def _break(self, text: str, width: int) -> list[str]:
        paragraphs = spelled(text).splitlines()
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
        """The words, but one that is wider than a line comes in parts."""
        for spaces, word in _words(paragraph):
            start, used = 0, 0
            for end, advance in enumerate(map(self._advance, word)):
                if used and used + advance > room:
                    yield spaces, word[start:end]
                    spaces, start, used = "", end, 0
                used += advance
            yield spaces, word[start:]

    def _measure(self, signs: str) -> int:
        return sum(map(self._advance, drawable(signs)))

    def _draw(self, text: str, characters: tuple[str, ...]) -> "Image":
        from PIL import Image

        cast = iter(characters)
        glyphs = (
            self._stand_in(next(cast, "")) if sign == STAND_IN else self._glyph(sign)
            for sign in drawable(text)
        )
        rows = "".join(map(("." * GAP).join, zip(*glyphs, strict=True)))
        pixels = rows.encode().replace(b".", b"\0")
        size = len(pixels) // self.height, self.height
        return Image.frombytes("1", size, pixels, "raw", "1;8")  # a byte a pixel, lit unless 0

    def _stand_in(self, character: str) -> Picture:
        rows = portrait(character, "tiny") if character else UNKNOWN
        dark, spare = ("." * len(rows[0]),), self.height - len(rows)
        return dark * (spare // 2) + rows + dark * (spare - spare // 2)

    def _find_glyph(self, sign: str) -> Picture:
        if sign == STAND_IN:
            return self._stand_in("")
        if drawn := self._drawn.get(DRAWN_AS.get(sign, sign)):
            return drawn
        return compose(sign, self._glyph) if sign in SIGNS else efont.glyph(sign, self.height)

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
