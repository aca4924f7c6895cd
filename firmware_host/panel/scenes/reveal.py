"""One beat of a reveal, at the pace of OK."""

import math

from firmware_host.core.beats import Beat
from firmware_host.core.match import Match
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.drawing.notice import draw_notice, page_count, page_mark
from firmware_host.panel.scenes.scene import Go, Scene

FRAME_S = 1 / 25


class Reveal(Scene):
    def __init__(self, table: Console, match: Match, beat: Beat, hint: Go) -> None:
        self._table = table
        self._match = match
        self._beat = beat
        self._hint = hint
        self._uncovered = False
        self._began = self._now = table.clock()
        table.sound(beat.sound)

    @property
    def _covered(self) -> bool:
        """There is a secret to show here, and it is not on its owner's phone."""
        beat = self._beat
        on_phone = beat.actor is not None and self._table.remote(beat.actor, private=True)
        return bool(beat.secret) and not self._uncovered and not on_phone

    def press(self, button: str) -> Scene | None:
        if button in ("left", "back"):
            self._uncovered = False
            self._match.turn_page(-1)
            return self._hint() if button == "back" else None
        if self._table.guarded or (button == "right" and self._on_last_page()):
            return None
        self._table.guard()
        if self._covered:
            self._uncovered = True
        else:
            self._match.turn_page(1)
        return None

    def _on_last_page(self) -> bool:
        return self._match.page == page_count(self._beat.notice) - 1

    def seat(self, seat: int) -> Scene | None:
        return self.press("ok") if seat == self._beat.actor else None

    def key(self, seat: int, key: str) -> Scene | None:
        return self.seat(seat) if key == "#" else None

    def deadline(self) -> float:
        if not self._beat.seconds:
            return math.inf
        frames = math.floor((self._now - self._began) / FRAME_S + 1e-6) + 1
        return self._began + min(frames * FRAME_S, self._beat.seconds)

    def tick(self, now: float) -> None:
        self._now = now
        if now >= self._began + self._beat.seconds:
            self._match.pass_beat()

    def draw(self, canvas: Canvas) -> None:
        beat, page = self._beat, self._match.page
        if beat.paint:
            beat.paint(canvas, (self._now - self._began) / beat.seconds)
        elif self._uncovered and beat.secret:
            canvas.secret = True
            draw_notice(canvas, beat.secret)
            canvas.footer("", "OK: hide")
        else:
            draw_notice(canvas, beat.notice, page)
            ok = "look" if self._covered else beat.ok if self._on_last_page() else "more"
            canvas.footer(page_mark(beat.notice, page) or self._aside(), f"OK: {ok}")

    def _aside(self) -> str:
        if roller := self._match.roll_follows:
            return f"No. {roller} can shake"
        return "On their phone" if self._beat.secret and not self._covered else ""
