"""From a file's bytes to its cards, whatever its format."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic

from msgspec import Struct

from games.decks.json_cards import json_rows
from games.decks.lines import line_rows
from games.decks.shape import C, DeckShape, Fields
from games.decks.source import ADULT, ADULT_WORDS, MAX_CARDS, MAX_FIELD, Row, Source
from games.decks.tables import find_header, headless_rows, table_rows
from games.errors import BadInput
from games.text import YES_OR_NO, clean, decode, parse_json, quoted

MAX_LINES = 500_000

_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+["{\[\]])')
_IS_ADULT = YES_OR_NO | dict.fromkeys(ADULT_WORDS, True) | {"": False}


class Deck(Struct, Generic[C], frozen=True):
    cards: tuple[C, ...]
    notes: tuple[str, ...]  # what was dropped or filled in, a line each


def read_deck(data: bytes, name: str, shape: DeckShape[C]) -> Deck[C]:
    source = Source(name, shape)
    rows = list(islice(_rows(decode(data, name), source), MAX_CARDS + 1))
    source.check_count(len(rows))
    if not rows:
        raise source.error("", "there are no cards in it")
    cards = tuple(_cards(rows, source, shape))
    return Deck(cards, tuple(source.notes))


def likeness(key: str) -> str:
    """Two cards are the same card when this is the same for their keys."""
    return key.casefold().replace("’", "'").replace("“", '"').replace("”", '"')


def _rows(text: str, source: Source) -> Iterable[Row]:
    name = source.name.lower()
    if name.endswith(".json") or _JSON.match(text):
        return json_rows(parse_json(text, source.name), source)
    text = _without_empty_end(text)
    if text.count("\n") > MAX_LINES:
        raise source.error("", f"over the limit of {MAX_LINES:,} lines")
    is_table = name.endswith((".csv", ".tsv"))
    header = find_header(text, source, is_table)
    if header:
        return table_rows(text, header, source)
    return headless_rows(text, source) if is_table else line_rows(text, source)


def _without_empty_end(text: str) -> str:
    """A spreadsheet can save a million empty rows below the last card."""
    end = text.find("\n", len(text.rstrip(" \t\n,;")))
    return text if end < 0 else text[:end]


def _cards(rows: list[Row], source: Source, shape: DeckShape[C]) -> Iterator[C]:
    first_places: dict[str, str] = {}
    for place, fields in rows:
        try:
            texts = {column: _text(fields, column) for column in source.columns}
            card = _card(texts, shape)
        except BadInput as error:
            raise source.error(place, str(error)) from None
        if first := first_places.get(likeness(card.key)):
            source.note(place, f"dropped {quoted(card.key)}, a duplicate of {first}")
            continue
        first_places[likeness(card.key)] = place
        for column in shape.columns:
            if not texts[column] and (made := getattr(card, column)):
                source.note(place, f"no {column} is given, so it is {quoted(made)}")
        yield card


def _text(fields: Fields, column: str) -> str:
    text = fields.get(column, "")
    if len(text) > MAX_FIELD:
        raise BadInput(f"the {column} is longer than the limit of {MAX_FIELD:,} characters")
    return clean(text)


def _card(texts: Fields, shape: DeckShape[C]) -> C:
    if not texts[shape.key]:
        raise BadInput(f"the card has no {shape.key}")
    adult = _IS_ADULT.get(texts[ADULT].lower())
    if adult is None:
        raise BadInput(f"adult must be yes or no, not {quoted(texts[ADULT])}")
    return shape.make(texts, adult)
