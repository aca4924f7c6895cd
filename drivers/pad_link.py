"""One open serial port, and the session with the pad that may be at its far end."""

import contextlib
import logging
import os
import termios

import serial

from drivers.pad_protocol import BAUD, PAD_LINES, VERSION, LineReader, line

log = logging.getLogger(__name__)

READ_BYTES = 1024  # in one round, so that a flooding port cannot keep the others waiting


class Link:
    """Opening and `read` raise OSError when the port is gone. No other call raises or waits."""

    def __init__(self, port: str) -> None:
        try:
            self._serial = serial.Serial(port, BAUD, timeout=0, exclusive=True)
        except termios.error as error:  # unplugged while opening; this is no OSError
            raise OSError(*error.args) from error
        self.port = port
        self.unanswered = 0
        self._reader = LineReader(PAD_LINES)
        self._warned = False
        self.start_over()

    def start_over(self) -> None:
        """A new session: nothing that the pad said before can carry its number."""
        self.pad: str | None = None
        self._session = os.urandom(4).hex()
        self._count = 0
        self.hello()

    def hello(self) -> None:
        self.send("#hello", VERSION)

    def send(self, word: str, *fields: object) -> None:
        # pyserial's write() waits or spins when the pad has stopped reading. What does not fit is
        # dropped: the next beat says it again, and the next read finds out if the port is gone.
        with contextlib.suppress(OSError):
            os.write(self.fileno(), line(word, self._session, *fields))

    def read(self) -> list[list[str]]:
        return self._reader.feed(self._serial.read(READ_BYTES))

    def accept(self, fields: list[str]) -> bool:
        """Takes in a line if it belongs to this session and is not a repeat."""
        word, session, *rest = fields
        if session != self._session:
            return False
        if word == "pad":
            return self.pad is None and self._greeted(int(rest[0]), rest[1])
        if self.pad is None:
            return False
        return word != "key" or self._counted(int(rest[0]))

    def _greeted(self, version: int, pad: str) -> bool:
        if version == VERSION:
            self.pad = pad
        elif not self._warned:
            log.warning("The pad on %s speaks protocol %d, not %d", self.port, version, VERSION)
            self._warned = True
        return self.pad is not None

    def _counted(self, count: int) -> bool:
        fresh = count > self._count
        self._count = max(count, self._count)
        return fresh

    def fileno(self) -> int:
        return self._serial.fileno()

    def close(self) -> None:
        with contextlib.suppress(OSError, termios.error):
            self._serial.reset_output_buffer()  # or Linux waits 30 s for a deaf pad to read it
        with contextlib.suppress(OSError):
            self._serial.close()
