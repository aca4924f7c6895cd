"""Who sits where, between games and across restarts."""

from firmware_host.core.spelling import lost
from firmware_host.panel.drawing.font import SMALL
from firmware_host.store.journal import Journal
from games.errors import Illegal
from games.rules import SEATS, Player, require
from games.text import clean

LONGEST_NAME = 12
WIDEST_NAME = 76  # pixels: what fits inside the New Butt board
NAMES_KEPT = 30


class Party:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.seats: set[int] = set()  # those who have joined
        self.buttonless: set[int] = set()  # joined from the console, so perhaps without a button
        self.newest = 0

    def name(self, seat: int) -> str:
        return self._names().get(seat, f"Player {seat}")

    def players(self) -> tuple[Player, ...]:
        return tuple(Player(seat, self.name(seat)) for seat in sorted(self.seats))

    def known_names(self) -> list[str]:
        """Names used before and free now, the latest first."""
        taken = {self.name(seat) for seat in self.seats}
        return [n for n in self._journal.recall("known names", list[str], []) if n not in taken]

    def rename(self, seat: int, typed: str) -> None:
        """An empty name goes back to "Player 3". Raises Illegal with the reason."""
        name = clean(typed[:200])
        require(len(name) <= LONGEST_NAME, f"{LONGEST_NAME} letters at most")
        require(SMALL.width(name) <= WIDEST_NAME, "Too wide for the panel")
        require(not lost(name), "The panel cannot show that name")
        for other in SEATS:
            seated = other in self.seats and self.name(other).casefold() == name.casefold()
            if other != seat and (seated or name == f"Player {other}"):
                raise Illegal(f"Seat {other} has that name")
        # A name moves with its owner, so that two seats never remember the same one.
        names = {s: n for s, n in self._names().items() if s != seat and n != name}
        self._journal.remember("names", names | ({seat: name} if name else {}))
        if name:
            known = self._journal.recall("known names", list[str], [])
            known = [name, *(other for other in known if other != name)]
            self._journal.remember("known names", known[:NAMES_KEPT])

    def _names(self) -> dict[int, str]:
        return self._journal.recall("names", dict[int, str], {})
