"""The ways that editors and spreadsheets save the same text."""

import codecs

import pytest
from hypothesis import settings

from games.errors import BadInput

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

SAVERS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-le unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16-be unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32-le unmarked": lambda text: text.encode("utf-32-le"),
    "utf-32-be unmarked": lambda text: text.encode("utf-32-be"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "doubled returns": lambda text: text.replace("\n", "\r\r\n").encode(),
}
each_way_of_saving = pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)


def refusal(read, *arguments):
    """The message that a reader refuses with."""
    with pytest.raises(BadInput) as caught:
        read(*arguments)
    assert_safe_line(str(caught.value))
    return str(caught.value)


def assert_safe_line(text):
    assert len(text.splitlines()) <= 1
    assert not any(c < " " or "\x7f" <= c <= "\x9f" or "\u202a" <= c <= "\u202e" for c in text)
    text.encode()  # raises on half a surrogate pair
