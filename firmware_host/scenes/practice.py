"""A vote that counts for nothing, where each player sees what their taps came to."""

from firmware_host.drawing.canvas import Canvas
from firmware_host.drawing.notice import Notice, draw_notice
from firmware_host.scenes.scene import Go, Scene
from firmware_host.table.table import Table
from firmware_host.table.taps import Taps


class Practice(Scene):
    def __init__(self, table: Table, back: Go) -> None:
        self._table = table
        self._back = back
        self._taps = Taps()
        self._results: list[str] = []

    def press(self, button: str) -> Scene | None:
        return self._back() if button in ("ok", "back") else None

    def seat(self, seat: int) -> None:
        self._taps.tap(seat, self._table.clock())

    def deadline(self) -> float:
        return self._taps.deadline()

    def tick(self, now: float) -> None:
        party = self._table.party
        for seat, count in self._taps.ended(now):
            named = party.name(count) if count in party.seats else "nobody"
            self._results = [*self._results[-3:], f"Seat {seat} → {count} {named}"]

    def draw(self, canvas: Canvas) -> None:
        party = self._table.party
        seat = max(party.seats)
        how = f"To vote for {party.name(seat)}, tap your button {seat} times, then wait. Try it!"
        draw_notice(canvas, Notice("Practice vote", note="\n".join(self._results) or how))
        canvas.footer("", "OK: done")
