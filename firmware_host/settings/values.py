"""Has msgspec check one setting against schema.py, and says what would be right."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, Literal

import msgspec

from firmware_host.settings.entries import Key
from firmware_host.settings.schema import Settings
from games.errors import BadInput
from games.text import YES_OR_NO, clean, quoted

Rule = dict[str, Any]  # a JSON Schema, which is how msgspec tells what a type takes

_KINDS = {"integer": "a whole number", "boolean": "true or false", "string": "text in quotes"}


def nearest(word: str, real: Collection[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches  # a sound file never needs it

    return next(iter(get_close_matches(word[:60], real, 1, cutoff)), None)


class Schema:
    def __init__(self, games: Collection[str]) -> None:
        self._types = dict(_leaves(Settings, ()))
        self._tables = {key[0] for key in self._types if len(key) == 2}
        if games:
            self._types["game",] = Literal[tuple(games)] | None

    def is_table(self, key: Key) -> bool:
        return len(key) == 1 and key[0] in self._tables

    def check(self, key: Key, value: object) -> object:
        """The value as the settings hold it."""
        if key not in self._types:
            raise BadInput(self._unknown(key, value))
        rule = msgspec.json.schema(self._types[key])
        rule = next(each for each in rule.get("anyOf", [rule]) if each.get("type") != "null")
        try:
            return msgspec.convert(_as_meant(value, rule), self._types[key])
        except msgspec.ValidationError:
            raise BadInput(f"{'.'.join(key)} must be {_wanted(rule, value)}") from None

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


def _leaves(kind: Any, key: Key) -> Iterator[tuple[Key, Any]]:
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        for field in msgspec.structs.fields(kind):
            yield from _leaves(field.type, (*key, field.name))
    else:
        yield key, kind


def _as_meant(value: object, rule: Rule) -> object:
    """Forgives how a value was typed. Whether it is a right one is for msgspec to say."""
    word, kind = clean(str(value)).lower(), rule.get("type")
    if kind == "array":
        items = [] if value is False else value if isinstance(value, list) else [value]
        return [_as_meant(item, rule["items"]) for item in items]
    if kind == "boolean":
        return YES_OR_NO.get(word, value)
    if value is False:
        return None
    if kind == "integer":
        with suppress(ValueError):
            return int(word.removesuffix(".0"), 16 if word.startswith("0x") else 10)
    if not isinstance(value, str):
        return value
    if "enum" in rule:
        return next((each for each in rule["enum"] if _letters(each) == _letters(word)), value)
    # A path keeps its capitals, and a USB id loses them.
    return clean(value) if re.search(rule.get("pattern", ""), clean(value)) else word


def _letters(word: object) -> str:
    """So that "Butt Hurt" is butt-hurt, and "RPi.GPIO" is rpigpio."""
    return re.sub(r"[\W_]", "", str(word).lower())


def _wanted(rule: Rule, value: object) -> str:
    if "items" in rule:
        most = f"at most {rule['maxItems']} values" if "maxItems" in rule else "values"
        return f"a list of {most}, each {_wanted(rule['items'], value)}"
    if "enum" in rule:
        choices = [str(choice) for choice in rule["enum"] if choice is not None]
        near = nearest(str(value).lower(), choices, 0.5)
        hint = f'; the nearest is "{near}"' if near else ""
        return f"one of {', '.join(choices)}, not {_shown(value)}{hint}"
    span = f" from {rule['minimum']} to {rule['maximum']}" if "maximum" in rule else ""
    return f"{rule.get('description') or _KINDS[rule['type']]}{span}, not {_shown(value)}"


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    return "a table" if isinstance(value, dict) else quoted(str(value).lower())[1:-1]
