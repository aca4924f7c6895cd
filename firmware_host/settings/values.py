"""Checks one setting against the types in settings.py, and says what would be right."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from msgspec import inspect

from firmware_host.settings.entries import Key
from firmware_host.settings.schema import Settings
from games.errors import BadInput
from games.text import YES_OR_NO, clean, quoted


def nearest(word: str, real: Collection[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(word[:60], real, 1, cutoff)), None)


class Schema:
    def __init__(self, games: Collection[str]) -> None:
        self._types = dict(_leaves(inspect.type_info(Settings), ()))
        self._tables = {key[0] for key in self._types if len(key) == 2}
        if games:
            self._types["game",] = _or_none(inspect.LiteralType(tuple(games)))

    def is_table(self, key: Key) -> bool:
        return len(key) == 1 and key[0] in self._tables

    def check(self, key: Key, value: object) -> object:
        """The value as the settings hold it."""
        if key not in self._types:
            raise BadInput(self._unknown(key, value))
        try:
            return _convert(value, self._types[key])
        except BadInput as error:
            raise BadInput(f"{'.'.join(key)} {error}") from None

    def _unknown(self, key: Key, value: object) -> str:
        if self.is_table(key):
            return f"{key[0]} is a table: put [{key[0]}] on a line of its own, above its settings"
        if value == {} and not self.is_table(key):
            table = nearest(".".join(key), self._tables, 0)
            return f"unknown table {quoted('.'.join(key))}; the nearest is [{table}]"
        meant = self._meant(key)
        hint = f"unknown setting {quoted('.'.join(key))}; the nearest is {'.'.join(meant)}"
        if meant[:-1] == key[:-1]:
            return hint
        return f"{hint}, which goes " + (f"under [{meant[0]}]" if meant[1:] else "above any table")

    def _meant(self, key: Key) -> Key:
        """The same name in another table, else a like one in this table, else the likest of all."""
        here = {real[-1]: real for real in self._types if real[:-1] == key[:-1]}
        anywhere = {real[-1]: real for real in self._types} | here
        begun = next((name for name in here if name.startswith(key[-1])), None)
        name = key[-1] if key[-1] in anywhere else begun or nearest(key[-1], here)
        return anywhere[name or nearest(key[-1], anywhere, 0) or "game"]


def _leaves(kind: inspect.Type, key: Key) -> Iterator[tuple[Key, inspect.Type]]:
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from _leaves(field.type, (*key, field.name))
    else:
        yield key, kind


def _or_none(kind: inspect.Type) -> inspect.Type:
    return inspect.UnionType((kind, inspect.NoneType()))


def _convert(value: object, kind: inspect.Type, wanted: str = "") -> object:
    match kind:
        case inspect.UnionType(types=(inner, _)):
            return None if value is False else _convert(value, inner)
        case inspect.Metadata(type=inner, extra_json_schema={"description": description}):
            return _convert(value, inner, description)
        case inspect.VarTupleType():
            return _list(value, kind)
        case inspect.LiteralType():
            return _choice(value, [str(choice) for choice in kind.values])
        case inspect.IntType():
            return _number(value, kind, wanted or "a whole number")
        case inspect.StrType():
            return _text(value, kind, wanted or "text in quotes")
        case _:
            return _flag(value)


def _list(value: object, kind: inspect.VarTupleType) -> tuple[object, ...]:
    items = [] if value is False else value if isinstance(value, list) else [value]
    if kind.max_length is not None and len(items) > kind.max_length:
        raise BadInput(f"takes at most {kind.max_length} values, not {len(items)}")
    return tuple(_convert(item, kind.item_type) for item in items)


def _choice(value: object, choices: list[str]) -> str:
    by_letters = {_letters(choice): choice for choice in choices}
    letters = _letters(value) if isinstance(value, str) else ""
    if letters in by_letters:
        return by_letters[letters]
    near = nearest(letters, by_letters, 0.5)
    hint = f'; the nearest is "{by_letters[near]}"' if near else ""
    raise BadInput(f"must be one of {', '.join(choices)}, not {_shown(value)}{hint}")


def _letters(word: str) -> str:
    """So that "Butt Hurt" is butt-hurt, and "RPi.GPIO" is rpigpio."""
    return re.sub(r"[\W_]", "", word.lower())


def _number(value: object, kind: inspect.IntType, wanted: str) -> int:
    number = _whole(value)
    if number is None or not (kind.ge or 0) <= number <= (kind.le or 0):
        raise BadInput(f"must be {wanted} from {kind.ge} to {kind.le}, not {_shown(value)}")
    return number


def _whole(value: object) -> int | None:
    found = re.fullmatch(r"(0x[0-9a-f]{1,8})|([0-9]{1,9})(?:\.0)?", str(value).strip().lower())
    if not found:
        return None
    return int(found[1], 16) if found[1] else int(found[2])


def _text(value: object, kind: inspect.StrType, wanted: str) -> str:
    if isinstance(value, str):
        text = clean(value)
        for spelling in (text, text.lower()):  # a path keeps its capitals; a USB id loses them
            if re.search(kind.pattern or ".", spelling):
                return spelling
    raise BadInput(f"must be {wanted}, not {_shown(value)}")


def _flag(value: object) -> bool:
    flag = YES_OR_NO.get(str(value).strip().lower())
    if flag is None:
        raise BadInput(f"must be true or false, not {_shown(value)}")
    return flag


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return quoted(value) if isinstance(value, str) else quoted(str(value).lower()).strip('"')
