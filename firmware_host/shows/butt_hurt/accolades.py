"""What a game of Butt Hurt has shown about its players."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from firmware_host.core.accolades import Accolade, for_most
from games.butt_hurt.moves import Counted
from games.butt_hurt.rules import ButtHurt
from games.rules import Event, Names


def candidates(game: ButtHurt, events: Iterable[tuple[Names, Event]]) -> Iterator[Accolade]:
    """The most telling come first."""
    guessed_by: defaultdict[str, Counter[str]] = defaultdict(Counter)
    reads: Counter[str] = Counter()
    fooled_all: Counter[str] = Counter()
    said_me: Counter[str] = Counter()
    for names, event in events:
        if isinstance(event, Counted):
            *guesses, (reader, pick) = event.votes
            right = [names[seat] for seat, guess in guesses if guess == pick]
            guessed_by[names[reader]].update(right)
            reads[names[reader]] += 1
            fooled_all[names[reader]] += not right
            said_me.update(names[seat] for seat, guess in guesses if guess == seat)

    def kept(colour: str) -> Counter[str]:
        cards = ((seat, card) for seat in game.seats for card, _ in game.kept[seat])
        return Counter(game.names[seat] for seat, card in cards if card == colour)

    yield from _mind_readers(guessed_by, reads)
    yield from for_most(kept("red"), "Lightning rod", "took {count} red cards on the chin")
    yield from for_most(kept("blue"), "Everyone's darling", "was showered with {count} blue cards")
    yield from for_most(fooled_all, "Riddle", "fooled the whole table {times}")
    yield from for_most(said_me, "Main character", 'said "Me!" {times}')
    seen_through = Counter({reader: right.total() for reader, right in guessed_by.items()})
    yield from for_most(seen_through, "Open book", "was seen through {times}")


def _mind_readers(guessed_by: dict[str, Counter[str]], reads: Counter[str]) -> list[Accolade]:
    """Those who guessed some Reader more often than anyone else did, the surest first."""
    found = []
    for reader, right in guessed_by.items():
        (name, count), (_, runner_up), *_ = [*right.most_common(2), ("", 0), ("", 0)]
        if count > runner_up:
            found.append((count, name, f"knows {reader} best: {count} out of {reads[reader]}"))
    found.sort(key=lambda each: -each[0])
    return [Accolade(name, "Mind reader", reason) for _, name, reason in found]
