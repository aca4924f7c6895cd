"""Cards as CSV that reads back as the same cards."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from games.decks.shape import PICTURE, AnyCard, DeckShape
from games.decks.source import ADULT
from games.decks.text_deck import holds_no_card, without_html


def csv_header(shape: DeckShape[AnyCard]) -> bytes:
    """The header row, after the byte-order mark by which Excel knows UTF-8."""
    return f"{','.join(_order(shape))}\n".encode("utf-8-sig")


def csv_rows(
    cards: Iterable[AnyCard],
    shape: DeckShape[AnyCard],
    rated: bool = True,
    titles: Sequence[str] = (),
) -> bytes:
    """Unless `rated`, a card that is not adult has its age left blank."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for card in cards:
        cells = {column: _as_text(getattr(card, column)) for column in shape.fields}
        cells[ADULT] = "yes" if card.adult else "no" * rated
        writer.writerow([cells.get(title, "") for title in titles or _order(shape)])
    return text.getvalue().encode()


def appended(data: bytes, cards: Sequence[Any], shape: DeckShape[AnyCard]) -> bytes | None:
    """A CSV file with these cards at its end. None unless it begins as we begin ours.

    It keeps any columns that were added by hand, and gains one for pictures if it needs it.
    """
    header, _, rows = data.partition(b"\n")
    titles = header.decode("utf-8", "replace").rstrip().split(",")
    ours = ["\ufeff" + shape.columns[0], *shape.columns[1:], ADULT]
    if titles[: len(ours)] != ours or b'"' in header:
        return None
    if shape.pictured and PICTURE not in titles and any(card.picture for card in cards):
        titles.append(PICTURE)
        data = header.rstrip() + f",{PICTURE}\n".encode() + rows
    titles[0] = shape.columns[0]
    return data.rstrip(b"\r\n") + b"\n" + csv_rows(cards, shape, titles=titles)


def _order(shape: DeckShape[AnyCard]) -> tuple[str, ...]:
    """The picture comes last, so that a row may do without it."""
    return (*shape.columns, ADULT, *[PICTURE] * shape.pictured)


def _as_text(text: str) -> str:
    """Escapes what our reader would take for markup or a comment, or Excel for a formula."""
    if without_html(text) != text:
        text = text.replace("&", "&amp;").replace("<", "&lt;")
    if text.startswith("#") and holds_no_card(text):
        text = "&#35;" + text[1:]
    return re.sub(r"^(?=[=+@-])", " ", text)
