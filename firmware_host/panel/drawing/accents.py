"""Accented letters, composed from a face's plain letters and its marks."""

import unicodedata
from collections.abc import Callable
from itertools import groupby

from games.art import Picture

ABOVE = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0304": "macron",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "diaeresis",
    "\u030a": "ring",
    "\u030b": "double-acute",
    "\u030c": "caron",
}
BELOW = {"\u0326": "comma", "\u0327": "cedilla", "\u0328": "ogonek"}
DOTLESS = {"i": "ı", "j": "ȷ"}
LATVIAN = "ĢĶķĻļŅņŖŗ"  # Unicode gives these a cedilla, but they are written with a comma


def compose(sign: str, glyph: Callable[[str], Picture]) -> Picture:
    """The glyph of an accented letter, given a way to look up letters and marks."""
    letter, mark = list(unicodedata.normalize("NFD", sign))
    if mark in ABOVE:
        return _put_above(glyph(DOTLESS.get(letter, letter)), glyph(ABOVE[mark]))
    name = "comma" if sign in LATVIAN else BELOW[mark]
    return _overlay(glyph(letter), glyph(name), flush_right=name == "ogonek")


def _put_above(letter: Picture, mark: Picture) -> Picture:
    """Leave a dark row under the mark; a tall letter gives up rows to keep both in the cell."""
    mark_rows, top = len(_inked(mark)), _inked(letter)[0]
    spare = top - mark_rows - 1
    for _ in range(-spare):
        letter = _shorten(letter)
    return _overlay(letter, _lower(_centred(mark, len(letter[0])), max(spare, 0)))


def _shorten(letter: Picture) -> Picture:
    """Take a row from the longest straight stretch, where it is missed least."""
    stretches = [list(rows) for _, rows in groupby(letter)]
    max((rows for rows in stretches if "#" in rows[0]), key=len).pop()
    return ("." * len(letter[0]), *(row for rows in stretches for row in rows))


def _centred(mark: Picture, width: int) -> Picture:
    """Double the middle column of a symmetric mark that could not otherwise sit centred."""
    middle, odd = divmod(len(mark[0]), 2)
    if middle and odd and width % 2 == 0 and all(row == row[::-1] for row in mark):
        return tuple(row[: middle + 1] + row[middle:] for row in mark)
    return mark


def _lower(mark: Picture, rows: int) -> Picture:
    return (("." * len(mark[0]),) * rows + mark)[: len(mark)]


def _overlay(letter: Picture, mark: Picture, flush_right: bool = False) -> Picture:
    width = max(len(letter[0]), len(mark[0]))
    place = str.rjust if flush_right else str.center
    return tuple(
        "".join(map(min, place(a, width, "."), place(b, width, ".")))  # "#" sorts before "."
        for a, b in zip(letter, mark, strict=True)
    )


def _inked(glyph: Picture) -> list[int]:
    return [y for y, row in enumerate(glyph) if "#" in row]
