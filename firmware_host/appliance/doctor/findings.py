"""What a check says: all is well, or what is wrong and how to mend it."""

from typing import Literal, NamedTuple

from drivers.errors import PartError
from games.text import clean


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL"]
    topic: str
    words: str
    mend: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<5} {self.topic:<12} {clean(self.words)}"
        return f"{line}\n{'Mend:':>11}        {clean(self.mend)}" if self.mend else line


def fine(topic: str, words: str) -> Finding:
    return Finding("ok", topic, words)


def warning(topic: str, words: str, mend: str) -> Finding:
    return Finding("warn", topic, words, mend)


def fault(topic: str, words: str, mend: str) -> Finding:
    return Finding("FAIL", topic, words, mend)


def broken(topic: str, error: PartError) -> Finding:
    return fault(topic, str(error), error.mend)
