"""A web server on a thread of its own, so that no browser can keep the daemon waiting."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web


class WebThread:
    def __init__(self, app: web.Application, host: str, port: int) -> None:
        self._address = (host, port)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)

    def start(self) -> int:
        """The port it is listening on. After an OSError it is closed."""
        self._thread.start()
        try:
            return asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        except BaseException:
            self.close()
            raise

    def call(self, fn: Callable[..., object], *args: object) -> None:
        """Run `fn` on the server's thread, from any other."""
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(fn, *args)

    def close(self) -> None:
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
        self._loop.close()

    async def _listen(self) -> int:
        await self._runner.setup()
        await web.TCPSite(self._runner, *self._address).start()
        return int(self._runner.addresses[0][1])

    async def _hang_up(self) -> None:
        """Cut every connection: a polite goodbye would wait for phones that are asleep."""
        for connection in self._runner.server.connections if self._runner.server else ():
            if connection.transport:
                connection.transport.abort()
        await self._runner.cleanup()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
