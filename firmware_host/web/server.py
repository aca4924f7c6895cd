"""The web server: a few fixed files and one socket. It has no way to the box's controls."""

from functools import partial
from pathlib import Path

from aiohttp import web

from firmware_host.settings import PhoneSettings
from firmware_host.web.address import own_address, qr_code
from firmware_host.web.auth import Auth, Clock
from firmware_host.web.connections import Connections
from firmware_host.web.listener import Listener
from firmware_host.web.messages import Inbox
from firmware_host.web.pages import Pages
from games.art import Picture

STATIC = Path(__file__).with_name("static")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
PAGES = {"/": "phone.html", "/screen": "screen.html", "/{code:[A-Za-z]{5}}": "phone.html"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Server:
    def __init__(self, settings: PhoneSettings, code: str, clock: Clock, inbox: Inbox) -> None:
        """It is listening on return. Raises OSError."""
        self.inbox = inbox
        self._host = settings.host
        self._code = code
        app = web.Application()
        self._listener = Listener(app, settings.host, settings.port)
        self._connections = Connections(Auth(code, clock), inbox, clock, self._listener.vouch_for)
        app.router.add_get("/socket", self._connections.visit)
        files = {f"/static/{file.name}": file.name for file in STATIC.iterdir()}
        for path, name in (PAGES | files).items():
            if kind := TYPES.get(Path(name).suffix):
                app.router.add_get(path, partial(_send, (STATIC / name).read_bytes(), kind))
        self.port = self._listener.start()
        if address := self.address():
            self.qr_code(address)  # slow the first time, so here rather than on the loop

    def address(self) -> str | None:
        host = own_address(self._host)
        return host and f"{host}:{self.port}"

    def qr_code(self, address: str) -> Picture:
        return qr_code(f"http://{address}/{self._code}")

    def publish(self, pages: Pages) -> None:
        if pages != self._connections.pages:
            self._connections.pages = pages
            self._listener.call(self._connections.announce)

    def close(self) -> None:
        self._listener.close()


async def _send(body: bytes, kind: str, _request: web.Request) -> web.Response:
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=HEADERS)
