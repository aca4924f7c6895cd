"""The scene, and the two plain kinds that most screens are made of."""

import math
from collections.abc import Callable, Sequence

from firmware_host.core.notice import Notice
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.drawing.lists import draw_list
from firmware_host.panel.drawing.notice import draw_notice, page_count, page_mark
from games.art import icon

STEPS = {"left": -1, "right": 1}


class Scene:
    """Each input gives the scene to go to, or None to stay."""

    wary_of: tuple[str, ...] = ()  # ignored at first, as meant for the screen before

    def press(self, button: str) -> "Scene | None":
        """Left, Right, OK or Back."""
        return None

    def seat(self, seat: int) -> "Scene | None":
        return None

    def pop(self, how: str) -> "Scene | None":
        """The popper: "shake" or "push"."""
        return None

    def key(self, seat: int, key: str) -> "Scene | None":
        """A key on a seat's own pad."""
        return None

    def tick(self, now: float) -> "Scene | None":
        """The deadline has come."""
        return None

    def deadline(self) -> float:
        return math.inf

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError


Go = Callable[[], Scene | None]
Item = tuple[str, Go]
Extras = Callable[[Go], Sequence[Item]]  # more items for a menu, given the way back to it


class Message(Scene):
    """Some notices to page through. OK on the last page goes on."""

    def __init__(
        self,
        notices: Sequence[Notice],
        then: Go,
        back: Go | None = None,
        hints: tuple[str, str] = ("", "OK"),
    ) -> None:
        self._pages = [(notice, page) for notice in notices for page in range(page_count(notice))]
        self._at = 0
        self._then = then
        self._back = back or then
        self._hints = hints

    def press(self, button: str) -> Scene | None:
        last = len(self._pages) - 1
        if button == "back":
            return self._back()
        if button == "ok" and self._at == last:
            return self._then()
        self._at = min(max(self._at + STEPS.get(button, 1), 0), last)
        return None

    def draw(self, canvas: Canvas) -> None:
        notice, page = self._pages[self._at]
        draw_notice(canvas, notice, page)
        left, right = self._hints
        last = self._at == len(self._pages) - 1
        if notice.rows:
            left = page_mark(notice, page)
        elif len(self._pages) > 1 and not (last and left):
            left = f"{self._at + 1}/{len(self._pages)}"
        canvas.footer(left, right if last else "OK: more")


class YesNo(Message):
    wary_of = ("ok",)

    def __init__(self, notice: Notice, yes: Go, no: Go) -> None:
        super().__init__([notice], yes, no, ("Back: no", "OK: yes"))


def warning(text: str, then: Go) -> Message:
    message = Message([Notice(note=text, pictures=(icon("warning"),))], then)
    message.wary_of = ("ok", "back")  # it can cut in just as a finger is coming down
    return message


class Menu(Scene):
    """The items are made afresh for each press and frame, so their labels can show a value."""

    def __init__(self, title: str, items: Callable[[], Sequence[Item]], back: Go) -> None:
        self._title = title
        self._items = items
        self._back = back
        self._at = 0

    def press(self, button: str) -> Scene | None:
        items = self._items()
        self._at = (self._at + STEPS.get(button, 0)) % len(items)
        if button == "ok":
            return items[self._at][1]()
        return self._back() if button == "back" else None

    def draw(self, canvas: Canvas) -> None:
        labels = [label for label, _ in self._items()]
        draw_list(canvas, self._title, labels, self._at % len(labels))
        canvas.footer("◀▶ move", "OK: pick")


class SeatMenu(Menu):
    """A menu of seats, where a seat's own button picks it."""

    def __init__(self, title: str, seats: Callable[[], dict[int, Item]], back: Go) -> None:
        super().__init__(title, lambda: list(seats().values()), back)
        self._seats = seats

    def seat(self, seat: int) -> Scene | None:
        item = self._seats().get(seat)
        return item[1]() if item else None
