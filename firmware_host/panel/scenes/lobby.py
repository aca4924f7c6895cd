"""Players gather, pick their names and options, and say who starts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from firmware_host.core.notice import Notice
from firmware_host.core.show import Show
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import FOOTER, WIDTH, Canvas
from firmware_host.panel.drawing.notice import draw_notice
from firmware_host.panel.drawing.roster import Entry, draw_roster, roster_pages
from firmware_host.panel.scenes.names import pick_name
from firmware_host.panel.scenes.options import Options
from firmware_host.panel.scenes.play import Home, Play
from firmware_host.panel.scenes.practice import Practice
from firmware_host.panel.scenes.scene import (
    Extras,
    Go,
    Item,
    Menu,
    Message,
    Scene,
    SeatMenu,
    YesNo,
    warning,
)
from games.errors import Illegal
from games.rules import SEATS, require


def sit_down(table: Console, seat: int) -> None:
    """Join the lobby, from anywhere. Raises Illegal with the reason."""
    if table.lobby is None:
        raise Illegal("Seats are taken in the lobby")
    if seat not in table.party.seats:
        most = table.lobby.rules.MOST
        require(len(table.party.seats) < most, f"{most} players at most")
        table.party.seats.add(seat)
    table.party.newest = seat
    table.sound("join")


class _Leaving(YesNo):
    """One player's stray press must not keep the others from joining."""

    def __init__(
        self, notice: Notice, leave: Go, back: Go, join: Callable[[int], Scene | None]
    ) -> None:
        super().__init__(notice, leave, back)
        self._join = join

    def seat(self, seat: int) -> Scene | None:
        return self._join(seat)


class Lobby(Scene):
    def __init__(self, table: Console, show: Show[Any], home: Home, extras: Extras) -> None:
        self._table = table
        self._party = table.party
        self._show = table.lobby = show
        self._home = home
        self._extras = extras
        self._options = Options(table, show)
        # Those still seated from the last game are told to press too, and do not mean to leave.
        self._pressed: set[int] = set()
        if len(self._party.seats) > show.rules.MOST:
            self._party.seats.clear()

    def _stay(self) -> Scene:
        return self

    def seat(self, seat: int) -> Scene | None:
        if seat in self._party.seats & self._pressed:
            return None if self._table.guarded else self._leave(seat, self._stay)
        sit_down(self._table, seat)
        self._party.buttonless.discard(seat)
        self._pressed.add(seat)
        self._table.guard()
        return None

    def press(self, button: str) -> Scene | None:
        if button == "ok" and not self._missing():
            return self._start()
        if button == "right":
            return self._more()
        return self._home() if button == "back" else self._seats()

    def _missing(self) -> int:
        return max(self._show.rules.FEWEST - len(self._party.seats), 0)

    def _leave(self, seat: int, back: Go) -> Scene:
        def leave() -> Scene | None:
            self._party.seats.discard(seat)
            return back()

        notice = Notice(f"Seat {seat}", f"{self._party.name(seat)} leaves?")
        return _Leaving(notice, leave, back, self._still_joining)

    def _still_joining(self, seat: int) -> Scene | None:
        return None if seat in self._party.seats else self.seat(seat) or self

    def _seats(self) -> Scene:
        def pick(seat: int) -> Scene | None:
            if seat not in self._party.seats:
                sit_down(self._table, seat)
                self._party.buttonless.add(seat)
                return None
            items: list[Item] = [
                ("Change name", lambda: pick_name(self._table, seat, back, back)),
                ("Leave", partial(self._leave, seat, back)),
            ]
            return Menu(f"Seat {seat}: {self._party.name(seat)}", lambda: items, back)

        def label(seat: int) -> str:
            return f"{seat} {self._party.name(seat) if seat in self._party.seats else '(join)'}"

        def items() -> list[Item]:
            return [*((label(seat), partial(pick, seat)) for seat in SEATS), ("Done", self._stay)]

        def back() -> Scene:
            return menu

        menu = Menu("Seats and names", items, self._stay)
        return menu

    def _more(self) -> Scene:
        def back() -> Scene:
            return menu

        def items() -> list[Item]:
            practice: list[Item] = [("Practice vote", partial(Practice, self._table, back))]
            return [
                *self._options.items(back),
                *self._extras(back),
                *(practice if self._show.votes and self._party.seats else []),
                ("How to play", lambda: Message(self._show.how_to_play(), back)),
            ]

        menu = Menu("Options", items, self._stay)
        return menu

    def _start(self) -> Scene:
        option = self._options.suggestion()
        if option is None:
            return self._who_starts()

        def shorten() -> Scene:
            self._options.take(option)
            return self._who_starts()

        text = f"Play just {option.values[-1][1]}?"
        return YesNo(Notice("", text, "Passing the box is slow."), shorten, self._who_starts)

    def _who_starts(self) -> Scene:
        def seats() -> dict[int, Item]:
            players = self._party.players()
            return {p.seat: (p.name, partial(self._welcome, p.seat)) for p in players}

        return SeatMenu(self._show.who_starts, seats, self._stay)

    def _welcome(self, first: int) -> Scene:
        show = self._show
        ends = (
            self._table.dealer.unfinished() and "Playing ends the unfinished game. Back keeps it."
        )
        notes = (note for note in (ends, show.warning, show.welcome) if note)
        notices = [Notice(show.title, note=note, pictures=(show.logo(),)) for note in notes]
        hints = "Hold Back: pause", "OK: play"
        return Message(notices, partial(self._play, first), self._stay, hints)

    def _play(self, first: int) -> Scene:
        try:
            return Play(self._table, self._options.begin(first), self._home)
        except Illegal as refusal:
            return warning(str(refusal), self._stay)

    def draw(self, canvas: Canvas) -> None:
        entries = [Entry(player.seat, player.name) for player in self._party.players()]
        if entries:
            pages = roster_pages(entries)
            newest = (page for page in pages if page.holds(self._party.newest))
            draw_roster(canvas, "Press your button to join", next(newest, pages[0]))
        else:
            note = "Sit in number order, clockwise"
            draw_notice(canvas, Notice(self._show.title, "Press your button to join", note))
        canvas.footer("◀ seats", "options ▶")
        middle = f"need {self._missing()}" if self._missing() else "OK: start"
        canvas.centred(FOOTER, middle, right=WIDTH - 8)
