"""Which character each player has. It is remembered with their name."""

from collections.abc import Collection, Mapping

from firmware_host.store.journal import Journal
from games.characters import CHARACTERS, PEOPLE, ROBOTS

NAMES_KEPT = 200
ROBOT_NAMED = {CHARACTERS[kind].name: kind for kind in ROBOTS}


class Cast:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def of(self, names: Mapping[int, str], robots: Collection[int] = ()) -> dict[int, str]:
        """By seat, all different. Of two who remember the same one, the first keeps it."""
        remembered = self.remembered()
        cast: dict[int, str] = {}
        for seat, name in names.items():
            own = ROBOT_NAMED.get(name) if seat in robots else remembered.get(name)
            if own in (ROBOTS if seat in robots else PEOPLE) and own not in cast.values():
                cast[seat] = own
        for seat in (seat for seat in names if seat not in cast):
            kinds = ROBOTS if seat in robots else PEOPLE
            in_turn = [kinds[(seat - 1 + n) % len(kinds)] for n in range(len(kinds))]
            cast[seat] = next((kind for kind in in_turn if kind not in cast.values()), in_turn[0])
        return cast

    def keep(self, by_name: Mapping[str, str]) -> None:
        others = {name: kind for name, kind in self.remembered().items() if name not in by_name}
        newest = list((others | dict(by_name)).items())[-NAMES_KEPT:]
        self._journal.remember("characters", dict(newest))

    def remembered(self) -> dict[str, str]:
        return self._journal.recall("characters", dict[str, str], {})
