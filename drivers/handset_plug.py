"""One USB plug: its input nodes, which can be several, and the lamps of its handsets."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from drivers.handset_keys import (
    BUZZERS_A_PLUG,
    EV_ABS,
    EV_KEY,
    LETTERS,
    NUM_LOCK,
    HandsetKind,
    KeyReader,
    Stroke,
    kind_of,
)


class InputNode:
    """An open evdev.InputDevice. Every call but `close` raises OSError once it is unplugged."""

    def __init__(self, device: Any) -> None:
        self.device = device
        self.grabbed = False
        self.has_typed = False
        self.model = f"{device.info.vendor:04x}:{device.info.product:04x}"
        # Identical pads have no serial number, so they are told apart by the socket.
        socket = device.phys.partition("/input")[0] or device.path
        self.plug = f"{self.model}@{socket}{device.uniq}"
        able = device.capabilities()
        self.kind = kind_of(self.model, able.get(EV_KEY, ()))
        ranges = {axis: (info.min, info.max) for axis, info in able.get(EV_ABS, ())}
        self._reader = self.kind and KeyReader(self.kind, ranges)

    def fileno(self) -> int:
        return int(self.device.fd)

    def read(self) -> list[Stroke]:
        strokes = []
        with suppress(BlockingIOError):
            for event in self.device.read():
                self.has_typed |= event.type == EV_KEY and event.code in LETTERS
                if self._reader:
                    strokes += self._reader.feed(event.type, event.code, event.value)
        return strokes

    def grab(self, wanted: bool) -> None:
        """Waits for every key to be up: the console would repeat one whose release it missed."""
        if wanted == self.grabbed or (wanted and set(self.device.active_keys()) - {NUM_LOCK}):
            return
        (self.device.grab if wanted else self.device.ungrab)()
        self.grabbed = wanted

    def close(self) -> None:
        # Some versions of evdev look for an asyncio loop here, and raise on a thread with none.
        with suppress(OSError, RuntimeError):
            self.device.close()


class Plug:
    def __init__(self, first: InputNode, kind: HandsetKind, root: Path) -> None:
        self.kind = kind
        self.title: str = first.device.name
        self.nodes = [first]
        self.handsets = [first.plug]
        if kind == "buzz":
            self.handsets = [f"{first.plug}#{n + 1}" for n in range(BUZZERS_A_PLUG)]
        self._lamps = root / "sys/class/input" / Path(first.device.path).name / "device/device/leds"
        self._lit: dict[int, bool] = {}

    def light(self, unit: int, lit: bool) -> None:
        """Raises OSError until udev has handed the lamp over, which is a moment after the keys."""
        if self._lit.get(unit) != lit:
            for lamp in self._lamps.glob(f"*::buzz{unit + 1}/brightness"):
                lamp.write_text(str(int(lit)))
                self._lit[unit] = lit

    def close(self) -> None:
        for unit in list(self._lit):
            with suppress(OSError):
                self.light(unit, False)
        for node in self.nodes:
            node.close()
