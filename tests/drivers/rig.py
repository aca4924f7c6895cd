"""Controls on virtual pins, with an event loop that runs on a jumped clock."""

from collections import deque

from drivers.controls import Controls
from drivers.virtual.pins import VirtualPins

SEATS = dict(zip(map(str, range(1, 11)), (4, 17, 27, 22, 5, 6, 13, 19, 26, 21), strict=True))
BUTTONS = SEATS | {"left": 23, "right": 24, "ok": 25, "back": 16, "push": 12}
OK, SENSOR = BUTTONS["ok"], 20


class Clock:
    def __init__(self, now=0.0):
        self.now = now

    def __call__(self):
        return self.now


class Rig:
    def __init__(self, low_at_start=(), **options):
        self.clock = Clock()
        self.pins = VirtualPins(self.clock)
        for pin in low_at_start:
            self.pins.drive(pin, False)
        self.queue = deque()
        self.signals = []
        self.wake_ups = 0
        self.controls = Controls(
            self.pins.factory, BUTTONS, SENSOR, self.clock, self.queue.append, **options
        )

    def turn(self):
        while self.queue:
            self.signals += self.controls.edge(self.queue.popleft())
        self.signals += self.controls.due(self.clock.now)

    def wait(self, seconds):
        self.run_to(self.clock.now + seconds)

    def run_to(self, end):
        while (deadline := self.controls.deadline()) <= end:
            self.clock.now = max(self.clock.now, deadline)
            self.wake_ups += 1
            self.turn()
            assert self.controls.deadline() > self.clock.now, "the loop would spin"
        self.clock.now = end

    def set(self, pin, level):
        self.pins.drive(pin, level)
        self.turn()

    def tap(self, pin, seconds=0.08, then=0.08):
        self.set(pin, False)
        self.wait(seconds)
        self.set(pin, True)
        self.wait(then)

    def play(self, edges, then=1.0):
        """Edges are (seconds from now, pin, level)."""
        start = self.clock.now
        for at, pin, level in sorted(edges, key=lambda edge: edge[0]):
            self.run_to(start + at)
            self.set(pin, level)
        self.wait(then)

    def kinds(self):
        return [type(signal).__name__ for signal in self.signals]


def on(pin, waveform, start=0.0):
    return [(start + at, pin, level) for at, level in waveform]
