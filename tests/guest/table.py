"""The guest as a player meets it: lines of the kernel's GPIO chip, and pixels off its I2C bus."""

from drivers.virtual.panel import VirtualPanel
from firmware_host.drawing.font import LARGE, SHALLOW, SMALL
from firmware_host.settings import PinSettings
from tests.guest.machine import wait_for

PINS = PinSettings()
LINE = "/sys/devices/platform/gpio-sim.0/gpiochip1/sim_gpio{}/pull"
STEADY_S = 0.5  # longer than any animation frame, and than the time presses are ignored


class Console:
    def __init__(self, machine):
        self._machine = machine
        self.start_afresh()

    def start_afresh(self):
        """For a new boot: the panel has lost power too, and QEMU has emptied its log."""
        self._panel, self._decoded = VirtualPanel(), 0
        self._rested = None  # the last picture that was seen to stay

    def lose_power(self):
        self.picture()
        self._panel.lose_power()

    def press(self, button):
        """A button's name, or a function that presses something else."""
        button() if callable(button) else self._machine.run(_press(button))

    def hold_and_leave(self, button):
        """For a hold after which the guest may never answer."""
        self._machine.send(_pull(PINS.buttons()[button], "down"))

    def go(self, button, text):
        """Press a button, and wait for the text that it should bring up."""
        assert not self.shows(text), f"{text!r} is there before the press"
        self.press(button)
        self.wait_for(text)

    def step(self, button):
        """Press a button, and wait for any new picture."""
        before = self.steady_picture()
        self.press(button)
        wait_for(lambda: self.picture() != before, f"an answer to {button}")
        self.steady_picture()

    def press_until(self, button, *texts):
        """Which of the texts came."""
        for _ in range(40):
            self.steady_picture()
            if text := next(filter(self.shows, texts), None):
                return text
            self.step(button)
        raise AssertionError(f"{button} never led to {texts}")

    def choose(self, text, step="right", ok="ok"):
        """An item of a list."""
        for _ in range(20):
            self.steady_picture()
            cursors = [y for x, y in self._places("▶") if x == 0]
            if any(abs(y - at) < 5 for _, y in self._places(text) for at in cursors):
                return self.step(ok)
            self.step(step)
        raise AssertionError(f"no {text!r} in this list")

    def hold(self, button, until):
        pin = PINS.buttons()[button]
        self._machine.run(_pull(pin, "down"))
        self.wait_for(until)
        self._machine.run(_pull(pin, "up"))

    def shake(self):
        self._machine.run(_pulses(PINS.shake, 25, seconds=0.03))

    def picture(self):
        log = self._machine.bus_log.read_bytes()
        while len(log) >= (start := self._decoded + 2):
            end = start + int.from_bytes(log[start - 2 : start], "little")
            if end > len(log):
                break
            self._panel.write(log[start:end])
            self._decoded = end
        return self._panel.image()

    def shows(self, text):
        return bool(self._places(text))

    def _places(self, text):
        """In any face, lit on dark or dark on lit."""
        rows = _rows(self.picture())
        inverse = [row.translate({ord("#"): ".", ord("."): "#"}) for row in rows]
        words = [face.render(text) for face in (SMALL, SHALLOW, LARGE)]
        shapes = [_rows(word.crop(word.getbbox())) for word in words]
        return [at for screen in (rows, inverse) for s in shapes for at in _find(screen, s)]

    def wait_for(self, text):
        wait_for(lambda: self.shows(text) and self.steady_picture(), f"{text!r} on the panel")

    def steady_picture(self):
        def at_rest():
            before = self.picture()
            self._machine.pause(STEADY_S)
            self._rested = before if self.picture() == before else None
            return self._rested

        if self._rested == self.picture():
            return self._rested
        return wait_for(at_rest, "the picture to come to rest")


def _press(button):
    return _pulses(PINS.buttons()[button], 1, seconds=0.1)


def _pulses(pin, count, seconds):
    # sleep would start a process, which under emulation is slow enough to make a press a hold.
    pause = f"read -t {seconds} -u 3"
    pulse = f"{_pull(pin, 'down')}; {pause}; {_pull(pin, 'up')}; {pause}"
    return f"exec 3<> <(:); for _ in {{1..{count}}}; do {pulse}; done; true"


def _pull(pin, way):
    return f"echo pull-{way} > {LINE.format(pin)}"


def _rows(image):
    pixels = "".join("#" if lit else "." for lit in image.convert("L").tobytes())
    return [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]


def _find(screen, shape):
    return [
        (x, y)
        for y in range(len(screen) - len(shape) + 1)
        if shape[0] in screen[y]
        for x in range(len(screen[0]))
        if all(row.startswith(part, x) for row, part in zip(screen[y:], shape, strict=False))
    ]
