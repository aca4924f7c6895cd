"""Plain text: one card a line."""

import re
from collections.abc import Iterator

from games.decks.shape import Fields
from games.decks.source import ADULT, MAX_FIELD, Row, Source
from games.text import clean

# "#1 fan mug" is a card, and "3. Pet goat" is the third of a list.
_NO_CARD = re.compile(r"[\s=*_|:+-]*+$|\s*+#+(?:\s|$)")
_BULLET = re.compile(r"^ *(?:[-*•]|\d{1,5}[.)])\s+")
_ADULT_MARK = re.compile(r"[(\[|] ?(?:adult|nsfw|18\+)[)\]]?$", re.IGNORECASE)


def line_rows(text: str, source: Source) -> Iterator[Row]:
    group: Fields = {}
    for number, line in enumerate(text.split("\n"), 1):
        place = f"line {number}"
        if heading := source.group(line):
            group = heading
        elif not holds_no_card(line):
            yield Row(place, under(group, line_fields(place, line, source, group)))


def holds_no_card(line: str) -> bool:
    """An empty line, a ruled line or a comment."""
    return bool(_NO_CARD.match(line if line.isascii() else clean(line[:MAX_FIELD])))


def under(group: Fields, fields: Fields) -> Fields:
    """A card's own fields, with its heading's where it has none."""
    if not group:
        return fields
    return {**group, **{column: text for column, text in fields.items() if text.strip()}}


def line_fields(place: str, line: str, source: Source, group: Fields) -> Fields:
    if len(line) > 2 * MAX_FIELD:
        raise source.error(place, f"longer than the limit of {2 * MAX_FIELD:,} characters")
    line, marks = _ADULT_MARK.subn("", _BULLET.sub("", line.strip()))
    cells = re.split(r"\t+|\|", line.strip(" \t|"))
    if len(cells) == 1:
        fields = source.shape.split(clean(cells[0]))
    elif source.columns[0] in group and not source.group(cells[0]):
        fields = source.in_order(place, ["", *cells])
    else:
        fields = source.in_order(place, cells)
    return {**fields, ADULT: "yes"} if marks else fields
