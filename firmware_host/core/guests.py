"""The people who have come with a phone: who has a seat, who watches, and who is the host.

A guest is a phone and a name. Between games, their seat is the one that has their name. In a game
it is the one that `SeatAssignments` gave their phone, since that comes with secrets.

Guests are stored, but after a restart each counts only once their phone has been back. So a power
cut unseats nobody who is still there, and yesterday's guests are not dealt in.
"""

import math
from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.core.match import Match
from firmware_host.core.roster import Roster, alike
from firmware_host.core.seats import Controller, SeatAssignments, phone
from firmware_host.store.journal import Journal
from games.errors import Illegal
from games.rules import SEATS, Join

MOST_AUDIENCE = 20
GUESTS_KEPT = 40
MOST_REACTIONS = 16  # on the TV at once
GONE_S = 60.0  # a phone that has been off the line for so long is passed over as host


class Guest(Struct, frozen=True, omit_defaults=True):
    phone: str
    watching: bool = False  # they want no seat
    games_running: int = 0  # how many they have played since they last sat out
    chosen_seat: int = 0  # none, if they left it to the box
    guesses: dict[str, int] = {}  # in the latest game: see commands/audience.py


class Guests:
    def __init__(
        self,
        journal: Journal,
        clock: Callable[[], float],
        roster: Roster,
        assignments: SeatAssignments,
    ) -> None:
        self._journal = journal
        self._clock = clock
        self._roster = roster
        self._assignments = assignments
        # For each phone that has been here since the start: when it went off the line.
        self.offline_at: dict[str, float] = {}
        # The latest: each has its number, a name and a feeling.
        self.reactions: deque[tuple[int, str, str]] = deque(maxlen=MOST_REACTIONS)
        self.reaction_numbers = count(1)
        self._gone: set[str] = set()
        self.reread()

    def reread(self) -> None:
        self.all = self._journal.recall("phone guests", dict[str, Guest], {})  # by name

    @property
    def present(self) -> dict[str, Guest]:
        """Those who have been here since the start, in the order in which they came."""
        return {name: guest for name, guest in self.all.items() if guest.phone in self.offline_at}

    def name_of(self, by: Controller) -> str:
        """Empty for a controller that is no guest's."""
        return next((name for name, guest in self.all.items() if phone(guest.phone) == by), "")

    def called(self, name: str) -> str:
        """The guest whose name looks like this one, if any."""
        alikes = (other for other in self.all if alike(name, other))
        return name if name in self.all else next(alikes, "")

    def add(self, by: Controller, name: str, **changes: Any) -> None:
        """Take in a guest, or rename one. They replace any other guest of that name."""
        self.offline_at.setdefault(by.id, self._clock())
        old, namesake = self.name_of(by), self.called(name)
        if namesake != old:
            self.remove(namesake)
        if old:
            self.rename({old: name})
        else:  # ahead of those who have not been back, who may be yesterday's
            present = self.present | {name: Guest(by.id)}
            self._keep(dict([*(present | self.all).items()][:GUESTS_KEPT]))
        self.change(name, **changes)

    def rename(self, names: Mapping[str, str]) -> None:
        self._keep({names.get(name, name): guest for name, guest in self.all.items()})

    def change(self, name: str, **changes: Any) -> None:
        if name in self.all:
            self._keep(self.all | {name: replace(self.all[name], **changes)})

    def remove(self, *names: str) -> None:
        self._keep({name: guest for name, guest in self.all.items() if name not in names})

    def _keep(self, guests: dict[str, Guest]) -> None:
        self.all = guests
        self._journal.remember("phone guests", guests)

    # Whose phone is here

    def heard_from(self, by: Controller) -> None:
        if self.offline_at.get(by.id) != math.inf and self.name_of(by):
            self.offline_at[by.id] = self._clock()
            self._gone.discard(by.id)

    def set_online(self, phones: Collection[str]) -> None:
        dropped = {id: min(at, self._clock()) for id, at in self.offline_at.items()}
        self.offline_at = dropped | dict.fromkeys(phones, math.inf)
        self._gone -= set(phones)

    def deadline(self) -> float:
        """When the next guest counts as gone."""
        times = (self.offline_at[guest.phone] for guest in self.here.values())
        return min(times, default=math.inf) + GONE_S

    def tick(self, now: float) -> None:
        self._gone = {id for id, at in self.offline_at.items() if now >= at + GONE_S}

    @property
    def here(self) -> dict[str, Guest]:
        """Those whose phone is on the line, or was a moment ago."""
        return {name: each for name, each in self.present.items() if each.phone not in self._gone}

    # The host

    @property
    def host(self) -> str:
        """The first guest who is here, unless the box has taken the evening back."""
        return "" if self._journal.recall("box hosts", bool, False) else next(iter(self.here), "")

    def make_host(self, name: str) -> None:
        """With no name, no guest is the host until the box picks one."""
        self._journal.remember("box hosts", not name)
        if name:
            self._keep({name: self.all[name]} | self.all)

    # Seats

    def seats(self, match: Match | None) -> dict[Controller, int]:
        """The seat of each phone that has one: in this game, or between games."""
        if match:
            return self._assignments.phones(match)
        present = self.present
        players, people = self._roster.players() if present else (), self._roster.people
        named = ((self.called(p.name), p.seat) for p in players if p.seat in people)
        return {phone(present[name].phone): seat for name, seat in named if name in present}

    def audience(self, match: Match | None) -> dict[str, Guest]:
        seats = self.seats(match)
        return {name: each for name, each in self.present.items() if phone(each.phone) not in seats}

    def queue(self, match: Match | None) -> list[str]:
        """Those who are here and want a seat. Whoever sat out comes first."""
        audience, here = self.audience(match), self.here
        names = [name for name, guest in audience.items() if name in here and not guest.watching]
        return sorted(names, key=lambda name: audience[name].games_running)

    def share_seats(self, most: int) -> None:
        """Free the seats that a game for `most` lacks, and those that others have a turn at."""
        seats = {self.name_of(by): seat for by, seat in self.seats(None).items()}
        wanting = [name for name in self.all if name in seats] + self.queue(None)
        wanting.sort(key=lambda name: (name not in self.here, self.all[name].games_running))
        room = max(most - (len(self._roster.people) - len(seats)), 0)
        for name in wanting[room:]:
            if name in seats:
                self._roster.stand_up(seats[name])
                self._assignments.stay_put(seats[name])

    def fill_seats(self, most: int) -> list[int]:
        """Between games, seat those who wait while there is room. Returns their seats."""
        roster, filled = self._roster, []
        for name in self.queue(None)[: max(most - len(roster.people), 0)]:
            seat = self._free_seat(name, roster.seats)
            roster.keep_name(seat, name)
            roster.sit(seat, most)
            self.rename({name: roster.name(seat)})  # "Player 3" is called after the seat
            filled.append(seat)
        for by in self.seats(None):
            self.change(self.name_of(by), watching=False)
        return filled

    def join_game(self, match: Match) -> None:
        """Bring in those who wait, as far as the rules allow just now."""
        for name in self.queue(match):
            game = match.game
            if len(game.seats) < game.MOST:
                with suppress(Illegal):
                    seat = self._free_seat(name, game.seats)
                    match.come_or_go(Join(seat, self._roster.joiner(seat, name, game)))
                    self._assignments.give(match, seat, phone(self.all[name].phone))

    def follow(self, match: Match) -> None:
        """Whoever holds a seat in a game is a guest under its name, also in one that is resumed."""
        for by, seat in self.seats(match).items():
            if self.name_of(by) != match.game.names[seat] or by.id not in self.offline_at:
                self.add(by, match.game.names[seat])

    def begin(self, match: Match) -> None:
        if match.by_faces:  # the phones keep their seats for the grown-ups' next game
            return
        seats = self.seats(None)
        self._assignments.begin(match, seats)
        for name, guest in self.all.items():
            running = guest.games_running + 1 if phone(guest.phone) in seats else 0
            self.change(name, games_running=running, guesses={})

    def _free_seat(self, name: str, taken: Collection[int]) -> int:
        """Their own from before if it is free, or else one that nobody is likely to want."""

        def fit(seat: int) -> tuple[bool, bool, bool, int]:
            last = self._roster.name(seat)
            wanted = last in self.all or bool(self._assignments.plugged_at(seat))
            return seat != self.all[name].chosen_seat, last != name, wanted, seat

        return min((seat for seat in SEATS if seat not in taken), key=fit)
