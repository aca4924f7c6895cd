"""JSON and JSON5: lists of cards, however they are wrapped."""

import re
from collections.abc import Iterator
from typing import Any

from games.decks.shape import PICTURE, Fields, loose
from games.decks.source import (
    ADULT,
    ADULT_WORDS,
    MAX_CARDS,
    MAX_FIELD,
    SAMPLE,
    SEEMS_ADULT,
    Row,
    Source,
)
from games.decks.text_deck import line_fields, under
from games.text import MAX_DEPTH, NotJson, parse_json, quoted

MAX_KEYS = 100

_DEEPEST = 4
_DEEPEST_PACK = 6
_ANSWER_LISTS = ("white", "whitecard", "response")
_PROMPT_LISTS = {"black", "blackcard", "call", "prompt", "question"}
_KIND_KEYS = ("cardType", "card_type", "type", "kind", "color", "colour")
_PROMPT_FLAGS = ("isblack", "isquestion", "isprompt")
_ANSWER_KINDS = {"a", "answer", *_ANSWER_LISTS}
_BREAK = re.compile(r"\\n", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|\*|__|_)([^\s*_](?:[^*_]*[^\s*_])?)\1(?![\w*])")
_ADULT_LISTS = {loose(title) for title in (*ADULT_WORDS, "dirty", "spicy", "naughty", "explicit")}
_LETTER = re.compile(r"[^\W\d_]")
_ID = re.compile(r"[A-Za-z]{1,10}[ _-]?\d+|[0-9a-f-]{20,}")
_NOT_WORDS = re.compile(r"(?i:id|url|slug|link|image|date|author|source)$")

Items = list[tuple[Fields, object]]  # each card, with what the names of its lists say about it


