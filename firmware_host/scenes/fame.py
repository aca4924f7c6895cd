"""The hall of fame: wins by name, and who reads whom best."""

from firmware_host.drawing.canvas import Canvas, icon
from firmware_host.drawing.notice import Notice
from firmware_host.scenes.scene import Go, Message, Scene
from firmware_host.store.reading import Fame
from firmware_host.table.table import Table

MIND_READERS = 5


class HallOfFame(Scene):
    def __init__(self, table: Table, back: Go) -> None:
        self._back = back
        self._pages = Message([Notice(text="Counting…")], back)
        table.journal.ask_fame(self._fill)

    def _fill(self, fame: Fame) -> None:
        rows = tuple((name, f"{wins} of {games}") for name, wins, games in fame.champions)
        empty = Notice("Hall of fame", "Finish a game to get in", pictures=(icon("trophy"),))
        minds = [
            Notice(
                "Mind readers", f"{r.guesser} reads {r.reader}", f"{r.matched} of {r.asked} guesses"
            )
            for r in fame.readings[:MIND_READERS]
        ]
        self._pages = Message(
            [Notice("Games won", rows=rows) if rows else empty, *minds], self._back
        )

    def press(self, button: str) -> Scene | None:
        return self._pages.press(button)

    def draw(self, canvas: Canvas) -> None:
        self._pages.draw(canvas)
