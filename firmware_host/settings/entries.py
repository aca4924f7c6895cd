"""Cuts TOML into statements for tomllib, which keeps no line numbers and stops at a first error."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from games.errors import BadInput
from games.text import MAX_DEPTH, quoted

Key = tuple[str, ...]

_AS_TYPED = str.maketrans("“”„‟«»‘’‚\xa0\u202f\u3000", '""""""\'\'\'   ', "\u200b")
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*""")
_STRING_OR_WORD = re.compile(rf"{_STRING_OR_COMMENT.pattern}|(?P<word>\w+)")
_OPENS_STATEMENT = re.compile(r"""\s*+(?:[\w."' -]++=|\[\s*[A-Za-z])""")
_MAX_STATEMENT = 3000  # also keeps a number short enough for Python to print


class Setting(NamedTuple):
    line: int
    key: Key
    value: object


class Statement(NamedTuple):
    line: int
    table: Key
    text: str

    @property
    def first_word(self) -> str:
        found = re.search(r"\w+", self.text)
        return found[0].lower() if found else ""

    def entries(self) -> Iterator[Setting]:
        """What this sets. A table's heading sets that table to {}."""
        for key, value in _flatten(_parse(self.text), self.table):
            yield Setting(self.line, key, value)


def statements(text: str) -> Iterator[Statement]:
    table: Key = ()
    for line, source in _sources(text.translate(_AS_TYPED)):
        if source.startswith("["):
            yield Statement(line, (), source)
            table = tuple(_spelling(part) for part in _code(source).strip("[] ").split("."))
        else:
            yield Statement(line, table, source)


def _sources(text: str) -> Iterator[tuple[int, str]]:
    """Each statement with its first line. A list runs on until it closes or another one begins."""
    start, lines, depth = 0, list[str](), 0
    for number, line in enumerate(text.split("\n"), 1):
        if lines and (depth <= 0 or _OPENS_STATEMENT.match(line)):
            yield start, "\n".join(lines)
            lines, depth = [], 0
        code = _STRING_OR_COMMENT.sub("", line)
        if lines or _code(line):
            start = start if lines else number
            lines.append(line.strip())
            depth += code.count("[") - code.count("]")
    if lines:
        yield start, "\n".join(lines)


def _code(line: str) -> str:
    return line.partition("#")[0].strip()


def _parse(source: str) -> dict[str, object]:
    code = _STRING_OR_COMMENT.sub("", source)
    if sum(map(code.count, "[{.")) > MAX_DEPTH:
        raise BadInput(f"nested deeper than the limit of {MAX_DEPTH} levels")
    if len(source) > _MAX_STATEMENT:
        raise BadInput(f"a setting is longer than the limit of {_MAX_STATEMENT:,} characters")
    try:
        return tomllib.loads(_STRING_OR_WORD.sub(_lower_word, source))
    except ValueError as error:
        raise BadInput(f"cannot read {quoted(source)}: {_advice(code, error)}") from None


def _lower_word(found: re.Match[str]) -> str:
    """TOML knows true and 0x3C, but not True or 0X3C."""
    return found[0].lower() if found["word"] else found[0]


def _advice(code: str, error: ValueError) -> str:
    if code.count("[") > code.count("]"):
        return "the closing ] is missing"
    if "=" not in code and not code.startswith("["):
        return "write name = value, or begin a comment with #"
    if re.search(r"= *(?!(?:true|false)\b)[a-z/]", code, re.IGNORECASE):
        return "words go in quotes, but for true and false"
    if re.search(r"= *\d+ *, *\d", code):
        return "a list goes in square brackets"
    return f"not valid TOML ({str(error).partition(' (at ')[0].lower()})"


def _flatten(table: dict[str, object], prefix: Key) -> Iterator[tuple[Key, object]]:
    for name, value in table.items():
        key = (*prefix, _spelling(name))
        if isinstance(value, dict) and value:
            yield from _flatten(value, key)
        else:
            yield key, value


def _spelling(name: str) -> str:
    return re.sub(r"[ -]", "_", name.strip(" \t\"'").lower())
