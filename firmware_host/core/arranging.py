"""The commands that fill and order the lobby's seats by name."""

from firmware_host.core.controller import BOX, Controller
from firmware_host.core.evening import Command, Core
from firmware_host.core.hosting import lobby_of
from firmware_host.core.names import alike
from firmware_host.core.seating import Sit
from games.rules import SEATS, require


class SeatByName(Command, frozen=True):
    """Someone who plays at the box. By default in the first seat that no person has."""

    name: str
    seat: int = 0

    def run(self, core: Core, by: Controller) -> None:
        party, most = core.party, lobby_of(core).rules.MOST
        seat = self.seat or min(set(SEATS) - party.people, default=0)
        room = seat in party.seats or len(party.people) < most
        require(seat in SEATS and room, f"{most} players at most")
        require(seat not in core.claims.lobby.values(), f"Seat {seat} has a phone")
        name = party.checked(self.name)
        require(name, "Type a name")
        for other in party.seats - {seat}:
            # A seat recalls its last player's name, which is theirs to take along.
            movable = self.seat and other in party.people - {*core.claims.lobby.values()}
            require(movable or not alike(party.name(other), name), f"Seat {other} has that name")
        party.keep_name(seat, name)
        Sit(seat).run(core, BOX)


class SwapSeats(Command, frozen=True):
    """Two players change places. Their phones go with them; buttons and pads stay."""

    one: int
    other: int

    def run(self, core: Core, by: Controller) -> None:
        lobby_of(core)
        require({self.one, self.other} <= core.party.seats, "Nobody is in that seat")
        places = {self.one: self.other, self.other: self.one}
        core.party.reseat(places)
        core.claims.stay_put(*places)
        core.claims.lobby = {each: places.get(at, at) for each, at in core.claims.lobby.items()}
