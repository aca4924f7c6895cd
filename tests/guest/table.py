"""The guest as a player meets it: lines of the kernel's GPIO chip, and pixels off its I2C bus."""

import time

from drivers.virtual.panel import VirtualPanel
from firmware_host.panel.drawing.font import LARGE, SMALL
from firmware_host.settings import PinSettings
from tests.guest.machine import wait_for

PINS = PinSettings()
LINE = "/sys/devices/platform/gpio-sim.0/gpiochip1/sim_gpio{}/pull"
STEADY_S = 1.0  # longer than any animation frame, and than the time presses are ignored


class Console:
    def __init__(self, machine):
        self._machine = machine
        self.start_afresh()

    def start_afresh(self):
        """For a new boot: the panel has lost power too, and QEMU has emptied its log."""
        self._panel, self._decoded = VirtualPanel(), 0

    def lose_power(self):
        self.picture()
        self._panel.lose_power()

    def press(self, button):
        self._machine.run(_press(button))

    def press_and_leave(self, button):
        """For a press after which the guest may never answer."""
        self._machine.send(_press(button))

    def go(self, button, text):
        """Press a button, and wait for the text that it should bring up."""
        assert not self.shows(text), f"{text!r} is there before the press"
        self.press(button)
        self.wait_for(text)

    def step(self, button):
        """Press a button, and wait for any new picture."""
        before = self.steady_picture()
        self.press(button)
        wait_for(lambda: self.steady_picture() != before, f"an answer to {button}")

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
        """In either face, lit on dark or dark on lit."""
        rows = _rows(self.picture())
        inverse = [row.translate({ord("#"): ".", ord("."): "#"}) for row in rows]
        words = [face.render(text) for face in (SMALL, LARGE)]
        shapes = [_rows(word.crop(word.getbbox())) for word in words]
        return any(_contains(screen, shape) for screen in (rows, inverse) for shape in shapes)

    def wait_for(self, text):
        wait_for(lambda: self.steady_picture() and self.shows(text), f"{text!r} on the panel")

    def steady_picture(self):
        def unchanged():
            before = self.picture()
            time.sleep(STEADY_S)
            return self.picture() == before and before

        return wait_for(unchanged, "the picture to come to rest")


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


def _contains(screen, shape):
    return any(
        all(row.startswith(part, x) for row, part in zip(screen[y:], shape, strict=False))
        for y in range(len(screen) - len(shape) + 1)
        for x in range(len(screen[0]))
    )
