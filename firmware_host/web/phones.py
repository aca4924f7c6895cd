"""Gives phones their seats, turns their requests into answers, and publishes their pages."""

from collections.abc import Callable
from itertools import count

from firmware_host.core.answering import Turns
from firmware_host.core.beats import Beat
from firmware_host.core.claims import Holds
from firmware_host.daemon import Wake
from firmware_host.panel.director import Director
from firmware_host.panel.scenes.lobby import Lobby, sit_down
from firmware_host.panel.scenes.phones import Invitation, PhonesMenu
from firmware_host.panel.scenes.scene import Go, Item
from firmware_host.web.messages import Back, Inbox, Leave, Next, Pick, Request, Sit
from firmware_host.web.pages import Refusal, pages
from firmware_host.web.service import ServiceChanged, WebService
from games.errors import Illegal
from games.rules import require

REFUSALS_KEPT = 16


class PhoneClient:
    def __init__(
        self, stage: Director, turns: Turns, put: Callable[[object], None], threads: bool
    ) -> None:
        self.service = WebService(stage.table, put, threads)
        self._stage = stage
        self._table = stage.table
        self._turns = turns
        self._put = put
        self._holds = Holds(stage.table)
        self._refusals: dict[str, Refusal] = {}  # by phone
        self._refusal_numbers = count(1)
        self._animation: Beat | None = None  # published already

    def item(self, back: Go) -> Item:
        return PhonesMenu(self._table, self.service, self._holds, back).item()

    def answers_for(self, seat: int, private: bool) -> bool:
        """Connected or not: a phone that is locked is still where its player will answer."""
        return not self.service.problem and seat in self._holds.seats().values()

    def handle(self, event: object) -> bool:
        self._animation = None
        match event:
            case ServiceChanged() if self.service.problem:
                if not isinstance(self._stage.scene, Invitation):  # which says so itself
                    self._stage.warn([f"No phones: {self.service.problem}"])
            case Inbox() if self.service.server and event is self.service.server.inbox:
                return sum(self._serve(*waiting) for waiting in event.take()) > 0
        return False

    def publish(self) -> None:
        self.service.tend()
        if self._holds.drop_lapsed():
            self._put(Wake())  # so that the journal is written, and the box skips them no more
            self._stage.changed = True
        if (server := self.service.server) and not self._mid_animation():
            seats, on_offer = self._holds.seats(), self._holds.on_offer()
            server.publish(pages(self._stage, self._turns, seats, on_offer, self._refusals))

    def _mid_animation(self) -> bool:
        """Its frames all have the same pages, and a Pi Zero has no time to build them for each."""
        beat = self._stage.play.match.beat if self._stage.play else None
        before, self._animation = self._animation, beat if beat and beat.seconds else None
        return before is not None and before is self._animation

    def _serve(self, phone: str, request: Request) -> bool:
        self._holds.drop_lapsed()
        self._refusals.pop(phone, None)
        try:
            return self._do(phone, self._holds.seats().get(phone), request)
        except Illegal as refusal:
            self._refusals[phone] = Refusal(next(self._refusal_numbers), str(refusal))
            self._refusals = dict(list(self._refusals.items())[-REFUSALS_KEPT:])
            return False

    def _do(self, phone: str, own: int | None, request: Request) -> bool:
        match request:
            case Sit(seat, name):
                self._sit(phone, own, seat, name)
                return True
            case Leave() if own:
                self._leave(own)
                return True
            case Pick(number, index) if own:
                return self._turns.pick(own, number, index)
            case Back(number) if own:
                return self._turns.back(own, number)
            case Next(number) if own:
                return self._turns.move_on(own, number)
        return False

    def _sit(self, phone: str, own: int | None, seat: int, name: str) -> None:
        require(own in (None, seat), "Leave your own seat first")
        require(own or seat in self._holds.on_offer(), "That seat is not free")
        if self._table.lobby:
            if name.strip():
                self._table.party.rename(seat, name)
            sit_down(self._table, seat)
        else:
            require(not own, "Names are changed in the lobby")
            self._table.sound("join")
        self._holds.give(seat, phone)

    def _leave(self, seat: int) -> None:
        """Not while the box is on a screen that counts on who is there, such as who starts."""
        at_rest = isinstance(self._stage.scene, Lobby | Invitation)
        require(self._table.lobby and at_rest, "The box is busy. Leave from there")
        self._table.party.seats.discard(seat)
        self._holds.free(seat)
