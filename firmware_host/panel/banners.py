"""What needs seeing to, such as a broken part. Each takes turns with the foot of the screen."""

import math

from firmware_host.panel.console import Console

TURN_S = 3.0
NAMES = {"ok": "OK", "push": "Popper switch", "shake": "Shake sensor"}


class Banners:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._warnings: list[str] = []
        self._since = 0.0

    def text(self, now: float) -> str:
        if (warnings := self._current()) != self._warnings:
            self._warnings, self._since = warnings, now
        if now < self._console.toast_until:
            return self._console.toast
        turn, resting = divmod(self._turn(now), 2)
        return warnings[turn % len(warnings)] if warnings and not resting else ""

    def deadline(self, now: float) -> float:
        if now < self._console.toast_until:
            return self._console.toast_until
        return self._since + (self._turn(now) + 1) * TURN_S if self._warnings else math.inf

    def _turn(self, now: float) -> int:
        return int((now - self._since) / TURN_S + 1e-9)

    def _current(self) -> list[str]:
        console, core = self._console, self._console.core
        return [
            *([] if console.core.journal.saving else ["Not saving: check the disk"]),
            *(f"{_name(button)} is stuck" for button in sorted(console.controls.stuck)),
            *(["A phone asks in: hold Back"] if core.running and core.claims.requests else []),
            *(["Buttons are slow: restart soon"] if console.controls.deaf else []),
        ]


def _name(button: str) -> str:
    return f"Button {button}" if button.isdigit() else NAMES.get(button, button.capitalize())
