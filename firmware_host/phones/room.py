"""Every open socket. Coming, going, guessing and stale answers never reach the daemon's loop."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from firmware_host.phones.door import (
    MESSAGES,
    REQUESTS,
    Allowance,
    Clock,
    Door,
    new_token,
    phone_of,
)
from firmware_host.phones.messages import Answer, AnyRequest, Hello, Request, Tray
from firmware_host.remote.pages import Edition

LONGEST_MESSAGE = 1024
MOST_UNSEATED = 16  # big screens, and phones with no seat
MOST_A_SEAT = 3
HELLO_S = 10.0
BEAT_S = 3.0  # a page that hears nothing for much longer knows that its socket is dead
PING_S = 20.0  # and we know by this, with half as long again for the answer
READER = msgspec.json.Decoder(AnyRequest)


class Visitor:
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


class Room:
    def __init__(
        self, door: Door, tray: Tray, clock: Clock, vouch: Callable[[web.RequestHandler], None]
    ) -> None:
        self.edition = Edition()  # the loop replaces it whole, and then has it announced
        self._door = door
        self._tray = tray
        self._clock = clock
        self._vouch = vouch
        self._open = asyncio.Event()
        self._visitors: list[Visitor] = []
        self._requests: dict[int | None, Allowance] = defaultdict(
            lambda: Allowance(REQUESTS, clock)
        )

    def announce(self) -> None:
        self._open.set()
        for visitor in self._visitors:
            visitor.news.set()

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") not in (None, f"http://{request.host}"):
            raise web.HTTPForbidden  # some other site's page, open in a browser on this network
        socket = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE, compress=False, heartbeat=PING_S, autoping=False
        )
        visitor = Visitor(request, socket)
        with suppress(TimeoutError, ConnectionError, msgspec.DecodeError, RecursionError):
            await socket.prepare(request)
            await self._greet(request, visitor)
        visitor.cut_off()
        return socket

    async def _greet(self, request: web.Request, visitor: Visitor) -> None:
        first = await visitor.socket.receive(HELLO_S)
        if first.type is not WSMsgType.TEXT:
            return
        hello = msgspec.json.decode(first.data, type=Hello)
        await self._open.wait()  # until then, nobody's token is known
        seated = not hello.watch and phone_of(hello.token) in self.edition.seats
        if not seated and (refusal := self._refusal(request.remote or "", hello.code)):
            await visitor.send({"refused": refusal})
            await visitor.socket.close()
            return
        token = hello.token if seated else new_token()
        visitor.phone = None if hello.watch else phone_of(token)
        self._vouch(request.protocol)
        await self._host(visitor, None if seated or hello.watch else token)

    def _refusal(self, address: str, code: str) -> str | None:
        unseated = sum(visitor.phone not in self.edition.seats for visitor in self._visitors)
        return self._door.refusal(address, code) or ("full" if unseated >= MOST_UNSEATED else None)

    async def _host(self, visitor: Visitor, token: str | None) -> None:
        self._visitors.append(visitor)
        same = [other for other in self._visitors if other.phone and other.phone == visitor.phone]
        for older in same[:-MOST_A_SEAT]:
            older.cut_off()
        telling = asyncio.create_task(self._tell(visitor, token))
        try:
            await self._listen(visitor)
        finally:
            telling.cancel()
            self._visitors.remove(visitor)

    async def _tell(self, visitor: Visitor, token: str | None) -> None:
        """Only ever the newest page, so nothing piles up for a phone that does not read."""
        sent = None
        with suppress(ConnectionError):
            if token:
                await visitor.send({"token": token})
            while True:
                visitor.news.clear()
                if (page := self.edition.page(visitor.phone)) != sent:
                    await visitor.send({"page": page})
                    sent = page
                try:
                    async with asyncio.timeout(BEAT_S):
                        await visitor.news.wait()
                except TimeoutError:
                    await visitor.send({})

    async def _listen(self, visitor: Visitor) -> None:
        """Until the socket closes, or says too much or something that is no request."""
        messages = Allowance(MESSAGES, self._clock)
        async for message in visitor.socket:
            if not messages.spend():
                return
            if message.type is WSMsgType.TEXT and visitor.phone:
                self._pass_on(visitor.phone, READER.decode(message.data))
            elif message.type not in (WSMsgType.PING, WSMsgType.PONG):
                return

    def _pass_on(self, phone: str, request: Request) -> None:
        own = self.edition.seats.get(phone)
        if isinstance(request, Answer) and (not own or own["number"] != request.number):
            return
        if self._requests[own["seat"] if own else None].spend():
            self._tray.add(phone, request)
