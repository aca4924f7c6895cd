"""Changes one player's name in all that is stored: to correct it, merge two, or forget one."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.store.saved import Saved, everyone

FORGOTTEN = "Someone"
BY_NAME = ("characters", "album")  # memories whose keys begin so are tables by player's name


class Renamed(Struct):
    changed: list[int] = []  # the numbers of games
    clashes: list[int] = []  # both names played in these, which are left as they were


class Renaming(Struct, frozen=True):
    old: str
    new: str | None  # None forgets them

    def game(self, saved: Saved, tally: Renamed | None = None) -> Saved:
        """The rules know a returning player by name, so two in one game must stay two."""
        names = {*everyone(saved), *(result.name for result in saved.results)}
        tally = tally or Renamed()
        if self.old not in names or self.old == self.new:
            return saved
        if self.new in names:
            tally.clashes.append(saved.id)
            return saved
        tally.changed.append(saved.id)
        if self.new:
            return _swapped(saved, self.old, self.new)
        strangers = (FORGOTTEN if n == 1 else f"{FORGOTTEN} {n}" for n in count(1))
        stranger = next(name for name in strangers if name not in names)
        return replace(_swapped(saved, self.old, stranger), forgotten=(*saved.forgotten, stranger))

    def memory(self, key: str, value: Any) -> Any:
        old, new = self.old, self.new
        if old == new:
            return value
        if key == "known names" and isinstance(value, list):
            names = [new if name == old else name for name in value]
            return [name for place, name in enumerate(names) if name and name not in names[:place]]
        if key == "names" and isinstance(value, dict):
            heir = None if new in value.values() else new
            seats = {seat: heir if name == old else name for seat, name in value.items()}
            return {seat: name for seat, name in seats.items() if name}
        if key.startswith(BY_NAME) and isinstance(value, dict) and old in value:
            others = {name: theirs for name, theirs in value.items() if name != old}
            return others | ({new: _merged(value.get(new), value[old])} if new else {})
        return value


def players(games: Iterable[Saved]) -> dict[str, int]:
    names: Counter[str] = Counter()
    for saved in games:
        robots = (result.name for result in saved.results if result.robot)
        names.update(everyone(saved).keys() - {*saved.forgotten, *robots})
    return dict(sorted(names.items()))


def _merged(kept: Any, added: Any) -> Any:
    """Collections are pooled. Otherwise the name that stays keeps its own."""
    if isinstance(kept, list) and isinstance(added, list):
        return kept + [item for item in added if item not in kept]
    return added if kept is None else kept


def _swapped(saved: Saved, old: str, new: str) -> Saved:
    def swap(name: str) -> str:
        return new if name == old else name

    def in_move(move: Any) -> Any:
        match move:
            case {"do": "join", "name": str(name)}:
                return move | {"name": swap(name)}
        return move

    setup = saved.header.setup
    players = tuple(replace(player, name=swap(player.name)) for player in setup.players)
    return replace(
        saved,
        header=replace(saved.header, setup=replace(setup, players=players)),
        moves=tuple(map(in_move, saved.moves)),
        results=tuple(replace(result, name=swap(result.name)) for result in saved.results),
        readings=tuple(
            replace(r, guesser=swap(r.guesser), reader=swap(r.reader)) for r in saved.readings
        ),
    )
