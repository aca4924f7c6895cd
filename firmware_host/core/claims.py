"""Which phone holds which seat. A hold is for one player, and lapses when that player goes.

A phone is known by the hash of its token, so the store holds nothing that would get anyone in.
"""

from msgspec import Struct

from firmware_host.panel.console import Console
from games.rules import SEATS

ANYONE = ""  # in place of a phone: the box has opened this seat to the first that asks


class Hold(Struct, frozen=True):
    phone: str
    name: str
    since: int  # the first game that it is for: an earlier one may have a stranger in this seat


class Holds:
    def __init__(self, table: Console) -> None:
        self._table = table
        self._holds: dict[int, Hold] = {}
        # A restart empties the lobby, so holds outlive it only for a game that can be resumed.
        stored = table.journal.recall("phone seats", dict[int, Hold], {})
        self._keep(stored if table.dealer.unfinished() else {})

    def seats(self) -> dict[str, int]:
        """By phone."""
        return {hold.phone: seat for seat, hold in self._holds.items() if hold.phone != ANYONE}

    def names(self) -> dict[int, str]:
        """Of the seats that are held or opened."""
        return {seat: hold.name for seat, hold in sorted(self._holds.items())}

    def on_offer(self) -> list[int]:
        """The seats that a phone may take now."""
        table = self._table
        if table.lobby:
            full = len(table.party.seats) >= table.lobby.rules.MOST
            return sorted(set(table.party.seats if full else SEATS) - set(self._holds))
        opened = (seat for seat, hold in self._holds.items() if hold.phone == ANYONE)
        return sorted(opened) if table.match else []

    def give(self, seat: int, phone: str) -> None:
        self._keep(self._holds | {seat: Hold(phone, self._players()[seat], self._game())})

    def free(self, seat: int) -> None:
        self._keep({other: hold for other, hold in self._holds.items() if other != seat})

    def clear(self) -> None:
        self._keep({})

    def drop_lapsed(self) -> bool:
        """True if there were any. The main menu has no players to compare with."""
        before = self._holds
        if self._table.match or self._table.lobby:
            self._keep({seat: hold for seat, hold in before.items() if self._stands(seat, hold)})
        return self._holds != before

    def _stands(self, seat: int, hold: Hold) -> bool:
        game = self._game()
        in_time = hold.since == game if hold.phone == ANYONE else hold.since <= game
        return in_time and self._players().get(seat) == hold.name

    def _players(self) -> dict[int, str]:
        if match := self._table.match:
            return {seat: match.game.names[seat] for seat in match.game.seats}
        return {player.seat: player.name for player in self._table.party.players()}

    def _game(self) -> int:
        """The one being played, or the one that the lobby is for."""
        table = self._table
        return table.match.saved.id if table.match else table.journal.next_id()

    def _keep(self, holds: dict[int, Hold]) -> None:
        journal = self._table.journal
        self._holds = holds
        if holds != journal.recall("phone seats", dict[int, Hold], {}):
            journal.remember("phone seats", holds)
