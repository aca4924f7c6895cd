"""Everyone answers in secret: by tapping, by passing the box, with cards, or from afar."""

from firmware_host.core.match import Match
from firmware_host.core.prompts import Ask
from firmware_host.panel.console import Console
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.drawing.notice import draw_notice, page_count
from firmware_host.panel.drawing.roster import Entry, RosterPage, draw_roster, roster_pages
from firmware_host.panel.scenes.booth import Booth
from firmware_host.panel.scenes.scene import STEPS, Go, Scene
from firmware_host.panel.taps import Taps
from games.rules import Move


class Ballot(Scene):
    """Its pages are the card, the roster and, once all are in, the way on to the reveal.

    While one player has the box, the booth stands in front of them.
    """

    def __init__(self, table: Console, match: Match, hint: Go) -> None:
        self._table = table
        self._match = match
        self._hint = hint
        # A vote that can be changed suits any ballot. Anything else needs the box passed round.
        self._how = match.saved.header.ballot if self._ask.changeable else "pass"
        self._booth = Booth(table, match, open_cards=self._how == "cards")
        self._taps = Taps()
        # Those whose last count of taps named nobody, with how many answers they had given then.
        self._again: dict[int, int] = {}
        self._refusal = ""
        self._page = 0
        self._was_all_in = self._closing = False
        self.follow()

    @property
    def _ask(self) -> Ask:
        assert self._match.ask
        return self._match.ask

    @property
    def _all_in(self) -> bool:
        return self._match.all_in and not self._again

    def _owing(self) -> list[int]:
        return [s for s in self._ask.prompts if s in self._match.owing or s in self._again]

    def _due_at_box(self) -> list[int]:
        """Those to whom the box goes unasked."""
        owing, prompts = self._owing(), self._ask.prompts
        here = [seat for seat in owing if not self._table.remote(seat, prompts[seat].private)]
        # Cards stay face down until those who vote from afar can no longer copy them.
        return [] if self._how == "tap" or (self._how == "cards" and here != owing) else here

    def follow(self) -> None:
        """Catch up with an answer, wherever it came from."""
        self._again = {s: n for s, n in self._again.items() if self._match.answers[s] == n}
        if seat := self._booth.answered():
            self._after_visit(seat)
        if self._all_in != self._was_all_in:
            self._was_all_in = self._all_in
            if self._all_in:
                self._page = self._last_page()
                self._table.guard()
                self._table.sound("ready")

    def _after_visit(self, seat: int) -> None:
        if seat in self._owing() and self._booth.showing:
            self._booth.show(seat)
        elif due := self._due_at_box():
            self._booth.call(due[0])
        else:
            self._booth.leave()
            self._page = self._last_page()
            self._table.guard()

    def press(self, button: str) -> Scene | None:
        if self._booth.scene:
            self._booth.forward(lambda scene: scene.press(button))
        elif button == "back" and self._page == 0:
            return self._hint()
        elif button != "ok":
            self._page = min(max(self._page + STEPS.get(button, -1), 0), self._last_page())
        elif not self._table.guarded:
            self._ok()
        return None

    def _ok(self) -> None:
        due, last = self._due_at_box(), self._last_page()
        if self._all_in and self._page == last:
            self.close()
        elif due and self._page in (self._card_pages() - 1, last):
            self._booth.call(due[0])
        elif self._page == last - self._all_in:
            owing = self._owing()
            self._booth.offer(sorted(self._ask.prompts, key=lambda seat: seat not in owing))
        else:
            self._page += 1

    def close(self) -> None:
        """Someone who is still tapping is changing their vote, so wait for them."""
        self._closing = self._all_in and bool(self._taps)
        if self._all_in and not self._taps:
            self._match.pass_beat()

    def seat(self, seat: int) -> None:
        if self._how != "tap":
            self._booth.forward(lambda scene: scene.seat(seat))
        elif seat in self._ask.prompts:
            self._taps.tap(seat, self._table.clock())

    def key(self, seat: int, key: str) -> None:
        if self._booth.scene:
            self._booth.forward(lambda scene: scene.key(seat, key))
        elif key == "#" and self._match.beat and seat == self._match.beat.actor:
            self.press("ok")

    def deadline(self) -> float:
        return self._taps.deadline()

    def tick(self, now: float) -> None:
        for seat, count in self._taps.ended(now):
            self._cast(seat, count)
        self.follow()
        if self._closing:
            self.close()

    def _cast(self, seat: int, count: int) -> None:
        choice = self._ask.prompts[seat].numbered(count)
        if choice and isinstance(choice.then, Move):
            if self._match.standing_answer(seat):  # or a stray press would go unnoticed
                self._table.say(f"{self._match.shown.names[seat]} voted again")
            self._match.answer(choice.then)
            return
        self._again[seat] = self._match.answers[seat]
        # Never the count itself: one tap too many or too few would give the vote away.
        self._refusal = "You cannot pick yourself" if count == seat else "That number is no choice"
        self._page = self._card_pages() + [page.holds(seat) for page in self._roster()].index(True)

    def _roster(self) -> list[RosterPage]:
        game, owing = self._match.shown, self._owing()

        def mark(seat: int) -> str:
            if seat in self._again:
                return "✗"
            if seat in self._candidates():
                return "★"
            return "✓" if seat in self._ask.answering and seat not in owing else ""

        return roster_pages([Entry(seat, game.names[seat], mark(seat)) for seat in game.seats])

    def _candidates(self) -> set[int | None]:
        """Those who can be voted for but have no vote themselves, as in a tie-break."""
        prompt = next(iter(self._ask.prompts.values()))
        named = {choice.number for choice in prompt.choices} if prompt.of_players else set()
        return named - set(self._ask.answering)

    def _card_pages(self) -> int:
        return page_count(self._ask.notice)

    def _last_page(self) -> int:
        return self._card_pages() + len(self._roster()) - 1 + self._all_in

    def draw(self, canvas: Canvas) -> None:
        if self._booth.scene:
            self._booth.scene.draw(canvas)
        elif self._page < self._card_pages():
            self._draw_card(canvas)
        elif self._match.beat and self._all_in and self._page == self._last_page():
            draw_notice(canvas, self._match.beat.notice)
            canvas.footer("◀ card", "OK: reveal")
        else:
            self._draw_roster(canvas)

    def _draw_card(self, canvas: Canvas) -> None:
        draw_notice(canvas, self._ask.notice, self._page)
        if self._page < self._card_pages() - 1:
            way_on = "more"
        elif self._due_at_box():
            way_on = "turn up cards" if self._how == "cards" else "pass the box"
        else:
            way_on = "how to vote" if self._how == "tap" else "who is in?"
        asked = len(self._ask.answering)
        canvas.footer(f"{asked - len(self._owing())}/{asked} in", f"OK: {way_on}")

    def _draw_roster(self, canvas: Canvas) -> None:
        roster, tapping = self._roster(), self._how == "tap"
        page = roster[self._page - self._card_pages()]
        draw_roster(canvas, self._how_to_tap() if tapping else "Who is in", page)
        left = "3 taps = no. 3" if tapping and not page.has_title else "◀ card"
        ok = "more" if page is not roster[-1] else "no button?" if tapping else "answer here"
        canvas.footer("✗ = tap again" if self._again else left, f"OK: {ok}")

    def _how_to_tap(self) -> str:
        if self._again:
            return self._refusal
        return "Tap the number of a ★" if self._candidates() else "To vote for 3, tap 3 times"
