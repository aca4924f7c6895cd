"""The hall of fame: wins by name, and who reads whom best."""

import math

from firmware_host.core.notice import Notice
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.scenes.scene import Go, Message, Scene, warning
from firmware_host.store.journal import OUT_OF_REACH
from firmware_host.store.reading import Fame
from games.art import icon

MIND_READERS = 5


class HallOfFame(Scene):
    def __init__(self, table: Console, back: Go) -> None:
        self._back = back
        self._pages = Message([Notice(text="Counting…")], back)
        self._family = table.settings.family
        self._answers: list[Fame | None] = []  # the worker leaves one here for the loop
        table.journal.ask_fame(self._answers.append)

    def deadline(self) -> float:
        return -math.inf if self._answers else math.inf

    def tick(self, now: float) -> Scene | None:
        fame = self._answers.pop()
        if fame is None:
            return warning(OUT_OF_REACH, self._back)
        self._fill(fame)
        return None

    def _fill(self, fame: Fame) -> None:
        rows = tuple((name, f"{wins} of {games}") for name, wins, games in fame.champions)
        empty = Notice("Hall of fame", "Finish a game to get in", pictures=(icon("trophy"),))
        minds = [
            Notice(
                "Mind readers", f"{r.guesser} reads {r.reader}", f"{r.matched} of {r.asked} guesses"
            )
            for r in fame.readings[:MIND_READERS]
            if not self._family  # they come from Butt Hurt
        ]
        self._pages = Message(
            [Notice("Games won", rows=rows) if rows else empty, *minds], self._back
        )

    def press(self, button: str) -> Scene | None:
        return self._pages.press(button)

    def draw(self, canvas: Canvas) -> None:
        self._pages.draw(canvas)
