"""One player answers one prompt on the box, in words or in pictures."""

import math
from collections.abc import Callable

from firmware_host.core.beats import Notice
from firmware_host.core.commands.popper import Pop, Steer, StepBack
from firmware_host.core.prompts import Choice, Prompt, pad_number
from firmware_host.drawing.canvas import Canvas
from firmware_host.panel.console import Console
from firmware_host.panel.layouts import draw_list, draw_notice, page_count, page_mark
from firmware_host.panel.scenes.scene import STEPS, Go, Scene
from games.rules import Move

PAD_BUTTONS = {"*": "right", "#": "ok", "left": "left", "back": "back"}  # a handset has these too
REPEATED_S = 6.0  # within this, an OK may be the last one made twice by someone slow


class Picker(Scene):
    """A list of choices. With `secret`, nobody else is looking, so nobody would see a slip.

    Seat buttons then pick nothing, and an OK that closely follows another must be confirmed.
    """

    def __init__(
        self,
        console: Console,
        seat: int,
        prompt: Prompt,
        answer: Callable[[Move | None], None],
        back: Go,
        *,
        secret: bool = False,
    ) -> None:
        self._console = console
        self._seat = seat
        self._prompt = prompt
        self._answer = answer
        self._back = back
        self._secret = secret
        # From a random name, so that counting someone's presses gives nothing away.
        self._steps = (
            console.rng.randrange(len(prompt.choices)) if secret and prompt.of_players else 0
        )
        self._earlier: list[tuple[Prompt, int]] = []
        # A hand opens on its first card, whole, since nobody can choose by a name alone.
        self._opens_on_card = prompt.of_cards and prompt.private and console.brisk
        self._detail_page: int | None = 0 if self._opens_on_card else None
        self._ok_at = console.clock()  # of the OK that led to this page
        self._in_doubt = False  # that OK may have been a slip, so one more is asked for

    @property
    def screen(self) -> object:
        return len(self._earlier), self._detail_page, self._ok_at

    @property
    def actor(self) -> int | None:
        return None if self._prompt.of_players or self._secret else self._seat

    @property
    def _choice(self) -> Choice:
        return self._prompt.choices[self._steps % len(self._prompt.choices)]

    def press(self, button: str) -> Scene | None:
        self._console.still_here(self._seat)
        repeated = self._secret and self._console.clock() < self._ok_at + REPEATED_S
        self._ok_at, self._in_doubt = -math.inf, False
        if button in STEPS:
            self._steps += STEPS[button]
            self._detail_page = None if self._detail_page is None else 0
        elif button == "back":
            return self._step_back()
        else:
            self._read_on_or_pick(repeated)
        return None

    def seat(self, seat: int) -> Scene | None:
        if not self._prompt.of_players:
            return super().seat(seat)
        if not self._secret and (choice := self._prompt.numbered(seat)):
            self._pick(choice)
        return None

    def pop(self, how: str) -> None:
        if self._prompt.rolls:
            self._pick(self._choice)

    def takes(self, seat: int, key: str) -> bool:
        named = key in PAD_BUTTONS or self._prompt.numbered(pad_number(key)) is not None
        return seat == self._seat and named

    def key(self, seat: int, key: str) -> Scene | None:
        if seat == self._seat and key in PAD_BUTTONS:
            return self.press(PAD_BUTTONS[key])
        if seat == self._seat and (choice := self._prompt.numbered(pad_number(key))):
            self._pick(choice)
        return None

    def _read_on_or_pick(self, repeated: bool) -> None:
        page = 0 if self._detail_page is None else self._detail_page + 1
        if self._prompt.of_cards and not self._prompt.paint and page < page_count(self._detail()):
            self._detail_page, self._ok_at = page, self._console.clock()
        elif repeated:
            self._in_doubt = True
        else:
            self._pick(self._choice)

    def _pick(self, choice: Choice) -> None:
        self._detail_page = None
        if callable(choice.then):
            self._earlier.append((self._prompt, self._steps))
            self._prompt, self._steps = choice.then(), 0
        else:
            self._answer(choice.then)

    def _step_back(self) -> Scene | None:
        if self._detail_page is not None and not self._opens_on_card:
            self._detail_page = None
        elif self._earlier:
            self._prompt, self._steps = self._earlier.pop()
        elif self._prompt.paint and self._steps:  # each step is a screen of its own
            self._steps = 0
        else:
            return self._back()
        return None

    def _detail(self) -> Notice:
        choice = self._choice
        return Notice(self._prompt.title, choice.label, choice.detail, emoji=choice.emoji)

    def draw(self, canvas: Canvas) -> None:
        canvas.secret = self._secret
        prompt = self._prompt
        if prompt.paint:
            prompt.paint(canvas, self._steps)
        elif prompt.rolls:
            draw_notice(canvas, Notice(prompt.title, "Shake the popper"))
            canvas.footer("", f"OK: {self._choice.label}")
        elif prompt.last_look:
            draw_notice(canvas, prompt.last_look)
            canvas.footer("Back: no", "OK: yes")
        elif self._detail_page is not None:
            self._draw_detail(canvas, self._detail_page)
        else:
            labels = [f"{each.number or ''} {each.label}".strip() for each in prompt.choices]
            seats = [choice.number for choice in prompt.choices if prompt.of_players]
            draw_list(canvas, prompt.title, labels, self._steps % len(labels), seats)
            by_button = prompt.of_players and not self._secret
            ok = "OK: read" if prompt.of_cards else "OK: pick"
            canvas.footer("◀▶ or their button" if by_button else "◀▶ move", ok)
        if self._in_doubt:
            canvas.banner("This one? OK again")

    def _draw_detail(self, canvas: Canvas, page: int) -> None:
        detail = self._detail()
        draw_notice(canvas, detail, page)
        last = page == page_count(detail) - 1
        count = len(self._prompt.choices)
        place = f"◀ {self._steps % count + 1} of {count} ▶"
        canvas.footer(page_mark(detail, page) or place, "OK: this one" if last else "OK: more")


class Pointing(Scene):
    """A question in pictures. The core holds its pointer, so the TV shows the same one."""

    def __init__(self, console: Console, seat: int | None, hint: Callable[[], None]) -> None:
        """With no seat, it is the question "Who is playing?". `hint` is for a Back in vain."""
        self._console = console
        self._seat = seat
        self._hint = hint

    @property
    def screen(self) -> object:
        pointing = self._console.view.pointing
        return pointing and pointing.number

    @property
    def actor(self) -> int | None:
        return self._seat

    def press(self, button: str) -> None:
        console, pointing = self._console, self._console.view.pointing
        assert pointing
        if button in STEPS:
            console.do(Steer(STEPS[button]))
        elif button == "ok":
            console.do(Pop())
        elif pointing.can_step_back:
            console.do(StepBack())
        elif pointing.steps:
            console.do(Steer(-pointing.steps))
        else:
            self._hint()

    def pop(self, how: str) -> None:
        self.press("ok")

    def takes(self, seat: int, key: str) -> bool:
        return seat == self._seat and key in PAD_BUTTONS

    def key(self, seat: int, key: str) -> None:
        if self.takes(seat, key):
            self.press(PAD_BUTTONS[key])

    def draw(self, canvas: Canvas) -> None:
        pointing = self._console.view.pointing
        assert pointing
        pointing.paint(canvas, pointing.steps)
