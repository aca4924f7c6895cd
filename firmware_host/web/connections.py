"""Every open socket. Coming, going, guessing and stale answers never reach the daemon's loop."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from firmware_host.web.auth import (
    MESSAGES,
    REQUESTS,
    Auth,
    Clock,
    RateLimit,
    new_token,
    phone_of,
)
from firmware_host.web.messages import Answer, AnyRequest, Hello, Inbox, Request
from firmware_host.web.pages import Pages

LONGEST_MESSAGE = 1024
MOST_UNSEATED = 16  # big screens, and phones with no seat
MOST_A_SEAT = 3
HELLO_S = 10.0
BEAT_S = 3.0  # a page that hears nothing for much longer knows that its socket is dead
PING_S = 20.0  # and we know by this, with half as long again for the answer
READER = msgspec.json.Decoder(AnyRequest)


class Connection:
    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.phone: str | None = None  # none for a big screen
        self.news = asyncio.Event()
        self._transport = request.transport

    async def send(self, message: object) -> None:
        await self.socket.send_str(msgspec.json.encode(message).decode())

    def cut_off(self) -> None:
        if self._transport:
            self._transport.abort()


class Connections:
    def __init__(
        self, auth: Auth, inbox: Inbox, clock: Clock, vouch: Callable[[web.RequestHandler], None]
    ) -> None:
        self.pages = Pages()  # the loop replaces it whole, and then has it announced
        self._auth = auth
        self._inbox = inbox
        self._clock = clock
        self._vouch = vouch
        self._open = asyncio.Event()
        self._connections: list[Connection] = []
        self._requests: dict[int | None, RateLimit] = defaultdict(
            lambda: RateLimit(REQUESTS, clock)
        )

    def announce(self) -> None:
        self._open.set()
        for connection in self._connections:
            connection.news.set()

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") not in (None, f"http://{request.host}"):
            raise web.HTTPForbidden  # some other site's page, open in a browser on this network
        socket = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE, compress=False, heartbeat=PING_S, autoping=False
        )
        connection = Connection(request, socket)
        with suppress(TimeoutError, ConnectionError, msgspec.DecodeError, RecursionError):
            await socket.prepare(request)
            await self._greet(request, connection)
        connection.cut_off()
        return socket

    async def _greet(self, request: web.Request, connection: Connection) -> None:
        first = await connection.socket.receive(HELLO_S)
        if first.type is not WSMsgType.TEXT:
            return
        hello = msgspec.json.decode(first.data, type=Hello)
        await self._open.wait()  # until then, nobody's token is known
        seated = not hello.watch and phone_of(hello.token) in self.pages.seats
        if not seated and (refusal := self._refusal(request.remote or "", hello.code)):
            await connection.send({"refused": refusal})
            await connection.socket.close()
            return
        token = hello.token if seated else new_token()
        connection.phone = None if hello.watch else phone_of(token)
        self._vouch(request.protocol)
        await self._host(connection, None if seated or hello.watch else token)

    def _refusal(self, address: str, code: str) -> str | None:
        unseated = sum(connection.phone not in self.pages.seats for connection in self._connections)
        return self._auth.refusal(address, code) or ("full" if unseated >= MOST_UNSEATED else None)

    async def _host(self, connection: Connection, token: str | None) -> None:
        self._connections.append(connection)
        same = [
            other for other in self._connections if other.phone and other.phone == connection.phone
        ]
        for older in same[:-MOST_A_SEAT]:
            older.cut_off()
        telling = asyncio.create_task(self._tell(connection, token))
        try:
            await self._listen(connection)
        finally:
            telling.cancel()
            self._connections.remove(connection)

    async def _tell(self, connection: Connection, token: str | None) -> None:
        """Only ever the newest page, so nothing piles up for a phone that does not read."""
        sent = None
        with suppress(ConnectionError):
            if token:
                await connection.send({"token": token})
            while True:
                connection.news.clear()
                if (page := self.pages.page(connection.phone)) != sent:
                    await connection.send({"page": page})
                    sent = page
                try:
                    async with asyncio.timeout(BEAT_S):
                        await connection.news.wait()
                except TimeoutError:
                    await connection.send({})

    async def _listen(self, connection: Connection) -> None:
        """Until the socket closes, or says too much or something that is no request."""
        messages = RateLimit(MESSAGES, self._clock)
        async for message in connection.socket:
            if not messages.spend():
                return
            if message.type is WSMsgType.TEXT and connection.phone:
                self._pass_on(connection.phone, READER.decode(message.data))
            elif message.type not in (WSMsgType.PING, WSMsgType.PONG):
                return

    def _pass_on(self, phone: str, request: Request) -> None:
        own = self.pages.seats.get(phone)
        if isinstance(request, Answer) and (not own or own["number"] != request.number):
            return
        if self._requests[own["seat"] if own else None].spend():
            self._inbox.add(phone, request)
