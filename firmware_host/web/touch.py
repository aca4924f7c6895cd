"""Touches on a big screen, from the server's thread to the core."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec

from firmware_host.core import Client, Controller, Core
from firmware_host.core.touch import Touch
from games.errors import Illegal

if TYPE_CHECKING:
    from aiohttp import web

BIG_SCREEN = Controller("screen")


class TouchClient(Client):
    def __init__(self, core: Core, put: Callable[[object], None]) -> None:
        self._core = core
        self._put = put

    async def receive(self, request: "web.Request", _phone: str | None) -> "web.Response":
        """POST /touch?number=N&index=I. The next page tells whether it counted."""
        from aiohttp import web

        try:
            self._put(msgspec.convert(dict(request.query), Touch, strict=False))
        except msgspec.ValidationError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.Response(status=204)

    def handle(self, event: object) -> bool:
        if isinstance(event, Touch):
            with suppress(Illegal):  # small fingers touch twice, and touch everything
                self._core.do(event, BIG_SCREEN)
                return True
        return False
