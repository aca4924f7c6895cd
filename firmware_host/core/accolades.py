"""Awards for the end of a game, so that more people than the winner have something to show."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct

MOST = 4  # as many as the TV has room for


class Accolade(Struct, frozen=True):
    name: str  # not a seat, which may change hands during a game
    title: str
    reason: str  # follows the name: "kept 3 red cards"


def for_most(counts: Counter[str], title: str, reason: str) -> list[Accolade]:
    """Everyone who shares the highest count is a candidate, if it is at least two.

    In `reason`, {count} is that count as a number, and {times} as "twice" or "3 times".
    """
    top = max([2, *counts.values()])
    reason = reason.format(count=top, times="twice" if top == 2 else f"{top} times")
    return [Accolade(name, title, reason) for name, n in counts.items() if n == top]


def shared_out(candidates: Iterable[Accolade], present: Collection[str]) -> list[Accolade]:
    """The first few, each title once. Nobody gets a second while another could get a first."""
    open_ = [each for each in candidates if each.name in present]
    given: list[Accolade] = []
    while open_ and len(given) < MOST:
        held = Counter(each.name for each in given)
        given.append(min(open_, key=lambda each: held[each.name]))
        open_ = [each for each in open_ if each.title != given[-1].title]
    return given
