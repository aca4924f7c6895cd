"""JSON: lists of cards, and the answer cards of JSON Against Humanity."""

import re
from collections.abc import Iterator

from games.decks.lines import line_fields, under
from games.decks.shape import Fields
from games.decks.source import ADULT, MAX_CARDS, MAX_FIELD, Row, Source
from games.text import quoted

MAX_KEYS = 100

_ANSWERS = ("white", "whitecards")
_TAG = re.compile(r"</?(?:i|b|u|em|strong|small|sup|sub)>", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|\\n", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|\*|__|_)([^\s*_](?:[^*_]*[^\s*_])?)\1(?![\w*])")


def json_rows(document: object, source: Source) -> Iterator[Row]:
    answers = list(_answer_lists(document))
    if answers:
        return _answer_rows([answer for pack in answers for answer in pack], source)
    return _card_rows(document, source)


def _card_rows(document: object, source: Source) -> Iterator[Row]:
    told: set[str] = set()
    for number, (group, item) in enumerate(_items(document, source), 1):
        place = f"card {number}"
        if isinstance(item, dict):
            _check_keys(place, item, source, told)
        if fields := _fields(place, item, source, group):
            yield Row(place, under(group, fields))


def _items(document: object, source: Source) -> list[tuple[Fields, object]]:
    """Each card, with what the name of its list says about it."""
    if isinstance(document, list):
        source.check_count(len(document))
        return [({}, item) for item in document]
    if not isinstance(document, dict):
        raise source.error("", "expected a list of cards")
    lists = {title: items for title, items in document.items() if isinstance(items, list)}
    if not lists:
        return [({}, document)]
    named = {title for title in lists if source.group(title) or title.strip().lower() == "cards"}
    if not named and len(lists) > 1:
        raise source.error("", 'there are several lists; call the one with the cards "cards"')
    for title in lists:
        if named and title not in named:
            source.note("", f"the list {quoted(title)} is not used")
    chosen = [title for title in lists if title in named or not named]
    source.check_count(sum(len(lists[title]) for title in chosen))
    adult = next((value for key, value in document.items() if source.column(key) == ADULT), None)
    whole = {ADULT: _text("", adult, source)}
    groups = {title: {**whole, **source.group(title)} for title in chosen}
    return [(group, item) for title, group in groups.items() for item in lists[title]]


def _check_keys(place: str, card: dict[str, object], source: Source, told: set[str]) -> None:
    if max(len(card), len(told)) > MAX_KEYS:
        raise source.error(place, f"over the limit of {MAX_KEYS} different keys")
    columns = [source.column(key) for key in card]
    for column in source.columns:
        if columns.count(column) > 1:
            raise source.error(place, f"more than one key could be the {column}")
    for key in card:
        if key not in told and not source.column(key):
            told.add(key)
            for column in source.columns:
                if column not in columns and source.misspelt(column, [key]):
                    raise source.error(place, f"unknown key {quoted(key)}; the nearest is {column}")
            source.note(place, f"the key {quoted(key)} is not used")


def _fields(place: str, item: object, source: Source, group: Fields) -> Fields:
    """A card is an object, a list of cells, or a line as in a plain text deck."""
    if isinstance(item, dict):
        known = ((source.column(key), value) for key, value in item.items())
        fields = {column: _text(place, value, source) for column, value in known if column}
        return {source.shape.key: "", **fields} if any(item.values()) else {}
    if isinstance(item, list):
        return source.in_order(place, [_text(place, cell, source) for cell in item])
    line = _text(place, item, source)
    return line_fields(place, line, source, group) if line.strip() else {}


def _text(place: str, value: object, source: Source) -> str:
    if isinstance(value, list | dict):
        raise source.error(place, "expected text, not a list or an object")
    return "" if value is None else str(value)


def _answer_lists(document: object) -> Iterator[list[object]]:
    """The compact form has one list, and its packs only point into it. The full has one a pack."""
    if isinstance(document, dict):
        own = [v for k, v in document.items() if k.lower() in _ANSWERS and isinstance(v, list)]
        yield from own or _answer_lists(list(document.values()))
    elif isinstance(document, list):
        for item in document[:MAX_CARDS]:
            if isinstance(item, dict | list):
                yield from _answer_lists(item)


def _answer_rows(answers: list[object], source: Source) -> Iterator[Row]:
    if not source.shape.takes_answers:
        raise source.error("", f"JSON Against Humanity cards do not suit {source.shape.game}")
    source.check_count(len(answers))
    source.note("", "JSON Against Humanity: only the answer cards are read, and all count as adult")
    for number, answer in enumerate(answers, 1):
        place = f"card {number}"
        text = answer.get("text") if isinstance(answer, dict) else answer
        if not isinstance(text, str):
            raise source.error(place, "the answer card has no text")
        if text.strip():
            yield Row(place, {source.shape.key: _unstyled(text), ADULT: "yes"})


def _unstyled(text: str) -> str:
    """These files style their cards with Markdown or, in older ones, HTML."""
    if len(text) > MAX_FIELD:
        return text  # about to be refused
    from html import unescape  # its table of entities is slow to import

    return unescape(_EMPHASIS.sub(r"\2", _BREAK.sub(" ", _TAG.sub("", text))))
