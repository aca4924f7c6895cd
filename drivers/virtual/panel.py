"""A virtual SSD1306, SSD1309 or SH1106 on a virtual I2C or SPI bus: bytes in, lit pixels out.

Scrolling and the analogue settings are accepted and have no effect.
"""

import errno
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from types import ModuleType
from typing import Any

import smbus2
from PIL import Image

from drivers.virtual.pins import VirtualPins

ONE_BYTE, IS_DATA = 0x80, 0x40  # the two bits of an I2C control byte

# How many values follow a command. Bytes that a controller does not know are skipped singly,
# so what was meant as their values is taken for commands.
_SHARED = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SOLOMON = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}
VALUES = {
    "ssd1306": _SOLOMON | {0x8D: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5},
    "ssd1309": _SOLOMON | {0xFD: 1, 0x26: 7, 0x27: 7, 0x29: 7, 0x2A: 7},
    "sh1106": _SHARED | {0xAD: 1},
}
HORIZONTAL, VERTICAL, PAGED = 0, 1, 2
NOISE = Random(0).randbytes(132 * 8)  # memory holds no particular picture at power-on
SWITCHES = {0xA0: "mirrored", 0xA4: "all_on", 0xA6: "inverted", 0xAE: "on"}


class VirtualPanel:
    def __init__(
        self,
        controller: str = "ssd1306",
        address: int = 0x3C,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_change` is called when the picture changes, on the thread that wrote."""
        self.address = address
        self.bytes_sent = 0  # on I2C, the address and control bytes too
        self.open_handles = 0
        self.on_change = on_change
        self._controller = controller
        self._oled = Oled(controller)
        self._lock = threading.Lock()  # one thread writes while another looks
        self._plugged = True
        self._fails_in: int | None = None
        self._dc_level: Callable[[], bool] | None = None
        self._needs_pulse = self._awaits_pulse = False

    @property
    def lit(self) -> bool:
        return self._oled.lit

    @property
    def contrast(self) -> int:
        return self._oled.contrast

    def image(self) -> Image.Image:
        with self._lock:
            return self._oled.image()

    def wire(self, pins: VirtualPins, dc_pin: int = 14, reset_pin: int | None = None) -> None:
        """Connects DC, which SPI needs, and reset. So wired, an SSD1309 waits for its pulse."""
        self._dc_level = lambda: pins.level(dc_pin)
        if reset_pin is not None:
            self._needs_pulse = self._awaits_pulse = self._controller == "ssd1309"
            pins.watch(reset_pin, self._reset_moved)

    @contextmanager
    def attached(self) -> Iterator["VirtualPanel"]:
        """Stands in for smbus2.SMBus and the spidev module, which is where luma looks."""
        spidev = ModuleType("spidev")
        vars(spidev)["SpiDev"] = lambda: _SpiDev(self)
        real_smbus, real_spidev = smbus2.SMBus, sys.modules.get("spidev")
        vars(smbus2)["SMBus"] = lambda port: _SMBus(self)
        sys.modules["spidev"] = spidev
        try:
            yield self
        finally:
            vars(smbus2)["SMBus"] = real_smbus
            del sys.modules["spidev"]
            if real_spidev is not None:
                sys.modules["spidev"] = real_spidev

    def unplug(self) -> None:
        self._plugged = False
        self.lose_power()

    def plug(self) -> None:
        self._plugged, self._fails_in = True, None
        self.lose_power()

    def lose_power(self) -> None:
        """A dip in the supply: the panel forgets everything, and the bus notices nothing."""
        with self._changing():
            self._oled.power_on()
            self._awaits_pulse = self._needs_pulse

    def fail_after(self, transfers: int) -> None:
        """Lets that many transfers through, then cuts one short with an error."""
        self._fails_in = transfers

    def write(self, message: bytes, address: int | None = None) -> None:
        """One I2C message, from its control byte on."""
        self.bytes_sent += 1
        if not self._plugged or address not in (None, self.address):
            raise _no_answer()
        self._transfer(message, self._decode_i2c)

    def write_spi(self, message: bytes) -> None:
        if self._dc_level is None:
            raise RuntimeError("an SPI panel needs its DC pin: call wire() first")
        self._transfer(message, self._oled.data if self._dc_level() else self._oled.command)

    def _transfer(self, message: bytes, decode: Callable[[bytes], None]) -> None:
        fails = self._fails_in == 0
        self._fails_in = self._fails_in - 1 if self._fails_in else None
        arrived = message[: len(message) // 2] if fails else message
        with self._changing():
            self.bytes_sent += len(arrived)
            if self._plugged and not self._awaits_pulse:
                decode(arrived)
        if fails:
            raise _no_answer()

    def _decode_i2c(self, message: bytes) -> None:
        while message:
            control = message[0]
            end = 2 if control & ONE_BYTE else len(message)
            (self._oled.data if control & IS_DATA else self._oled.command)(message[1:end])
            message = message[end:]

    def _reset_moved(self, level: bool) -> None:
        if not level:
            with self._changing():
                self._oled.reset()
                self._awaits_pulse = False

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            before = self._oled.fingerprint()
            yield
            changed = self._oled.fingerprint() != before
        if changed:
            self.on_change()


def _no_answer() -> OSError:
    code = getattr(errno, "EREMOTEIO", errno.EIO)  # Linux alone has the first
    return OSError(code, os.strerror(code))


class _SMBus:
    def __init__(self, panel: VirtualPanel) -> None:
        self._panel = panel
        panel.open_handles += 1

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int]) -> None:
        self._panel.write(bytes([control, *data]), address)

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self._panel.write(bytes(message), message.addr)

    def close(self) -> None:
        self._panel.open_handles -= 1


class _SpiDev:
    def __init__(self, panel: VirtualPanel) -> None:
        self._panel = panel

    def open(self, port: int, device: int) -> None:
        self._panel.open_handles += 1

    def writebytes(self, data: Sequence[int]) -> None:
        self._panel.write_spi(bytes(data))

    def close(self) -> None:
        self._panel.open_handles -= 1


class Oled:
    def __init__(self, controller: str) -> None:
        self._controller = controller
        self._takes = VALUES[controller]
        self._width = 132 if controller == "sh1106" else 128
        self.power_on()

    def power_on(self) -> None:
        self._memory = bytearray(NOISE[: self._width * 8])
        self.reset()

    def reset(self) -> None:
        self._switches = dict.fromkeys(SWITCHES.values(), False)
        self._registers = {0x20: PAGED, 0x81: 0x80 if self._width == 132 else 0x7F}
        self._flipped = False
        self._start_line = self._column = self._page = 0
        self._columns, self._pages = (0, 127), (0, 7)
        self._unfinished: list[int] = []

    @property
    def lit(self) -> bool:
        return self._switches["on"] and self._has_voltage()

    @property
    def contrast(self) -> int:
        return self._registers[0x81]

    def fingerprint(self) -> object:
        """A value that changes when the picture may have. Far quicker than `image`."""
        if not self.lit:
            return None
        scan = (self._flipped, self._start_line, *map(self._registers.get, (0x81, 0xA8, 0xD3)))
        return bytes(self._memory), *self._switches.values(), scan

    def command(self, stream: bytes) -> None:
        for byte in stream:
            self._unfinished.append(byte)
            code, *values = self._unfinished
            if len(values) == self._takes.get(code, 0):
                self._unfinished.clear()
                if values:
                    self._set(code, values)
                else:
                    self._run_command(code)

    def data(self, stream: bytes) -> None:
        while stream:
            stream = stream[self._store(stream) :]

    def image(self) -> Image.Image:
        """The picture on a module, which is upright when both scan directions are reversed."""
        if not self.lit or self._switches["all_on"]:
            return Image.new("1", (128, 64), 255 * self.lit)
        columns = bytearray(128 * 8)
        for page in range(8):
            start = page * self._width + (self._width - 128) // 2
            columns[7 - page :: 8] = self._memory[start : start + 128]
        packing = "1;I" if self._switches["inverted"] else "1"
        turned = Image.frombytes("1", (64, 128), bytes(columns), "raw", packing)
        return self._scanned(turned.transpose(Image.Transpose.ROTATE_90))

    def _scanned(self, picture: Image.Image) -> Image.Image:
        shift = (self._start_line + self._registers.get(0xD3, 0)) % 64
        if shift:
            whole = picture.copy()
            picture.paste(whole, (0, -shift))
            picture.paste(whole, (0, 64 - shift))
        if (rows := (self._registers.get(0xA8, 63) & 63) + 1) < 64:
            picture.paste(0, (0, rows, 128, 64))
        return picture if self._flipped else picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _has_voltage(self) -> bool:
        if self._controller == "ssd1306":
            return bool(self._registers.get(0x8D, 0x10) & 0x04)  # its charge pump starts off
        return bool(self._registers.get(0xAD, 0x8B) & 0x01)

    def _set(self, code: int, values: list[int]) -> None:
        if code == 0x21:
            self._columns = (values[0] & 127, values[1] & 127)
            self._column = self._columns[0]
        elif code == 0x22:
            self._pages = (values[0] & 7, values[1] & 7)
            self._page = self._pages[0]
        else:
            self._registers[code] = values[0]

    def _run_command(self, code: int) -> None:
        if code & 0xFE in SWITCHES:
            self._switches[SWITCHES[code & 0xFE]] = bool(code & 1)
        elif code & 0xF0 == 0xC0:
            self._flipped = bool(code & 8)
        elif code & 0xC0 == 0x40:
            self._start_line = code & 63
        elif self._registers[0x20] & 3 >= PAGED:
            self._move_pointer(code)

    def _move_pointer(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            column = self._column & 0x0F | (code & 0x0F) << 4
            self._column = column if self._width == 132 else column & 127
        elif code & 0xF8 == 0xB0:
            self._page = code & 7

    def _store(self, stream: bytes) -> int:
        """Stores as much as fits before the pointer wraps, and says how much that was."""
        mode = self._registers[0x20] & 3
        if self._column >= self._width:
            return len(stream)  # an SH1106 does not wrap
        last = self._width - 1 if mode >= PAGED else max(self._columns[1], self._column)
        run = stream[: 1 if mode == VERTICAL else last + 1 - self._column]
        if self._switches["mirrored"]:
            start = self._page * self._width + self._column
            self._memory[start : start + len(run)] = run
        else:
            end = (self._page + 1) * self._width - self._column
            self._memory[end - len(run) : end] = run[::-1]
        self._advance(mode, len(run), last)
        return len(run)

    def _advance(self, mode: int, count: int, last: int) -> None:
        if mode == VERTICAL and not self._next_page():
            return
        self._column += count
        if self._column > last and self._width == 128:
            self._column = 0 if mode >= PAGED else self._columns[0]
            if mode == HORIZONTAL:
                self._next_page()

    def _next_page(self) -> bool:
        """Moves to the next page, and says whether that wrapped round to the first."""
        wraps = self._page >= self._pages[1]
        self._page = self._pages[0] if wraps else self._page + 1
        return wraps
