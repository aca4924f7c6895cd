"""Warnings about broken parts. They take turns with the foot of the screen while they last."""

import math

from firmware_host.panel.console import Console

TURN_S = 3.0
NAMES = {"ok": "OK", "push": "Popper switch", "shake": "Shake sensor"}


class Banners:
    def __init__(self, table: Console) -> None:
        self._table = table
        self._warnings: list[str] = []
        self._since = 0.0

    def text(self, now: float) -> str:
        if (warnings := self._current()) != self._warnings:
            self._warnings, self._since = warnings, now
        if now < self._table.toast_until:
            return self._table.toast
        turn, resting = divmod(self._turn(now), 2)
        return warnings[turn % len(warnings)] if warnings and not resting else ""

    def deadline(self, now: float) -> float:
        if now < self._table.toast_until:
            return self._table.toast_until
        return self._since + (self._turn(now) + 1) * TURN_S if self._warnings else math.inf

    def _turn(self, now: float) -> int:
        return int((now - self._since) / TURN_S + 1e-9)

    def _current(self) -> list[str]:
        table = self._table
        return [
            *([] if table.journal.saving else ["Not saving: check the disk"]),
            *(f"{_name(button)} is stuck" for button in sorted(table.controls.stuck)),
            *(["Buttons are slow: restart soon"] if table.controls.deaf else []),
        ]


def _name(button: str) -> str:
    return f"Button {button}" if button.isdigit() else NAMES.get(button, button.capitalize())
