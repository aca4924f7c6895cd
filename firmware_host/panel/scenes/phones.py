"""Phones on the panel: the way in, and the menu that frees seats and turns them off."""

from functools import partial

from firmware_host.core.claims import ANYONE, Holds
from firmware_host.core.notice import Notice
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import DARK, FOOTER, HEIGHT, WIDTH, Canvas
from firmware_host.panel.drawing.font import LARGE
from firmware_host.panel.drawing.notice import draw_notice
from firmware_host.panel.scenes.scene import Go, Item, Menu, Scene, SeatMenu, YesNo
from firmware_host.web.service import WebService
from games.art import Picture, icon

LOOK_AGAIN_S = 2.0  # Wi-Fi can come up while the table is watching
LEAST_QUIET = 2  # modules of margin round the QR code
NO_NETWORK = "No network. Join the box to Wi-Fi, or plug in a cable."


class Invitation(Scene):
    """The QR code, and on a second page the same for typing."""

    def __init__(self, table: Console, switch: WebService, holds: Holds, done: Go) -> None:
        self._switch = switch
        self._holds = holds
        self._done = done
        self._typed = False
        self._looked = table.clock()
        switch.try_again()

    def _address(self) -> str | None:
        return self._switch.server.address() if self._switch.server else None

    def press(self, button: str) -> Scene | None:
        if button == "ok" and self._switch.problem:
            self._switch.try_again()
        elif button == "back" or (button == "ok" and (self._typed or not self._address())):
            return self._done()
        else:
            self._typed = button != "left"
        return None

    def deadline(self) -> float:
        return self._looked + LOOK_AGAIN_S

    def tick(self, now: float) -> None:
        self._looked = now

    def draw(self, canvas: Canvas) -> None:
        server, address = self._switch.server, self._address()
        if problem := self._switch.problem:
            draw_notice(canvas, Notice(note=problem, pictures=(icon("warning"),)))
            canvas.footer("Back", "OK: try again")
        elif not server:
            draw_notice(canvas, Notice("Phones", "Starting…"))
        elif not address:
            draw_notice(canvas, Notice(note=NO_NETWORK, pictures=(icon("warning"),)))
            canvas.footer("", "OK")
        elif self._typed:
            self._draw_typed(canvas, address)
        else:
            self._draw_scanned(canvas, server.qr_code(address))

    def _draw_scanned(self, canvas: Canvas, modules: Picture) -> None:
        scale = HEIGHT // (len(modules) + 2 * LEAST_QUIET)
        rows = ("".join(dot * scale for dot in row) for row in modules)
        margin = (HEIGHT - len(modules) * scale) // 2
        canvas.fill(0, 0, HEIGHT, HEIGHT)
        canvas.picture(margin, margin, tuple(row for row in rows for _ in range(scale)), DARK)
        beside = partial(canvas.centred, left=HEIGHT + 1, right=WIDTH)
        beside(0, "Scan to join")
        beside(14, "Code")
        beside(24, self._switch.code, LARGE)
        beside(40, f"{len(self._holds.seats())} joined")
        beside(FOOTER, "OK: address")

    def _draw_typed(self, canvas: Canvas, address: str) -> None:
        canvas.header("Or open in a browser")
        canvas.centred(14, address)
        canvas.centred(26, f"Code {self._switch.code}", LARGE)
        canvas.centred(41, "On a TV, add /screen")
        canvas.footer("◀ QR code", "OK: done")


class PhonesMenu(Menu):
    def __init__(self, table: Console, switch: WebService, holds: Holds, back: Go) -> None:
        super().__init__("Phones", self._list, back)
        self._table = table
        self._switch = switch
        self._holds = holds

    def item(self) -> Item:
        """For the lobby's options and the pause menu."""
        return ("Phones: on", self._stay) if self._switch.code else ("Phones: off", self._turn_on)

    def _list(self) -> list[Item]:
        items: list[Item] = [("Show the code", partial(self._invite, self._stay))]
        if self._table.match:
            items.append(("Open a seat", self._which_to_open))
        if self._holds.names():
            items.append(("Free a seat", self._which_to_free))
        return [*items, ("Turn phones off", self._turn_off)]

    def _stay(self) -> Scene:
        return self

    def _invite(self, then: Go) -> Scene:
        return Invitation(self._table, self._switch, self._holds, then)

    def _turn_on(self) -> Scene:
        """In mid-game nobody can sit until a seat is opened, so this menu comes next."""
        self._switch.turn_on()
        return self._invite(self._stay if self._table.match else self._back)

    def _turn_off(self) -> Scene:
        def turn_off() -> Scene | None:
            self._holds.clear()
            self._switch.turn_off()
            return self._back()

        notice = Notice("", "Turn phones off?", "Play goes on at the box.")
        return YesNo(notice, turn_off, self._stay)

    def _which_to_open(self) -> Scene:
        assert self._table.match
        game = self._table.match.game
        seats = {s: (f"{s} {game.names[s]}", partial(self._open, s)) for s in game.seats}
        return SeatMenu("Who moves to a phone?", lambda: dict(seats), self._stay)

    def _open(self, seat: int) -> Scene:
        self._holds.give(seat, ANYONE)
        return self._invite(self._stay)

    def _which_to_free(self) -> Scene:
        names = self._holds.names()
        seats = {s: (f"{s} {name}", partial(self._free, s, name)) for s, name in names.items()}
        return SeatMenu("Take which seat back?", lambda: dict(seats), self._stay)

    def _free(self, seat: int, name: str) -> Scene:
        self._holds.free(seat)
        self._table.say(f"{name} plays at the box")
        return self
