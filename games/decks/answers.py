"""The answer cards of fill-in-the-blank games: JSON Against Humanity, Many Decks, and the like."""

import re
from collections.abc import Iterator

from games.decks.source import ADULT, MAX_CARDS, MAX_FIELD, Row, Source
from games.decks.titles import loose

_DEEPEST = 6
_ANSWER_LISTS = ("white", "whitecard", "response")
_PROMPT_LISTS = {"black", "blackcard", "call", "prompt", "question"}
_KIND_KEYS = ("cardType", "card_type", "type", "kind", "color", "colour")
_PROMPT_FLAGS = ("isblack", "isquestion", "isprompt")
_ANSWER_KINDS = {"a", "answer", *_ANSWER_LISTS}
_BREAK = re.compile(r"\\n", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|\*|__|_)([^\s*_](?:[^*_]*[^\s*_])?)\1(?![\w*])")


def answer_lists(document: object, source: Source, depth: int = 0) -> Iterator[list[object]]:
    """The compact form has one list, and its packs only point into it. The full has one a pack."""
    if depth > _DEEPEST:
        return
    if isinstance(document, dict):
        lists = {loose(key): value for key, value in document.items() if isinstance(value, list)}
        has_prompts = source.shape.takes_answers and lists.keys() & _PROMPT_LISTS
        titles = (*_ANSWER_LISTS, "answer") if has_prompts else _ANSWER_LISTS
        own = [value for key, value in lists.items() if key in titles]
        yield from own or answer_lists(list(document.values()), source, depth + 1)
    elif isinstance(document, list):
        if flat := _flat_answers(document, source):
            yield flat
            return
        for item in document[:MAX_CARDS]:
            if isinstance(item, dict | list):
                yield from answer_lists(item, source, depth + 1)


def _flat_answers(items: list[object], source: Source) -> list[object]:
    """Prompts and answers in one list, each saying which it is."""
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


def answer_rows(answers: list[object], source: Source) -> Iterator[Row]:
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
            yield Row(place, {source.shape.key: text, ADULT: "yes"})


def _text_of(answer: object, source: Source) -> object:
    if isinstance(answer, dict) and "text" in answer:
        answer = answer["text"]
    elif isinstance(answer, dict):
        columns = dict(zip(source.titled(list(answer)), answer.values(), strict=True))
        other = answer.get("content", answer.get("value"))
        answer = columns.get(source.shape.key, columns.get("text", other))
    return answer[0] if isinstance(answer, list) and len(answer) == 1 else answer
