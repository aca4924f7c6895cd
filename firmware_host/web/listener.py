"""Takes connections, but keeps only so many of those that have not shown the code."""

import asyncio
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from firmware_host.web.thread import WebThread

MOST_STRANGERS = 100  # a browser opens up to six
BACKLOG = 24  # well below that, so that whoever is put out has been fully let in
SEND_BUFFER = 32 * 1024  # left alone, the kernel keeps megabytes for a phone that does not read


class Listener(WebThread):
    """Idle connections would otherwise use up the files that the journal needs."""

    def __init__(self, app: web.Application, host: str, port: int) -> None:
        super().__init__(app, host, port)
        self._strangers: deque[web.RequestHandler] = deque()
        self._listening: asyncio.Server | None = None

    def vouch_for(self, connection: web.RequestHandler) -> None:
        if connection in self._strangers:
            self._strangers.remove(connection)

    @contextmanager
    def sparing(self, connection: web.RequestHandler) -> Iterator[None]:
        """For the length of one request. The next on that connection may be anyone's."""
        self.vouch_for(connection)
        try:
            yield
        finally:
            self._add_stranger(connection)

    def _accept(self) -> web.RequestHandler:
        assert self._runner.server
        self._add_stranger(connection := self._runner.server())
        return connection

    def _add_stranger(self, connection: web.RequestHandler) -> None:
        if len(self._strangers) >= MOST_STRANGERS and (
            oldest := self._strangers.popleft().transport
        ):
            oldest.abort()
        self._strangers.append(connection)

    async def _listen(self) -> int:
        await self._runner.setup()
        host, port = self._address
        self._listening = await self._loop.create_server(self._accept, host, port, backlog=BACKLOG)
        for listening in self._listening.sockets:
            listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        return int(self._listening.sockets[0].getsockname()[1])

    async def _hang_up(self) -> None:
        if self._listening:
            self._listening.close()
        await super()._hang_up()
