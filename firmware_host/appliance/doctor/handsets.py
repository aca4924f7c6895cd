"""Lists the USB handsets, and echoes their keys."""

import time
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import Any

from drivers.handset_keys import HandsetKind
from drivers.handsets import GET_EVDEV, HandsetEvent, HandsetFound, HandsetKey, Handsets, load_evdev
from firmware_host.appliance.doctor.findings import Finding, fault, fine, warning
from firmware_host.appliance.doctor.system import System, User
from games.text import clean

KIND_NAMES = {"buzz": "Buzz! handset", "numbers": "number pad or keyboard", "gamepad": "gamepad"}


def check_handsets(system: System, user: User, kinds: Collection[HandsetKind]) -> Iterator[Finding]:
    """Nothing is grabbed and no lamp is touched, so a game goes on undisturbed."""
    nodes = sorted(system.path("/dev/input").glob("event*"))
    if not kinds or not nodes:
        return
    if (evdev := load_evdev()) is None:
        yield warning("handsets", "none can be used without evdev", GET_EVDEV)
        return
    if not all(map(user.may_write, nodes)):
        mend = f"Run sudo adduser {user.name} input, and reboot."
        yield fault("handsets", f"{user.name} may not open all of /dev/input", mend)
    found: list[HandsetEvent] = []
    with closing(Handsets(found.append, time.monotonic, kinds, lambda: evdev)) as handsets:
        handsets.scan()
    yield from [fine("handsets", _news(event)) for event in found] or [fine("handsets", "none")]


def echo_keys(
    kinds: Collection[HandsetKind], evdev: Any, system: System, seconds: float
) -> Iterator[str]:
    """A Buzz! handset's lamp is lit while one of its buttons is down."""
    events: SimpleQueue[HandsetEvent] = SimpleQueue()
    clock = time.monotonic
    with closing(Handsets(events.put, clock, kinds, lambda: evdev, system.root)) as handsets:
        handsets.scan()
        handsets.start()
        ends = clock() + seconds
        with suppress(Empty):
            while True:
                event = events.get(timeout=max(0, ends - clock()))
                if isinstance(event, HandsetKey):
                    handsets.light(event.handset, "done" if event.down else "off")
                if not isinstance(event, HandsetKey) or event.down:
                    yield clean(_news(event))


def _news(event: HandsetEvent) -> str:
    if isinstance(event, HandsetKey):
        return f"{event.handset}: {event.key}"
    if isinstance(event, HandsetFound):
        return f"{event.handset}: a {KIND_NAMES[event.kind]} ({event.title})"
    return f"{event.handset}: gone"
