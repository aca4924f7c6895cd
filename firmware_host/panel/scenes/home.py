"""The main menu, and where the box goes when it is switched on."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from firmware_host.core.notice import Notice
from firmware_host.core.show import Show
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.drawing.notice import draw_notice
from firmware_host.panel.scenes.fame import HallOfFame
from firmware_host.panel.scenes.lobby import Lobby
from firmware_host.panel.scenes.lock import AdultLock
from firmware_host.panel.scenes.options import Options
from firmware_host.panel.scenes.play import Play
from firmware_host.panel.scenes.scene import STEPS, Extras, Go, Message, Scene
from firmware_host.panel.scenes.setup import setup_menu
from firmware_host.store.saved import Saved
from games.art import icon
from games.rules import listed


class MainMenu(Scene):
    def __init__(self, table: Console, extras: Extras) -> None:
        self._table = table
        self._extras = extras
        self._at = 0

    def home(self) -> Scene:
        """Leave whatever was going on. An unfinished game stays on offer."""
        self._table.match = self._table.lobby = None
        return self

    def power_on(self, players: Sequence[int]) -> Scene:
        table = self._table
        if saved := table.dealer.unfinished():
            hints = "Back: menu", "OK: resume"
            return Message([self._offer(saved)], partial(self.resume, saved), self.home, hints)
        show = table.dealer.shows.get(table.settings.game or "")
        if show and players and table.settings.mode:
            table.party.seats = set(players)
            return Play(table, Options(table, show).begin(players[0]), self.home)
        table.party.seats = set(players)
        return self._open(show) if show else self

    def resume(self, saved: Saved) -> Scene:
        self._at = 0
        return Play(self._table, self._table.dealer.open(saved), self.home)

    def _offer(self, saved: Saved) -> Notice:
        show, players = self._table.dealer.shows[saved.header.game], saved.header.setup.players
        who = listed(p.name for p in players) if len(players) == 2 else f"{len(players)} players"
        return Notice(show.title, "Resume?", who, (show.logo(),))

    def _open(self, show: Show[Any]) -> Scene:
        def unlock() -> Scene:
            self._table.unlocked = True
            return self._open(show)

        if show.adult and not self._table.unlocked:
            return AdultLock(unlock, self.home)
        return Lobby(self._table, show, self.home, self._extras)

    def _entries(self) -> list[tuple[Notice, Go]]:
        table = self._table
        entries: list[tuple[Notice, Go]] = []
        if saved := table.dealer.unfinished():
            entries.append((self._offer(saved), partial(self.resume, saved)))
        for show in table.dealer.shows.values():
            note = f"{show.rules.FEWEST} to {show.rules.MOST} players{', 18+' * show.adult}"
            entries.append(
                (Notice("", show.title, note, (show.logo(),)), partial(self._open, show))
            )
        fame = Notice(text="Hall of fame", pictures=(icon("trophy"),))
        setup = Notice(text="Setup", pictures=(icon("gear"),))
        entries.append((fame, partial(HallOfFame, table, self.home)))
        entries.append((setup, partial(setup_menu, table, self.home)))
        return entries

    def press(self, button: str) -> Scene | None:
        entries = self._entries()
        self._at = (self._at + STEPS.get(button, 0)) % len(entries)
        return entries[self._at][1]() if button == "ok" else None

    def draw(self, canvas: Canvas) -> None:
        entries = self._entries()
        at = self._at % len(entries)
        draw_notice(canvas, entries[at][0])
        dots = "".join("●" if n == at else "○" for n in range(len(entries)))
        canvas.footer(f"◀ {dots} ▶", "OK: open")
