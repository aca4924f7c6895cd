"""Picks the wording of a line, and cuts it into phrases."""

import re
from collections.abc import Mapping
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

from firmware_host.voice.phrases import phrases

Wordings = Mapping[str, tuple[str, ...]]  # by moment
_OPENING = re.compile(r"\{\w+\}[,.:!?]?|[^{.!?]+[.!?]?")


class SpokenLine(NamedTuple):
    moment: str
    blanks: Mapping[str, object]


def line(moment: str, /, **blanks: object) -> SpokenLine:
    return SpokenLine(moment, blanks)


def opening(wording: str) -> str:
    """A name, or some fixed words. Either can be recorded before the line is needed, with no
    knowledge of the game, and the rest is then recorded while it plays."""
    found = _OPENING.match(wording)
    assert found
    return found[0]


def cut(wording: str, blanks: Mapping[str, object]) -> list[str]:
    first = opening(wording)
    parts = first, wording.removeprefix(first)
    return [phrase for part in parts for phrase in phrases(part.format_map(blanks))]


class Script:
    """Each moment's wordings come round in a shuffled order, so none comes twice running."""

    def __init__(self, wordings: Wordings, dice: Random) -> None:
        self._next = {moment: dice.sample(all_, len(all_)) for moment, all_ in wordings.items()}
        # Those that are fixed words, the soonest first.
        turns = chain.from_iterable(zip_longest(*self._next.values()))
        fixed = (opening(each) for each in turns if each and not each.startswith("{"))
        self.openings = [phrase for first in fixed for phrase in phrases(first)]

    def phrases(self, said: SpokenLine) -> list[str]:
        wordings = self._next[said.moment]
        wordings.append(wordings.pop(0))
        return cut(wordings[-1], said.blanks)
