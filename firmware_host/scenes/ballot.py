"""Everyone answers in secret: by tapping, by passing the box, with cards, or from afar."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from firmware_host.drawing.canvas import Canvas, icon
from firmware_host.drawing.lists import Columns, Entry, draw_roster, roster_pages
from firmware_host.drawing.notice import Notice, draw_notice, page_count
from firmware_host.scenes.picker import Picker
from firmware_host.scenes.scene import STEPS, Go, Item, Menu, Scene
from firmware_host.table.prompts import Ask
from firmware_host.table.sitting import Sitting
from firmware_host.table.table import Table
from firmware_host.table.taps import Taps
from games.rules import Move

TAP_TITLE = "Tap your pick's number"


class Handover(Scene):
    """Nothing secret shows until the right player has the box and presses."""

    def __init__(self, table: Table, seat: int, name: str, then: Go, back: Go) -> None:
        self._table = table
        self._seat = seat
        self._notice = Notice("", f"Pass to {name}", "Others look away", (icon("pass"),))
        self._then = then
        self._back = back
        table.guard()

    def press(self, button: str) -> Scene | None:
        if button == "ok":
            return None if self._table.guarded else self._then()
        return self._back() if button in ("back", "left") else None

    def seat(self, seat: int) -> Scene | None:
        return self.press("ok") if seat == self._seat else None

    def key(self, seat: int, key: str) -> Scene | None:
        return self.seat(seat) if key == "#" else None

    def draw(self, canvas: Canvas) -> None:
        draw_notice(canvas, self._notice)
        canvas.footer("◀ back", "OK: it's me")


class Ballot(Scene):
    """Its pages are the card, the roster and, once all are in, the way on to the reveal.

    While one player has the box, `_booth` stands in front of them.
    """

    def __init__(self, table: Table, sitting: Sitting, hint: Go) -> None:
        self._table = table
        self._sitting = sitting
        self._hint = hint
        of_players = all(prompt.of_players for prompt in self._ask.prompts.values())
        self._how = sitting.saved.header.ballot if of_players else "pass"
        self._taps = Taps()
        # Those whose last count of taps named nobody, with how many answers they had given then.
        self._again: dict[int, int] = {}
        self._page = 0
        self._booth: Scene | None = None
        self._in_booth: tuple[int, int] | None = None  # the seat, and its answers on entering
        self._keyed: list[int] = []
        self._was_all_in = self._closing = False
        self.follow()

    @property
    def _ask(self) -> Ask:
        assert self._sitting.ask
        return self._sitting.ask

    @property
    def _all_in(self) -> bool:
        return self._sitting.all_in and not self._again

    def _owing(self) -> list[int]:
        return [s for s in self._ask.prompts if s in self._sitting.owing or s in self._again]

    def _due_at_box(self) -> list[int]:
        """Those to whom the box goes unasked."""
        owing, prompts = self._owing(), self._ask.prompts
        here = [seat for seat in owing if not self._table.remote(seat, prompts[seat].private)]
        # Cards stay face down until those who vote from afar can no longer copy them.
        return [] if self._how == "tap" or (self._how == "cards" and here != owing) else here

    def follow(self) -> None:
        """Catch up with an answer, wherever it came from."""
        self._again = {s: n for s, n in self._again.items() if self._sitting.answers[s] == n}
        if self._in_booth and self._sitting.answers[self._in_booth[0]] != self._in_booth[1]:
            self._after_answer(self._in_booth[0])
        if self._all_in != self._was_all_in:
            self._was_all_in = self._all_in
            self._page = self._last_page()
            self._table.guard()
            self._table.sound("ready" if self._all_in else "")

    def _after_answer(self, seat: int) -> None:
        self._leave_booth()
        if seat in self._owing():
            self._booth = self._picker(seat)
        elif due := self._due_at_box():
            self._booth = self._call(due[0])
        else:
            self._page = self._last_page()

    def _leave_booth(self) -> None:
        self._booth = self._in_booth = None

    def _call(self, seat: int) -> Scene:
        self._in_booth = seat, self._sitting.answers[seat]
        if self._how == "cards":
            return self._key_in(seat)
        name = self._sitting.shown.names[seat]
        return Handover(self._table, seat, name, partial(self._picker, seat), self._leave_booth)

    def _picker(self, seat: int) -> Scene:
        self._in_booth = seat, self._sitting.answers[seat]
        self._table.guard()
        prompt, back = self._ask.prompts[seat], partial(self._call, seat)
        return Picker(self._table, seat, prompt, self._sitting.answer, back, secret=True)

    def _key_in(self, seat: int) -> Scene:
        def answer(move: Move | None) -> None:
            self._sitting.answer(move)
            self._keyed.append(seat)

        def back() -> Scene | None:
            self._leave_booth()
            return self._call(self._keyed.pop()) if self._keyed else None

        title = f"{self._sitting.shown.names[seat]}'s card says…"
        return Picker(
            self._table, seat, replace(self._ask.prompts[seat], title=title), answer, back
        )

    def _volunteers(self) -> Scene:
        """The box can take any seat's answer: one with no button, or whose phone has died."""
        owing, names = self._owing(), self._sitting.shown.names
        seats = sorted(self._ask.prompts, key=lambda seat: seat not in owing)

        def items() -> list[Item]:
            asked = (seat for seat in seats if seat in self._ask.prompts)
            return [(names[seat], partial(self._call, seat)) for seat in asked]

        return Menu("Who uses the box?", items, self._leave_booth)

    def _to_booth(self, act: Callable[[Scene], Scene | None]) -> None:
        if self._booth:
            self._booth = act(self._booth) or self._booth

    def press(self, button: str) -> Scene | None:
        if self._booth:
            self._to_booth(lambda booth: booth.press(button))
        elif button in STEPS:
            self._page = min(max(self._page + STEPS[button], 0), self._last_page())
        elif button == "back":
            self._page = max(self._page - 1, 0)
            return self._hint()
        elif not self._table.guarded:
            self._ok()
        return None

    def _ok(self) -> None:
        cards = page_count(self._ask.notice)
        if self._all_in and self._page == self._last_page():
            self.close()
        elif self._page == cards - 1 and (due := self._due_at_box()):
            self._booth = self._call(due[0])
        elif self._page == cards + len(self._roster()) - 1:
            due = self._due_at_box()
            self._booth = self._call(due[0]) if due else self._volunteers()
        else:
            self._page += 1

    def close(self) -> None:
        """Someone who is still tapping is changing their vote, so wait for them."""
        self._closing = self._all_in and bool(self._taps)
        if self._all_in and not self._taps:
            self._sitting.pass_beat()

    def seat(self, seat: int) -> None:
        if self._how != "tap":
            self._to_booth(lambda booth: booth.seat(seat))
        elif seat in self._ask.prompts:
            self._taps.tap(seat, self._table.clock())

    def key(self, seat: int, key: str) -> None:
        if self._booth:
            self._to_booth(lambda booth: booth.key(seat, key))
        elif key == "#" and self._sitting.beat and seat == self._sitting.beat.actor:
            self.press("ok")

    def deadline(self) -> float:
        return self._taps.deadline()

    def tick(self, now: float) -> None:
        for seat, count in self._taps.ended(now):
            if choice := self._ask.prompts[seat].numbered(count):
                assert isinstance(choice.then, Move)
                self._sitting.answer(choice.then)
            else:
                self._again[seat] = self._sitting.answers[seat]
                self._page = self._roster_page_of(seat)
        self.follow()
        if self._closing:
            self.close()

    def _roster(self) -> list[Columns]:
        game, owing = self._sitting.shown, self._owing()

        def mark(seat: int) -> str:
            if seat in self._again:
                return "?"
            return "✓" if seat in self._ask.answering and seat not in owing else ""

        return roster_pages([Entry(seat, game.names[seat], mark(seat)) for seat in game.seats])

    def _roster_page_of(self, seat: int) -> int:
        seats = ([entry.seat for column in page for entry in column] for page in self._roster())
        return page_count(self._ask.notice) + [seat in page for page in seats].index(True)

    def _last_page(self) -> int:
        return page_count(self._ask.notice) + len(self._roster()) - 1 + self._all_in

    def draw(self, canvas: Canvas) -> None:
        cards, roster = page_count(self._ask.notice), self._roster()
        if self._booth:
            self._booth.draw(canvas)
        elif self._page < cards:
            draw_notice(canvas, self._ask.notice, self._page)
            canvas.footer(self._count(), "OK: more" if self._page < cards - 1 else self._way_on())
        elif self._page < cards + len(roster):
            title = TAP_TITLE if self._how == "tap" else "Waiting for everyone"
            draw_roster(canvas, title, roster[self._page - cards])
            more = self._page < cards + len(roster) - 1
            left = "? = tap again" if self._again else "◀ card"
            canvas.footer(left, "OK: more" if more else "OK: use the box")
        else:
            assert self._sitting.beat
            draw_notice(canvas, self._sitting.beat.notice)
            canvas.footer("◀ card", "OK: reveal")

    def _count(self) -> str:
        asked = len(self._ask.answering)
        return f"{asked - len(self._owing())}/{asked} in"

    def _way_on(self) -> str:
        if not self._due_at_box():
            return "OK: tap numbers" if self._how == "tap" else "OK: who is in?"
        return "OK: turn up cards" if self._how == "cards" else "OK: pass the box"
