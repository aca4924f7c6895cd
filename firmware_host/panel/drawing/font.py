"""The panel's two proportional faces: measuring, wrapping and rendering text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_host.core.spelling import SIGNS, lost, plain
from firmware_host.panel.drawing import efont
from firmware_host.panel.drawing.accents import compose
from games.art import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

GAP = 1
DRAWN_AS = {" ": "space", "\n": "space", "\xa0": "space", "Đ": "Ð"}
# A hyphen ends a piece only inside a word, so that a score of -3 keeps its sign.
PIECE = r"( *)([^ ]+?(?:(?<=\w-)(?=\w)|(?= )|$))"
# Chinese and Japanese have no spaces. A line may end after any sign, but for these.
OPENING = "「『【〈《〔([\"'"
CLOSING = "、。・」』】〉》〕々ー〜ぁぃぅぇぉっゃゅょァィゥェォッャュョ)]\"',.:;?!…"
# Signs with a plain spelling that their own readers would rather see as they are.
OWN_SHAPES = ("CYRILLIC", "GREEK", "IDEOGRAPHIC COMMA", "IDEOGRAPHIC FULL STOP", "KATAKANA")


def drawable(text: str) -> str:
    """The text in signs that the panel can draw, with "?" for each that it cannot."""
    if SIGNS.issuperset(text):
        return text
    return "".join(map(_drawable, unicodedata.normalize("NFC", text)))


def undrawn(text: str) -> list[str]:
    """The signs that the panel shows as "?": each once, in order of appearance."""
    return [sign for sign in lost(text) if not efont.has(sign)]


@lru_cache(maxsize=4096)
def _drawable(sign: str) -> str:
    wanted = lost(sign) or (sign not in SIGNS and unicodedata.name(sign, "").startswith(OWN_SHAPES))
    return sign if wanted and efont.has(sign) else plain(sign)


def _words(paragraph: str) -> Iterator[tuple[str, str]]:
    """What should stay together on a line, each with the spaces before it."""
    for spaces, run in re.findall(PIECE, paragraph.rstrip(" ")):
        for word in _unspaced_words(run):
            yield spaces, word
            spaces = ""


def _unspaced_words(run: str) -> list[str]:
    if run.isascii():
        return [run]
    cuts = [at for at in range(1, len(run)) if _may_part(run[at - 1], run[at])]
    return [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]


def _may_part(before: str, after: str) -> bool:
    # Korean is as wide, but has spaces of its own.
    unspaced = any(efont.is_wide(sign) and not "가" <= sign <= "힣" for sign in (before, after))
    return unspaced and before not in OPENING and after not in CLOSING


class Font:
    """A face from the fonts folder. Any string will do: it is made `drawable` first."""

    def __init__(self, name: str, height: int) -> None:
        self.name = name
        self.height = height
        self._glyph = cache(self._find_glyph)
        self._advance = cache(lambda sign: len(self._glyph(sign)[0]) + GAP)
        self._rendered = lru_cache(maxsize=256)(self._draw)

    def width(self, text: str) -> int:
        """The width of `render(text)`: there is no gap after the last sign."""
        return max(self._span(drawable(text)) - GAP, 0)

    def render(self, text: str) -> "Image":
        """One line, lit on dark. The image is shared with later callers: do not draw on it."""
        return self._rendered(text)

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines no wider than `width`, except that one sign alone is never split."""
        paragraphs = drawable(text).splitlines()
        return [line for paragraph in paragraphs for line in self._fill(paragraph, width + GAP)]

    def keeps_words_whole(self, text: str, width: int) -> bool:
        """Whether `wrap` can do without cutting a word or parting one at its hyphen."""
        words = (word for run in drawable(text).split() for word in _unspaced_words(run))
        return all(self.width(word) <= width for word in words)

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

    def _span(self, signs: str) -> int:
        return sum(map(self._advance, signs))

    def _draw(self, text: str) -> "Image":
        from PIL import Image

        glyphs = map(self._glyph, drawable(text))
        rows = "".join(map(("." * GAP).join, zip(*glyphs, strict=True)))
        pixels = rows.encode().replace(b".", b"\0")
        size = len(pixels) // self.height, self.height
        return Image.frombytes("1", size, pixels, "raw", "1;8")  # a byte a pixel, lit unless 0

    def _find_glyph(self, sign: str) -> Picture:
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
