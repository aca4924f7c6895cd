"""USB handsets that can be bought: Buzz! quiz buzzers, number pads and gamepads."""

import importlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from msgspec import Struct

from drivers.handset_keys import HandsetKind
from drivers.handset_plug import InputNode, Plug
from drivers.pad_protocol import Flash, Light
from drivers.tending import Readable, Tended

SCAN_S = 1.0
BLINK_S = 0.5
FLICKER_S, FLICKERS = 0.0625, 8
GET_EVDEV = "Install python3-evdev with apt, and make the venv with --system-site-packages."


class HandsetFound(Struct, frozen=True):
    handset: str  # "vendor:product@socket", and "#1" to "#4" for a Buzz!
    kind: HandsetKind
    title: str


class HandsetLost(Struct, frozen=True):
    handset: str


class HandsetKey(Struct, frozen=True):
    handset: str
    key: str
    down: bool
    at: float

    def __repr__(self) -> str:
        return f"HandsetKey(handset={self.handset!r})"  # a key is a vote: keep it out of logs


HandsetEvent = HandsetFound | HandsetLost | HandsetKey


def load_evdev() -> Any:
    """The library, or None: it has no wheels, so only the installer brings it."""
    try:
        return importlib.import_module("evdev")
    except ImportError:
        return None


class Handsets(Tended):
    """`want`, `light` and `flash` only leave orders, from any thread."""

    def __init__(
        self,
        put: Callable[[HandsetEvent], None],
        clock: Callable[[], float],
        kinds: Collection[HandsetKind],
        library: Callable[[], Any] = load_evdev,
        root: Path = Path("/"),
    ) -> None:
        super().__init__("handsets", clock)
        self._put, self._kinds, self._library, self._root = put, kinds, library, root
        self._evdev: Any = None
        self._plugs: dict[str, Plug] = {}
        self._listed: set[str] = set()
        self._keyboards: set[str] = set()
        self._wanted: frozenset[str] = frozenset()
        self._lights: dict[str, Light] = {}
        self._refused_at: dict[str, float] = {}
        self._next_scan = clock() + SCAN_S if kinds else inf  # the first frame comes first
        self._next_blink = inf

    def want(self, handsets: Iterable[str]) -> None:
        """The keys of these, and of no others, are kept from the login console."""
        if (wanted := frozenset(handsets)) != self._wanted:
            self._wanted = wanted
            self._wake()

    def light(self, handset: str, light: Light) -> None:
        if self._lights.get(handset) != light:
            self._lights[handset] = light
            self._wake()

    def flash(self, handset: str, answer: Flash) -> None:
        """A refusal flickers. A key that was taken needs no more than the light that follows."""
        self._refused_at[handset] = self._clock() if answer == "no" else -inf
        self._wake()

    def tend(self) -> None:
        ready, now = self._take_news(), self._clock()
        for name, plug in list(self._plugs.items()):
            self._read(name, [node for node in plug.nodes if node in ready], now)
        if now >= self._next_scan:
            self._next_scan = now + SCAN_S
            self.scan()
        self._next_blink = inf
        for plug in self._plugs.values():
            self._grab(plug)
            if plug.kind == "buzz":
                self._light(plug, now)

    def scan(self) -> None:
        """Look for new plugs, as `tend` does every second."""
        self._evdev = self._evdev or self._library()
        if not self._evdev:
            self._next_scan = inf
            return
        listed = set(self._evdev.list_devices())
        if listed == self._listed:
            return
        self._listed = listed
        held = {node.device.path for plug in self._plugs.values() for node in plug.nodes}
        nodes = self._open(sorted(listed - held))
        self._keyboards &= {node.plug for node in nodes}
        for node in sorted(nodes, key=lambda node: node.kind is None):
            self._adopt(node)

    def close(self) -> None:
        super().close()
        while self._plugs:
            self._plugs.popitem()[1].close()

    def _watched(self) -> Iterable[Readable]:
        """Not a node with no keys of ours: a gamepad's motion sensor never stops talking."""
        return [node for plug in self._plugs.values() for node in plug.nodes if node.kind]

    def _next_round(self) -> float:
        return min(self._next_scan, self._next_blink, self._clock() + 3600)

    def _read(self, name: str, nodes: list[InputNode], now: float) -> None:
        plug = self._plugs[name]
        try:
            strokes = [stroke for node in nodes for stroke in node.read()]
        except OSError:
            self._lose(name)
            return
        if plug.kind == "numbers" and any(node.has_typed for node in nodes):
            self._keyboards.add(name)  # only its letters tell it from a number pad
            self._lose(name)
            return
        for unit, key, down in strokes:
            self._put(HandsetKey(plug.handsets[unit], key, down, now))

    def _lose(self, name: str) -> None:
        plug = self._plugs.pop(name)
        self._listed -= {node.device.path for node in plug.nodes}  # the next may take these names
        plug.close()
        for handset in plug.handsets:
            self._put(HandsetLost(handset))

    def _open(self, paths: list[str]) -> list[InputNode]:
        nodes = []
        for path in paths:
            with suppress(OSError):  # unplugged while we looked
                nodes.append(InputNode(self._evdev.InputDevice(path)))
        return nodes

    def _adopt(self, node: InputNode) -> None:
        """A plug's other nodes are held as well, so that its Sleep key is grabbed with the rest."""
        if node.plug in self._plugs:
            self._plugs[node.plug].nodes.append(node)
        elif node.kind and node.kind in self._kinds and node.plug not in self._keyboards:
            plug = self._plugs[node.plug] = Plug(node, node.kind, self._root)
            for handset in plug.handsets:
                self._put(HandsetFound(handset, plug.kind, plug.title))
        else:
            node.close()

    def _grab(self, plug: Plug) -> None:
        for node in plug.nodes:
            try:
                node.grab(not self._wanted.isdisjoint(plug.handsets))
            except OSError as error:
                self._complain(f"Cannot have {plug.title!r} to ourselves: {error}")

    def _light(self, plug: Plug, now: float) -> None:
        for unit, handset in enumerate(plug.handsets):
            light = self._lights.get(handset, "off")
            refused = now < self._refused_at.get(handset, -inf) + FLICKERS * FLICKER_S
            lit = light == "done"
            if refused or light == "waiting":
                period = FLICKER_S if refused else BLINK_S
                lit = now // period % 2 == 0
                self._next_blink = min(self._next_blink, (now // period + 1) * period)
            try:
                plug.light(unit, lit)
            except OSError as error:
                self._complain(f"Cannot light the lamps of {plug.title!r} yet: {error.strerror}")
