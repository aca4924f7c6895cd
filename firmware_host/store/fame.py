"""The hall of fame, counted from the results of games. Robots and the forgotten stay out."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from firmware_host.store.saved import Reading, Saved

FAME_ROWS = 20
FEWEST_GUESSES = 4  # in `Fame.readings`, pairs with fewer come last: that would be luck


class Champion(NamedTuple):
    name: str
    wins: int
    games: int


class _Leaders(NamedTuple):
    champions: list[Champion]
    readings: list[Reading]  # the best pairs, whatever they played


class Fame(_Leaders):
    """It unpacks as a pair."""

    by_game: dict[str, list[Reading]]  # every pair's totals, unranked, for each game's show

    def __new__(
        cls,
        champions: list[Champion],
        readings: list[Reading],
        by_game: dict[str, list[Reading]] | None = None,
    ) -> Self:
        fame = super().__new__(cls, champions, readings)
        fame.by_game = by_game or {}
        return fame


def count_fame(games: Iterable[Saved]) -> Fame:
    wins: Counter[str] = Counter()
    played: Counter[str] = Counter()
    pairs: dict[str, list[Reading]] = {}
    for game in games:
        out = {*game.forgotten, *(result.name for result in game.results if result.robot)}
        people = [result for result in game.results if result.name not in out]
        played.update({result.name for result in people})
        wins.update({result.name for result in people if result.won})
        if readings := [r for r in game.readings if out.isdisjoint((r.guesser, r.reader))]:
            pairs.setdefault(game.header.game, []).extend(readings)
    champions = [Champion(name, wins[name], count) for name, count in played.items()]
    champions.sort(key=lambda champion: (-champion.wins, champion.games, champion.name))
    by_game = {game: added_up(readings) for game, readings in pairs.items()}
    hits = [r for r in added_up(r for rs in by_game.values() for r in rs) if r.matched]
    hits.sort(key=lambda r: (r.asked < FEWEST_GUESSES, -r.matched / max(r.asked, 1), -r.asked))
    return Fame(champions[:FAME_ROWS], hits[:FAME_ROWS], by_game)


def added_up(readings: Iterable[Reading]) -> list[Reading]:
    """One for each pair, in the order of their names."""
    matched: Counter[tuple[str, str]] = Counter()
    asked: Counter[tuple[str, str]] = Counter()
    for reading in readings:
        matched[reading.guesser, reading.reader] += reading.matched
        asked[reading.guesser, reading.reader] += reading.asked
    return [Reading(*pair, matched[pair], asked[pair]) for pair in sorted(asked)]
