"""Reads the settings file one setting at a time, so that a mistake costs only that setting."""

import json
from collections.abc import Collection
from pathlib import Path

import msgspec

from firmware_host.plumbing.files import read_file
from firmware_host.settings.clashes import find_clash
from firmware_host.settings.entries import Key, Setting, statements
from firmware_host.settings.schema import Settings
from firmware_host.settings.values import Schema, nearest
from games.errors import BadInput
from games.text import Unclear, at_line, decode

MAX_BYTES = 64 * 2**10
_ENOUGH_PROBLEMS = 100  # to know that this is some other kind of file


def read_settings(path: Path, games: Collection[str]) -> tuple[Settings, str | None]:
    try:
        text = _text(read_file(path, MAX_BYTES), str(path))
    except BadInput as error:
        return Settings(), str(error)
    reading = _Reading(Schema(games))
    reading.take_all(text)
    reading.drop_clashes()
    if not reading.problems:
        return reading.settings(), None
    line, cause = reading.problems[0]
    return reading.settings(), f"{at_line(str(path), line)}: {cause}"


def _text(data: bytes, name: str) -> str:
    """Without chardet, which would cost every start more than all the rest of the settings."""
    try:
        return decode(data, name, json.detect_encoding(data))
    except Unclear:
        return decode(data, name, "cp1252")


class _Reading:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.kept: dict[Key, Setting] = {}
        self.problems: list[tuple[int, str]] = []
        self.family_in_doubt = False

    def take_all(self, text: str) -> None:
        for statement in statements(text):
            if len(self.problems) == _ENOUGH_PROBLEMS:
                return
            try:
                for entry in statement.entries():
                    self._take(entry)
            except BadInput as error:
                self.problems.append((statement.line, str(error)))
                self.family_in_doubt |= nearest(statement.first_word, ["family"], 0.8) is not None

    def _take(self, entry: Setting) -> None:
        if entry.value == {} and self.schema.is_table(entry.key):
            return
        entry = entry._replace(value=self.schema.check(entry.key, entry.value))
        first = self.kept.setdefault(entry.key, entry)
        if first.value != entry.value:
            raise BadInput(f"{'.'.join(entry.key)} is already set on line {first.line}")

    def drop_clashes(self) -> None:
        """The defaults never clash, so each clash has a written setting to blame."""
        while clash := find_clash(self.settings()):
            written = [self.kept[key] for key in clash.keys if key in self.kept]
            # The panel is the last to give way, because it has to show the message.
            blamed = max(written, key=lambda entry: (entry.key[0] == "pins", entry.line))
            self.problems.append((blamed.line, clash.cause))
            del self.kept[blamed.key]

    def settings(self) -> Settings:
        tables: dict[str, dict[str, object]] = {}
        top: dict[str, object] = {}
        for key, entry in self.kept.items():
            (tables.setdefault(key[0], {}) if len(key) == 2 else top)[key[-1]] = entry.value
        if self.family_in_doubt:  # a slip of the finger must not show children the adult cards
            top["family"] = True
        return msgspec.convert(top | tables, Settings)