def json_rows(text: str, source: Source) -> Iterator[Row]:
    # Counting marks refuses a deck far past the limit unparsed. Some objects are packs or prompts.
    objects, lists = text.count("{"), text.count("[")
    loose_texts = text.count('",') - text.count('\\",') - MAX_KEYS * (objects + lists)
    source.check_count(max(objects * 3 // 4, loose_texts))
    document = _parse(text, source.name)
    if answers := list(_answer_lists(document, source)):
        return _answer_rows([answer for pack in answers for answer in pack], source)
    if not isinstance(document, list | dict):
        raise source.error("", "expected a list of cards")
    return _card_rows(_items(document, {}, source, 0), source)


def _parse(text: str, name: str) -> object:
    """Tries JSON before JSON5, since only that parser finds a key that is given twice."""
    try:
        return parse_json(text, name)
    except NotJson as not_json:
        import pyjson5

        try:
            return pyjson5.decode(text, maxdepth=MAX_DEPTH)
        except pyjson5.Json5Exception:
            raise NotJson(f"{not_json}; nor is it JSON5") from None


def _answer_lists(document: object, source: Source, depth: int = 0) -> Iterator[list[object]]:
    """Finds the lists of answer cards in a fill-in-the-blank deck. Other decks have none."""
    if depth > _DEEPEST_PACK:
        return
    if isinstance(document, dict):
        lists = {loose(key): value for key, value in document.items() if isinstance(value, list)}
        has_prompts = source.shape.takes_answers and lists.keys() & _PROMPT_LISTS
        titles = (*_ANSWER_LISTS, "answer") if has_prompts else _ANSWER_LISTS
        own = [value for key, value in lists.items() if key in titles]
        yield from own or _answer_lists(list(document.values()), source, depth + 1)
    elif isinstance(document, list):
        if flat := _flat_answers(document, source):
            yield flat
            return
        for item in document[:MAX_CARDS]:
            if isinstance(item, dict | list):
                yield from _answer_lists(item, source, depth + 1)


def _flat_answers(items: list[object], source: Source) -> list[object]:
    """The answers in a list that mixes them with prompts, each card saying which it is."""
    cards = [item for item in items if isinstance(item, dict)]
    if not cards or source.shape.key in map(source.column, cards[0]):
        return []
    if flag := next((key for key in cards[0] if loose(key) in _PROMPT_FLAGS), None):
        return [card for card in cards if not card.get(flag)]
    for key in (key for key in _KIND_KEYS if key in cards[0]):
        if not all(isinstance(card.get(key), str) for card in cards):
            continue
        kinds = {kind: loose(kind) for kind in {card[key] for card in cards}}
        if set(kinds.values()) <= {"q", *_PROMPT_LISTS, *_ANSWER_KINDS}:
            return [card for card in cards if kinds[card[key]] in _ANSWER_KINDS]
    return []


def _answer_rows(answers: list[object], source: Source) -> Iterator[Row]:
    if not source.shape.takes_answers:
        raise source.error("", f"fill-in-the-blank cards do not suit {source.shape.game}")
    source.check_count(len(answers))
    source.note("", "a fill-in-the-blank deck: only the answers are read, and all count as adult")
    for number, answer in enumerate(answers, 1):
        place = f"card {number}"
        text = _text_of(answer, source)
        if not isinstance(text, str):
            raise source.error(place, "the answer card has no text")
        if len(text) <= MAX_FIELD:  # else it is about to be refused
            text = _EMPHASIS.sub(r"\2", _BREAK.sub(" ", text))
        if text.strip():
            yield Row(place, {source.shape.key: text, ADULT: SEEMS_ADULT})


def _text_of(answer: object, source: Source) -> object:
    if isinstance(answer, dict) and "text" in answer:
        answer = answer["text"]
    elif isinstance(answer, dict):
        columns = dict(zip(source.titled(list(answer)), answer.values(), strict=True))
        other = answer.get("content", answer.get("value"))
        answer = columns.get(source.shape.key, columns.get("text", other))
    return answer[0] if isinstance(answer, list) and len(answer) == 1 else answer


def _card_rows(items: Items, source: Source) -> Iterator[Row]:
    source.check_count(len(items))
    items[:] = [(group, _spread(item, source)) for group, item in items]
    columns = _columns([item for _, item in items], source)
    for at, (group, item) in enumerate(items):
        place, items[at] = f"card {at + 1}", (group, None)  # frees each item once it is a card
        if fields := _fields(place, item, columns, source, group):
            yield Row(place, under(group, fields))


def _spread(item: object, source: Source) -> object:
    """Flattens {"text": {"en": ...}} to the key "text.en", which --columns can choose."""
    if not isinstance(item, dict) or dict not in map(type, item.values()):
        return item
    nested = [key for key in item if isinstance(item[key], dict)][:MAX_KEYS]
    inner = [key for key in nested if source.is_told or any(source.titled([key]))]
    outer = {key: value for key, value in item.items() if key not in inner}
    return outer | {f"{key}.{part}": text for key in inner for part, text in item[key].items()}


def _keyed_cards(node: object, source: Source) -> list[object]:
    """The cards of an object whose keys are ids, such as "card_01", or the cards' own names."""
    if not isinstance(node, dict) or len(node) < 2 or list in map(type, node.values()):
        return []
    if all(map(_ID.fullmatch, node)):
        return list(node.values())
    if source.is_told or not source.key_is_first:
        return []
    are_named = all(key[:1].isupper() and isinstance(text, str) for key, text in node.items())
    is_one_card = any(source.titled(list(node)[:MAX_KEYS]))
    return [list(pair) for pair in node.items()] if are_named and not is_one_card else []


def _items(node: Any, group: Fields, source: Source, depth: int) -> Items:
    """Collects the cards in a list, or in the lists that an object holds."""
    if _is_numbered(node):
        for key in (key for key in node if not key.isdecimal()):
            source.note("", f"the key {quoted(key)} is not used")
        node = [node[key] for key in sorted(filter(str.isdecimal, node), key=lambda k: k.zfill(9))]
    node = _keyed_cards(node, source) or node
    if isinstance(node, list):
        source.check_count(len(node))
        packs = (_pack(item, group, source, depth) for item in node)
        return [item for pack in packs for item in pack]
    inner = {title: value for title, value in node.items() if isinstance(value, list | dict)}
    lists = {t: its for t, its in inner.items() if isinstance(its, list) or _is_numbered(its)}
    texts = [title for title in node if title not in inner]
    if not lists and source.shape.key not in source.titled(texts[:MAX_KEYS]):
        lists = inner
    if not lists or depth > _DEEPEST:
        return [(group, node)]
    for title in (title for title in inner if title not in lists):
        source.note("", f"the key {quoted(title)} is not used")
    adult = next((v for k, v in node.items() if source.column(k) == ADULT and k not in inner), None)
    group = under(group, {ADULT: _text("", adult, source)})
    items: Items = []
    for title in _chosen(lists, source):
        marks = {ADULT: SEEMS_ADULT} if loose(title) in _ADULT_LISTS else source.group(title)
        items += _items(lists[title], {**group, **marks}, source, depth + 1)
    return items


def _is_numbered(node: object) -> bool:
    return isinstance(node, dict) and 2 * sum(map(str.isdecimal, node)) > len(node)


def _pack(item: object, group: Fields, source: Source, depth: int) -> Items:
    """An item of a list is a card, unless it holds a list of cards itself."""
    titles = [t for t, v in item.items() if isinstance(v, list)] if isinstance(item, dict) else []
    if any(_names_cards(title, source) for title in titles):
        return _items(item, group, source, depth + 1)
    return [(group, item)]


def _names_cards(title: str, source: Source) -> bool:
    is_plural = title != source.shape.key and source.titled([title]) == [source.shape.key]
    return bool(source.group(title)) or loose(title) == "card" or is_plural


def _chosen(lists: dict[str, Any], source: Source) -> list[str]:
    """The titles of the lists that hold cards."""
    if len(lists) > MAX_KEYS:
        raise source.error("", f"over the limit of {MAX_KEYS} different keys")
    named = [title for title in lists if _names_cards(title, source)]
    if len(lists) == 1:
        return list(lists)
    if source.is_told or not any(source.group(t) or loose(t) == "card" for t in named):
        named += [t for t in lists if t not in named and _holds_cards(lists[t], named, source)]
    if not named:
        example = f"{source.shape.key}={next(iter(lists))}"
        raise source.unclear("", "there are several lists, and any may hold the cards", example)
    for title in (title for title in lists if title not in named):
        source.note("", f"the list {quoted(title)} is not used")
    return named


def _holds_cards(items: Any, named: list[str], source: Source) -> bool:
    if source.is_told and named:
        return False
    sample = list(items.values() if isinstance(items, dict) else items)[:SAMPLE]
    keyed = (item for item in sample if isinstance(item, dict))
    titled = sum(source.shape.key in map(source.column, item) for item in keyed)
    return 2 * max(titled, sum(map(source.reads_as_key, map(_words, sample)))) > len(sample)


def _words(item: object) -> str:
    values = item.values() if isinstance(item, dict) else [item]
    return " ".join(value for value in values if isinstance(value, str))


def _columns(items: list[object], source: Source) -> dict[str, str | None]:
    """What each key of the cards stands for, settled once for the whole deck."""
    firsts: dict[str, str] = {}
    for number, item in enumerate(items, 1):
        if isinstance(item, dict) and not item.keys() <= firsts.keys():
            firsts |= {key: f"card {number}" for key in item if key not in firsts}
            if len(firsts) > MAX_KEYS:
                raise source.error(f"card {number}", f"over the limit of {MAX_KEYS} different keys")
    columns = dict(zip(firsts, source.titled(list(firsts)), strict=True))
    cards = [item for item in items if isinstance(item, dict)]
    for key in (key for key in firsts if not columns[key]):
        first = next(card for card in cards if key in card)
        if _LETTER.search(str(first[key] or "")):
            source.check_for_people(firsts[key], list(first), key)
        beside = {columns[other] for other in first}
        for column in source.columns:
            if column not in beside and source.misspelt(column, [key]):
                cause = f"unknown key {quoted(key)}; the nearest is {column}"
                raise source.unclear(firsts[key], cause, f"{column}={key}")
    if firsts and source.shape.key not in columns.values():
        columns[_main_key(cards[:SAMPLE], columns, source)] = source.shape.key
    for key in (key for key in firsts if not columns[key]):
        if not any(source.is_picture(card.get(key), key) for card in cards):
            source.note(firsts[key], f"the key {quoted(key)} is not used")
    return columns


def _main_key(
    cards: list[dict[str, object]], columns: dict[str, str | None], source: Source
) -> str:
    """Where no key has a known name, picks the only one whose words differ from card to card."""

    def texts(key: str) -> list[str]:
        return [text for card in cards if isinstance(text := card.get(key), str)]

    wordy = [k for k in columns if not _NOT_WORDS.search(k) and _LETTER.search("".join(texts(k)))]
    varied = [key for key in wordy if 10 * len(set(texts(key))) > 8 * len(cards)]
    telling = [key for key in wordy if all(map(source.reads_as_key, texts(key)))]
    for keys in () if source.plan.titles else (telling, varied):
        if len(keys) == 1 and columns[keys[0]] != ADULT:
            return keys[0]
    example = f"{source.shape.key}={next(iter(varied or columns))}"
    raise source.unclear("", f"no key of the cards is their {source.shape.key}", example)


def _fields(
    place: str, item: object, columns: dict[str, str | None], source: Source, group: Fields
) -> Fields:
    """A card is an object, a list of cells, or a line as in a plain text deck."""
    if isinstance(item, dict):
        fields: dict[str, str] = {}
        for key, column in ((key, its) for key in item if (its := columns[key])):
            if column in fields:
                cause = f"more than one key could be the {column}"
                raise source.unclear(place, cause, f"{column}={key}")
            fields[column] = _text(place, item[key], source)
        for key in (key for key in item if not columns[key] and source.is_picture(item[key], key)):
            fields.setdefault(PICTURE, item[key])
        if source.is_rated_adult(item.items()):
            fields = dict(under({ADULT: SEEMS_ADULT}, fields))
        return {source.shape.key: "", **fields} if any(item.values()) else {}
    if isinstance(item, list):
        return source.in_order(place, [_text(place, cell, source) for cell in item])
    line = _text(place, item, source)
    return line_fields(place, line, source, group) if line.strip() else {}


def _text(place: str, value: object, source: Source) -> str:
    if isinstance(value, list | dict):
        raise source.error(place, "expected text, not a list or an object")
    is_empty = value is None or value != value  # NaN is how pandas writes an empty cell
    return "" if is_empty else str(value)
