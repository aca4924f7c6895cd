"""Claims pins through gpiozero, and turns their changes into timestamped edges."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from gpiozero import Factory, InputDevice, OutputDevice
from msgspec import Struct

from drivers import PartError

Clock = Callable[[], float]
OTHER_ORIGIN_S = 30.0  # no edge takes this long to arrive: its stamp counts from somewhere else


class Edge(Struct, frozen=True):
    pin: int
    level: bool
    at: float


@contextmanager
def _claiming(pin: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # lgpio's "GPIO busy" shares no base class with gpiozero's errors
        raise PartError(
            f"cannot use GPIO{pin}: {error}",
            "Stop the program or remove the overlay that holds it, or choose another pin.",
        ) from error


def claim_output(factory: Factory, pin: int, level: bool = False) -> OutputDevice:
    with _claiming(pin):
        return OutputDevice(pin, initial_value=level, pin_factory=factory)


def pin_thread_died() -> bool:
    """Whether lgpio's one thread for all callbacks has ended, which the process survives."""
    thread = getattr(sys.modules.get("lgpio"), "_notify_thread", None)
    return thread is not None and not thread.is_alive()


class Timestamps:
    """Puts the back end's timestamps on our clock, keeping the spacing that the kernel saw."""

    def __init__(self, factory: Factory, clock: Clock) -> None:
        self._factory = factory
        self._clock = clock
        self._skew = 0.0

    def on_clock(self, stamp: float) -> float:
        age: float = self._factory.ticks_diff(self._factory.ticks(), stamp) - self._skew
        # With an unknown origin, the edge that arrived quickest is the best guide to it.
        if abs(age) > OTHER_ORIGIN_S or (self._skew and age < 0):
            self._skew += age
            age = 0.0
        return self._clock() - age


class Inputs:
    """Pulled-up pins whose edges go to `put`, on the back end's thread.

    gpiozero's Button is not used: it drops the timestamp and starts a thread for each pin.
    Its bounce_time stays unset, as it means something different on every back end.
    """

    def __init__(
        self, factory: Factory, pins: Iterable[int], clock: Clock, put: Callable[[Edge], None]
    ) -> None:
        self._stamps = Timestamps(factory, clock)
        self._put = put
        self._pins = {}
        with ExitStack() as claimed:
            for number in pins:
                with _claiming(number):
                    device = InputDevice(number, pull_up=True, pin_factory=factory)
                    claimed.enter_context(device)
                    listener = self._listener(number)
                    device.pin.edges = "both"
                    device.pin.when_changed = listener
                # gpiozero holds the listener weakly; the stack keeps it alive until close().
                claimed.callback(self._stop_listening, device, listener)
                self._pins[number] = device.pin
            self._claimed = claimed.pop_all()

    def level(self, pin: int) -> bool:
        return bool(self._pins[pin].state)

    def close(self) -> None:
        self._claimed.close()

    def _listener(self, pin: int) -> Callable[[float, int], None]:
        def changed(stamp: float, level: int) -> None:
            try:
                self._put(Edge(pin, bool(level), self._stamps.on_clock(stamp)))
            except Exception:  # if it got out, no pin would ever report again
                logging.getLogger(__name__).exception("an edge of GPIO%d was lost", pin)

        return changed

    @staticmethod
    def _stop_listening(device: InputDevice, listener: object) -> None:
        if device.pin.when_changed is listener:
            device.pin.when_changed = None
