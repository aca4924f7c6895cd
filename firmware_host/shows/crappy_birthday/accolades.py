"""What a game of Crappy Birthday has shown about its players."""

from collections import Counter
from collections.abc import Iterable, Iterator

from firmware_host.core.accolades import Accolade, for_most
from games.crappy_birthday.moves import Picked
from games.crappy_birthday.rules import CrappyBirthday
from games.rules import Event, Names


def candidates(game: CrappyBirthday, events: Iterable[tuple[Names, Event]]) -> Iterator[Accolade]:
    """The most telling come first."""
    picks = [
        (names[event.giver], names[event.judge], event)
        for names, event in events
        if isinstance(event, Picked)
    ]

    def gave(verdict: str) -> Counter[str]:
        return Counter(giver for giver, _, pick in picks if pick.verdict == verdict)

    yield from for_most(gave("best"), "Fairy godparent", "gave the best gift {times}")
    yield from for_most(gave("worst"), "Party menace", "gave the worst gift {times}")
    hits = Counter((giver, judge) for giver, judge, _ in picks)
    for (giver, judge), count in hits.most_common():
        rivals = (n for (other, to), n in hits.items() if to == judge and other != giver)
        if count > max([1, *rivals]):
            yield Accolade(giver, "Mind reader", f"knows {judge} best: {count} gifts hit home")
    for giver, judge, pick in picks:
        if pick.gift and pick.verdict == "worst":
            yield Accolade(giver, "Never forgiven", f"gave {judge} this: {pick.gift.name}")
    for seat in game.seats:
        if picks and not game.scores[seat]:
            yield Accolade(game.names[seat], "Safe pair of socks", "delighted and offended nobody")
