"""Lets browsers in, sends each its page, and passes their requests to the daemon's loop.

A line is one browser's connection. Hellos, wrong codes and stale answers never reach the loop.
"""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from firmware_host.web.auth import (
    MESSAGES,
    REQUESTS,
    Auth,
    Clock,
    RateLimit,
    RateLimits,
    is_own_page,
    phone_of,
    token_for,
)
from firmware_host.web.messages import (
    AnswerRequest,
    AnyRequest,
    Hello,
    OneNameTooMany,
    Request,
    SitRequest,
)
from firmware_host.web.pages import Page, Pages

LONGEST_MESSAGE = 1024
MOST_UNSEATED = 16  # big screens, and phones that have given no name
MOST_A_SEAT = 3
MOST_NAMES = 2  # guests from one address
THIS_COMPUTER = ("127.0.0.1", "::1")  # the virtual box has all its phones here
MOST_WAITING = 64  # requests that the loop has yet to run
HELLO_S = 10.0
BEAT_S = 3.0  # we send something this often, so that a page can tell when its line is dead
PING_S = 20.0  # a socket that leaves a ping unanswered for half this long is closed
READER = msgspec.json.Decoder(AnyRequest)
NONSENSE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

Submit = Callable[[str, Request], Future[None]]  # queues a phone's request for the loop


class Line(ABC):
    """One browser's connection, over a WebSocket or by polling."""

    def __init__(self, request: web.Request) -> None:
        self.is_own_page = is_own_page(request)
        self.phone: str | None = None  # none for a big screen
        self.address = ""
        self.news = asyncio.Event()
        self.token: str | None = None  # a new one, until it has been sent
        self.sent: Page | None = None

    @abstractmethod
    def cut_off(self) -> None: ...


class SocketLine(Line):
    """A line over a WebSocket."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        super().__init__(request)
        self.socket = socket
        self._transport = request.transport

    async def send(self, message: object) -> None:
        await self.socket.send_str(msgspec.json.encode(message).decode())

    def cut_off(self) -> None:
        if self._transport:
            self._transport.abort()


def refuse_other_sites(request: web.Request) -> None:
    """Refuse requests made by another site's page, which any browser on this network may show."""
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden


