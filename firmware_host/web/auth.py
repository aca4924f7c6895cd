"""Who is let in: the code, phones' tokens, rates, and the stage's page on this computer.

With no box, the stage has the box's rights. docs/formats.md lists the limits.
"""

import hashlib
import re
import secrets
from collections.abc import Callable
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware_host.web.address import LOOPBACK

Clock = Callable[[], float]

CONTROLS = b"""<link rel="stylesheet" href="/static/party/party.css">
<script type="module" src="/static/party/party.js"></script>
</head>"""


class RateLimit:
    """Allows a burst, and then so many a second."""

    def __init__(self, limit: tuple[int, float], clock: Clock) -> None:
        self._most, self._rate = limit
        self._clock = clock
        self._left, self._then = float(self._most), clock()

    @property
    def left(self) -> float:
        return min(self._left + (self._clock() - self._then) * self._rate, self._most)

    @property
    def whole(self) -> bool:
        """Whether it is as if nothing had been spent."""
        return self.left == self._most

    def spend(self) -> bool:
        """Use one up. False if none is left."""
        left = self.left
        if left >= 1:
            self._left, self._then = left - 1, self._clock()
        return left >= 1


class RateLimits:
    """A rate limit for each sender, so that none can use up another's."""

    def __init__(self, limit: tuple[int, float], clock: Clock) -> None:
        self._limit, self._clock = limit, clock
        self._in_use: dict[str, RateLimit] = {}

    def of(self, sender: str) -> RateLimit:
        if sender not in self._in_use:
            self._in_use = {other: each for other, each in self._in_use.items() if not each.whole}
            self._in_use[sender] = RateLimit(self._limit, self._clock)
        return self._in_use[sender]


# (at once, and then so many a second)
GUESSES_EACH = 5, 1 / 10
GUESSES_IN_ALL = 30, 1.0
MESSAGES = 60, 20.0  # on one line; also the other requests of one sender
REQUESTS = 20, 5.0  # that reach the game from one sender


class Auth:
    """Checks the code that a browser gives, and slows down guessing."""

    def __init__(self, code: str, clock: Clock) -> None:
        self._code = code.encode()
        self._everyone = RateLimit(GUESSES_IN_ALL, clock)
        self._guessers = RateLimits(GUESSES_EACH, clock)

    def refusal(self, address: str, code: str) -> str | None:
        """Why this code is refused, or None. Once guesses run out, the right one must wait too."""
        if not code:
            return "code"
        guesses = self._guessers.of(address)
        if min(guesses.left, self._everyone.left) < 1:
            return "wait"
        if secrets.compare_digest(code.strip().upper().encode(errors="replace"), self._code):
            return None
        guesses.spend()
        self._everyone.spend()
        return "wrong"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_for(shown: str) -> str:
    """The token that a phone showed, if it looks like ours, or else a new one.

    A phone with no seat keeps its token, since an undo or a resume may give its seat back.
    """
    return shown if re.fullmatch(r"[\w-]{32}", shown, re.ASCII) else new_token()


def phone_of(token: str) -> str:
    """The id by which the core knows a phone. It is a hash, so the store holds no token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def is_own_page(request: web.Request) -> bool:
    """Whether one of our pages, in a browser on this computer, made the request.

    A browser says which site a request is from: in Origin, or for a plain GET in Referer.
    """
    site = request.headers.get("Origin") or request.headers.get("Referer", "")
    return _is_local(request) and f"{site}/".startswith(f"http://{request.host}/")


def _is_local(request: web.Request) -> bool:
    """Host counts too: another site can point its name here, and a tunnel arrives from here."""
    forwarded = {"Forwarded", "X-Forwarded-For"} & {name.title() for name in request.headers}
    by_own_name = request.host.partition(":")[0] in (LOOPBACK, "localhost")
    return ip_address(request.remote or "0.0.0.0").is_loopback and by_own_name and not forwarded


@web.middleware
async def add_controls(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Gives the stage its controls, and lets no other site frame a page to steer clicks at them."""
    response = await handler(request)
    if isinstance(response, web.Response) and response.content_type == "text/html":
        response.headers.add("Content-Security-Policy", "frame-ancestors 'self'")
        if request.path.startswith("/screen") and _is_local(request):
            assert isinstance(response.body, bytes)
            response.body = response.body.replace(b"</head>", CONTROLS)
    return response
