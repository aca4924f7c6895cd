"""The web server: fixed files, lines to browsers, and routes that need the code."""

import re
from asyncio import wrap_future
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.core.client import Invite
from firmware_host.core.commands.play import SkipOpening
from firmware_host.core.commands.popper import Touch
from firmware_host.core.gateway import STAGE, Controller, Gateway
from firmware_host.settings import PhoneSettings
from firmware_host.web.address import (
    EVERYWHERE,
    LOOPBACK,
    local_name,
    own_address,
    qr_code,
    wifi_name,
)
from firmware_host.web.auth import (
    MESSAGES,
    Auth,
    Clock,
    RateLimits,
    add_controls,
    is_own_page,
    phone_of,
)
from firmware_host.web.connections import Connections, Submit, json_reply, refuse_other_sites
from firmware_host.web.files import file_routes
from firmware_host.web.listener import Listener
from firmware_host.web.messages import Hello
from firmware_host.web.pages import Pages
from firmware_host.web.polling import Polling
from games.errors import BadInput

WIFI_KEEPS_S = 30.0  # how long the Wi-Fi's name and our own are cached
BIG_SCREEN = Controller("screen")
TYPED = re.compile(r"/(screen|host)(/[a-z]{5})?|/[a-z]{5}")


class Route(NamedTuple):
    """A route for browsers that have the code or a seat. Pages call it with `Link.fetch`.

    The handler runs on the server's thread. It is given the phone, or None for a big screen.
    """

    method: str
    path: str
    handler: Callable[[web.Request, str | None], Awaitable[web.StreamResponse]]


async def receive_touch(gateway: Gateway, request: web.Request, phone: str | None) -> web.Response:
    """POST /touch?number=N&index=I, from a big screen. The next page tells whether it counted."""
    by = STAGE if is_own_page(request) and not (phone or gateway.status.panel) else BIG_SCREEN
    try:
        gateway.submit(msgspec.convert(dict(request.query), Touch, strict=False), by)
    except msgspec.ValidationError as error:
        raise web.HTTPBadRequest(text=str(error)) from None
    return web.Response(status=204)


async def skip_opening(gateway: Gateway, request: web.Request, _: str | None) -> web.Response:
    """POST /skip, from a big screen or a phone with no seat."""
    gateway.submit(SkipOpening(), BIG_SCREEN)
    return web.Response(status=204)


async def send_keepsakes(gateway: Gateway, request: web.Request, _: str | None) -> web.Response:
    """GET /keepsakes: the cards of tonight's finished games."""
    try:
        reading = await wrap_future(gateway.jobs.submit(gateway.keepsakes))
        return json_reply(await wrap_future(reading))
    except BadInput:
        raise web.HTTPServiceUnavailable(text="The saved games cannot be read.") from None


def table_routes(gateway: Gateway) -> list[Route]:
    """What any page at the table may ask for."""
    return [
        Route("POST", "/touch", partial(receive_touch, gateway)),
        Route("POST", "/skip", partial(skip_opening, gateway)),
        Route("GET", "/keepsakes", partial(send_keepsakes, gateway)),
    ]


@web.middleware
async def forgive_typing(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Redirect an address that was typed with capitals or a last slash, as on a TV's keyboard."""
    meant = request.path.lower().rstrip("/")
    if request.match_info.http_exception and meant != request.path and TYPED.fullmatch(meant):
        raise web.HTTPFound(request.rel_url.with_path(meant).with_query(request.query))
    return await handler(request)


class Server:
    def __init__(
        self,
        settings: PhoneSettings,
        code: str,
        clock: Clock,
        submit: Submit,
        games: Mapping[str, Path] | None = None,
        routes: Iterable[Route] = (),
        on_return: Callable[[], object] = lambda: None,
        stage_codes: Collection[str] = (),
    ) -> None:
        """Start listening, or raise OSError. `games` has each game's web folder by its id.

        With `stage_codes`, which are all that it has had, this computer's browser is the stage.
        """
        with_stage = bool(stage_codes)
        self._host = settings.host
        self._is_on_loopback = with_stage or settings.host in EVERYWHERE
        self._code = code
        self._clock = clock
        self._wifi, self._wifi_of = "", ("", 0.0)  # its name, at which address, and when
        self._by_name = ""
        self._fetches = RateLimits(MESSAGES, clock)
        app = web.Application(middlewares=[forgive_typing, *[add_controls] * with_stage])
        also_loopback = with_stage and settings.host not in EVERYWHERE
        hosts = [settings.host, LOOPBACK] if also_loopback else [settings.host]
        self._listener = Listener(app, hosts, settings.port)
        self._connections = Connections(
            Auth(code, clock), submit, clock, self._listener.vouch_for, on_return, stage_codes
        )
        app.router.add_get("/socket", self._connections.visit)
        app.add_routes(Polling(self._connections, self._listener).routes())
        for route in routes:
            app.router.add_route(route.method, route.path, partial(self._guard, route))
        app.add_routes(file_routes(games or {}))
        self.port = self._listener.start()

    def own_screen(self) -> str:
        """The big screen's page, for a browser on this computer."""
        host = LOOPBACK if self._is_on_loopback else own_address(self._host)
        return f"http://{host}:{self.port}/screen/{self._code}"

    def address(self) -> str | None:
        """The host and port that phones can reach, or None with no network."""
        host = own_address(self._host)
        return host and f"{host}:{self.port}"

    def invite(self) -> Invite | None:
        """How to join, or None with no network. It can block, so call it off the loop."""
        if not (address := self.address()):
            return None
        was, then = self._wifi_of
        if address != was or self._clock() > then + WIFI_KEEPS_S:
            self._wifi, self._wifi_of = wifi_name(), (address, self._clock())
            name = local_name(address.rpartition(":")[0])
            self._by_name = name and f"{name}:{self.port}"
        qr = qr_code(f"http://{address}/{self._code}")
        return Invite(address, self._code, qr, self._wifi, self._by_name)

    @property
    def online(self) -> frozenset[str]:
        return self._connections.online

    def publish(self, pages: Pages) -> None:
        if pages != self._connections.pages:
            self._connections.pages = pages
            self._listener.call(self._connections.announce)

    def close(self) -> None:
        self._listener.close()

    async def _guard(self, route: Route, request: web.Request) -> web.StreamResponse:
        """Run a route's handler for a browser that has the code, and is within its limit."""
        refuse_other_sites(request)
        token = request.headers.get("Tablepop-Token", "")
        hello = Hello(unquote(request.headers.get("Tablepop-Code", "")), token)
        address, phone = request.remote or "", phone_of(token) if token else None
        if refusal := await self._connections.refusal(address, hello, is_own_page(request)):
            raise web.HTTPForbidden(text=refusal)
        if not self._fetches.of(self._connections.sender(address, phone)).spend():
            raise web.HTTPTooManyRequests
        with self._listener.sparing(request.protocol):  # an upload can take long
            return await route.handler(request, phone)