def json_reply(value: object, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json", headers=headers)


class Connections:
    """Every browser's line. It all runs on the server's thread."""

    def __init__(
        self,
        auth: Auth,
        submit: Submit,
        clock: Clock,
        vouch: Callable[[web.RequestHandler], None],
        on_return: Callable[[], object],
        stage_codes: Collection[str],
    ) -> None:
        """`on_return` is called when a guest's phone is back.

        `stage_codes` still let in this computer's own pages, which must show the new code.
        """
        self._stage_codes = stage_codes
        self.pages = Pages()  # the daemon's loop replaces it whole, and then calls `announce`
        self.online = frozenset[str]()  # the phones that have a line; it too is replaced whole
        self._on_return = on_return
        self._phone_came = False
        self._auth = auth
        self._submit = submit
        self._waiting: dict[Future[None], str] = {}  # with their senders, oldest first
        self._clock = clock
        self._vouch = vouch
        self._open = asyncio.Event()
        self._lines: dict[Line, RateLimit] = {}  # oldest first
        self._came_from: dict[str, str] = {}  # the address at which each phone gave its name
        self._requests = RateLimits(REQUESTS, clock)

    def announce(self) -> None:
        """Have every line look at `pages` again."""
        self._open.set()
        for line in self._lines:
            line.news.set()

    async def refusal(self, address: str, hello: Hello, own_page: bool) -> str | None:
        """Why this browser may not come in. A seat's token serves instead of the code."""
        await self._open.wait()  # until then, nobody's token is known
        if own_page and hello.code in self._stage_codes:
            return None
        return None if self._seated(hello) else self._auth.refusal(address, hello.code)

    async def admit(self, line: Line, address: str, hello: Hello) -> str | None:
        """Add the line, which stays until `drop`. Returns the reason if it is refused."""
        if refusal := await self.refusal(address, hello, line.is_own_page):
            return refusal
        seated = self._seated(hello)
        if not seated and not self._make_room(address):
            return "full"
        line.address = address
        if not hello.watch:
            token = hello.token if seated else token_for(hello.token)
            line.phone, line.token = phone_of(token), None if seated else token
        self._lines[line] = RateLimit(MESSAGES, self._clock)
        same = [other for other in self._lines if other.phone and other.phone == line.phone]
        for older in same[:-MOST_A_SEAT]:
            older.cut_off()
        self._count_phones()
        return None

    def _make_room(self, address: str) -> bool:
        """Whether one more unseated line fits. If need be, the busiest address loses one."""
        unseated = defaultdict[str, list[Line]](list)
        for line in self._lines:
            if line.phone not in self.pages.seats:
                unseated[line.address].append(line)
        if sum(map(len, unseated.values())) < MOST_UNSEATED:
            return True
        most = max(unseated.values(), key=len)
        if len(most) <= len(unseated[address]) + 1:
            return False
        most[0].cut_off()
        self.drop(most[0])
        return True

    def sender(self, address: str, phone: str | None) -> str:
        """Whose limits a request counts against: a known phone's own, or else its address's."""
        return phone if phone and phone in self.pages.phones.known else address

    def drop(self, line: Line) -> None:
        self._lines.pop(line, None)
        self._count_phones()

    def _count_phones(self) -> None:
        was, self.online = self.online, frozenset(line.phone for line in self._lines if line.phone)
        if (self.online - was) & self.pages.phones.guests.keys():
            self._on_return()
        if self.online and not self._phone_came:
            self._phone_came = True
            self.announce()

    async def next_message(self, line: Line) -> Page:
        """Wait for the page to change, and give the newest, so that none pile up for a phone."""
        if line.token:
            token, line.token = line.token, None
            return {"token": token}
        with suppress(TimeoutError):
            async with asyncio.timeout(BEAT_S):
                while (page := self._page(line)) == line.sent:
                    line.news.clear()
                    await line.news.wait()
            line.sent = page
            return {"page": page}
        return {}

    def hear(self, line: Line, said: str | bytes | None) -> bool:
        """Take a message, or with None a sign of life. False means: cut this line off."""
        if line not in self._lines or not self._lines[line].spend():
            return False
        if said is None:
            return True
        if line.phone:
            with suppress(*NONSENSE):
                self._pass_on(line.address, line.phone, READER.decode(said))
                return True
        return False

    def _page(self, line: Line) -> Page:
        if line.is_own_page and not line.phone:
            return self.pages.stage_page(self._phone_came)
        return self.pages.page(line.phone)

    def _seated(self, hello: Hello) -> bool:
        return not hello.watch and phone_of(hello.token) in self.pages.phones.known

    def _may_give_a_name(self, address: str, phone: str) -> bool:
        """Limit the guests from one address, since each private tab counts as a new phone."""
        guests = self.pages.phones.guests
        if phone in guests or address in THIS_COMPUTER:
            return True
        here = {*guests, *self.online}
        self._came_from = {each: at for each, at in self._came_from.items() if each in here}
        self._came_from[phone] = address
        return sum(self._came_from.get(guest) == address for guest in guests) < MOST_NAMES

    def _pass_on(self, address: str, phone: str, request: Request) -> None:
        own = self.pages.seats.get(phone)
        if isinstance(request, AnswerRequest) and (not own or own.number != request.number):
            return
        if isinstance(request, SitRequest) and not self._may_give_a_name(address, phone):
            request = OneNameTooMany(tap=request.tap)
        sender = self.sender(address, phone)
        if self._requests.of(sender).spend():
            self._waiting[self._submit(phone, request)] = sender
            self._limit_waiting()

    def _limit_waiting(self) -> None:
        """With too many requests waiting, cancel the oldest of the sender who has the most."""
        self._waiting = {job: sender for job, sender in self._waiting.items() if not job.done()}
        if len(self._waiting) > MOST_WAITING:
            [(busiest, _)] = Counter(self._waiting.values()).most_common(1)
            oldest = next(job for job, sender in self._waiting.items() if sender == busiest)
            del self._waiting[oldest]
            oldest.cancel()

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        refuse_other_sites(request)
        socket = web.WebSocketResponse(
            max_msg_size=LONGEST_MESSAGE, compress=False, heartbeat=PING_S, autoping=False
        )
        line = SocketLine(request, socket)
        with suppress(TimeoutError, ConnectionError, *NONSENSE):
            await socket.prepare(request)
            await self._greet(request, line)
        line.cut_off()
        return socket

    async def _greet(self, request: web.Request, line: SocketLine) -> None:
        first = await line.socket.receive(HELLO_S)
        if first.type is not WSMsgType.TEXT:
            return
        hello = msgspec.json.decode(first.data, type=Hello)
        if refusal := await self.admit(line, request.remote or "", hello):
            await line.send({"refused": refusal})
            await line.socket.close()
            return
        self._vouch(request.protocol)
        telling = asyncio.create_task(self._tell(line))
        try:
            await self._listen(line)
        finally:
            telling.cancel()
            self.drop(line)

    async def _tell(self, line: SocketLine) -> None:
        with suppress(ConnectionError):
            while True:
                await line.send(await self.next_message(line))

    async def _listen(self, line: SocketLine) -> None:
        async for message in line.socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
                return
            if not self.hear(line, message.data if message.type is WSMsgType.TEXT else None):
                return
