"""Takes connections, but keeps only so many of those that have not shown the code."""

import asyncio
import socket
from collections import deque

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

    def _accept(self) -> web.RequestHandler:
        assert self._runner.server
        if len(self._strangers) >= MOST_STRANGERS and (
            oldest := self._strangers.popleft().transport
        ):
            oldest.abort()
        self._strangers.append(self._runner.server())
        return self._strangers[-1]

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
