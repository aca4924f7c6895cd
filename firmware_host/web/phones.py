"""Phones and the TV as clients of the core: requests become commands, and views become pages."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firmware_host.core.client import Client, Cue
from firmware_host.core.commands import audience, guests
from firmware_host.core.commands.away import ComeBack, GoOnWithout
from firmware_host.core.commands.cards import WriteCard
from firmware_host.core.commands.play import ChooseAnswer, GoBack, MoveOn, UndoChoice
from firmware_host.core.commands.seats import ChooseCharacter, SoundName
from firmware_host.core.gateway import Command, Gateway, phone
from firmware_host.plumbing.memory import import_for_good
from firmware_host.settings import PhoneSettings
from firmware_host.web import messages
from firmware_host.web.host import HostServices
from firmware_host.web.pages import Refusal, pages_of
from firmware_host.web.service import WebService
from games.errors import Illegal

if TYPE_CHECKING:
    from firmware_host.web.server import Server

REFUSALS_KEPT = 16
TAPS_KEPT = 64


class PhoneClient(Client):
    def __init__(
        self,
        gateway: Gateway,
        settings: PhoneSettings,
        games: Mapping[str, Path],
        listen: Callable[..., Any],
        services: HostServices,
    ) -> None:
        """`games` has each game's web folder. `listen` handles a page's request for sound."""
        self._gateway = gateway
        self._settings, self._games = settings, games
        self._listen, self._services = listen, services
        self._refusals: dict[str, Refusal] = {}  # by phone
        self._refusal_numbers = count(1)
        self._taken: dict[str, int] = {}  # each phone's last `tap`
        self._online = frozenset[str]()  # as the core was last told
        self._published: tuple[object, int] = None, 0
        self._stage_codes: tuple[str, ...] = ()
        self.service = WebService(gateway, settings, self._open_server)

    def _open_server(self, code: str) -> "Server":
        """Start a server. Only now is aiohttp imported, since a box with no phones needs none."""
        import_for_good("firmware_host.web.server")
        from firmware_host.web.host.routes import HostRoutes
        from firmware_host.web.server import Route, Server, table_routes

        gateway = self._gateway
        routes = [
            Route("GET", "/sound", self._listen),
            *table_routes(gateway),
            Route("*", "/hosting/{route:.+}", HostRoutes(gateway, self._services).serve),
        ]
        submit = partial(gateway.jobs.submit, self._serve)
        wake = partial(gateway.jobs.submit, self._report_phones)
        self._stage_codes += () if gateway.status.panel else (code,)
        settings, games = self._settings, self._games
        return Server(settings, code, gateway.clock, submit, games, routes, wake, self._stage_codes)

    def settle(self, now: float) -> None:
        self._report_phones()

    def _report_phones(self) -> None:
        """Tell the core which guests are online. One who drops off is noticed at the next tick."""
        server = self.service.server
        if server:
            online = server.online.intersection(self._gateway.phones().guests)
        else:
            online = frozenset()
        if online != self._online:
            self._online = online
            self._gateway.do(guests.PhonesOnline(online))

    def publish(self, cues: Sequence[Cue]) -> None:
        server, gateway = self.service.server, self._gateway
        if server and self._published != (server, gateway.revision):
            self._published = server, gateway.revision
            server.publish(pages_of(gateway, self._refusals, self._taken))

    def _serve(self, sender: str, request: messages.Request) -> None:
        if request.tap and request.tap == self._taken.get(sender):
            return  # the page has sent it again
        self._published = None, 0  # even a refusal changes this phone's page
        self._taken.pop(sender, None)
        self._taken = dict(list(self._taken.items())[-TAPS_KEPT:]) | {sender: request.tap}
        self._refusals.pop(sender, None)
        try:
            self._gateway.do(self._command(sender, request), phone(sender))
        except Illegal as refusal:
            self._refusals[sender] = Refusal(next(self._refusal_numbers), str(refusal))
            self._refusals = dict(list(self._refusals.items())[-REFUSALS_KEPT:])

    def _command(self, sender: str, request: messages.Request) -> Command:
        phones = self._gateway.phones()
        seat, name = phones.seats.get(sender, 0), phones.guests.get(sender, "")
        match request:
            case messages.SitRequest():
                return guests.Enter(request.name, request.seat)
            case messages.OneNameTooMany():
                raise Illegal("This phone has come in twice already. Tap your name below.")
            case messages.ClaimRequest():
                return guests.AskToBe(request.name)
            case messages.CancelRequest():
                return guests.CancelRequest()
            case messages.WatchRequest():
                return guests.Watch(name, request.watching)
            case messages.GuessRequest(key, index):
                return audience.Guess(key, index)
            case messages.ReactRequest(feeling):
                return audience.React(feeling)
            case messages.DressRequest():
                return ChooseCharacter(seat, request.character)
            case messages.SayRequest():
                return SoundName(seat, request.sound)
            case messages.LeaveRequest():
                return guests.LeaveParty(name)
            case messages.WithoutRequest():
                return GoOnWithout(request.seats)
            case messages.HereRequest():
                return ComeBack(seat)
            case messages.WriteRequest():
                return WriteCard(request.card, request.play)
            case messages.PickRequest(number, index):
                return ChooseAnswer(number, index)
            case messages.BackRequest(number):
                prompt = seat and self._gateway.seat(seat).prompt
                return UndoChoice(number) if prompt and prompt.picked else GoBack(number)
            case messages.NextRequest(number):
                return MoveOn(number)
        raise Illegal("Tablepop does not know that request")
