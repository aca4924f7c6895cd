"""Picking a name, or spelling one with four buttons."""

from collections.abc import Callable, Mapping
from functools import partial

from firmware_host.core.names import LONGEST_NAME
from firmware_host.panel.drawing.canvas import WIDTH, Canvas, largest
from firmware_host.panel.drawing.font import LARGE, SMALL
from firmware_host.panel.scenes.scene import STEPS, Go, Item, Menu, Scene
from games.rules import require

DONE = "✓"
WHEEL = (
    DONE + "abcdefghijklmnopqrstuvwxyz -'áàâäãåąæçćčďéèêëęěğíîïłñńňóôöõøőřśşšťúùûüůűýźżž0123456789"
)
SLOT = 16
WIDEST_NAME = 76  # pixels: it leaves room for a few words beside it


def check_name(name: str) -> None:
    """The panel's say in whether a name will do."""
    require(SMALL.width(name) <= WIDEST_NAME, "Too wide for the panel")


def pick_name(
    seat: int,
    likeliest: Mapping[str, str],
    others: Mapping[str, str],
    take: Callable[[str], Scene | None],
    back: Go,
) -> Scene:
    """Both lists give the name that each label stands for."""

    def items(names: Mapping[str, str]) -> list[Item]:
        return [(label, partial(take, name)) for label, name in names.items()]

    spell: Item = ("Spell a name", lambda: Speller(seat, take, lambda: menu))
    menu = Menu(f"Name for seat {seat}", lambda: [*items(likeliest), spell, *items(others)], back)
    return menu


class Speller(Scene):
    def __init__(self, seat: int, take: Callable[[str], Scene | None], back: Go) -> None:
        self._seat = seat
        self._take = take
        self._back = back
        self._name = ""
        self._at = 1

    def _sign(self, offset: int = 0) -> str:
        sign = WHEEL[(self._at + offset) % len(WHEEL)]
        return sign.upper() if self._name[-1:] in ("", " ", "-") else sign

    def press(self, button: str) -> Scene | None:
        if button in STEPS:
            self._at += STEPS[button]
        elif button == "back" and not self._name:
            return self._back()
        elif button == "back":
            self._name = self._name[:-1]
        elif self._sign() == DONE or len(self._name) == LONGEST_NAME:
            return self._take(self._name)
        else:
            # Back beside the tick, so that finishing is always one step to the left.
            self._name += self._sign()
            self._at = 1 if len(self._name) < LONGEST_NAME else 0
        return None

    def draw(self, canvas: Canvas) -> None:
        top = canvas.header(f"Seat {self._seat}: spell, then {DONE}")
        canvas.centred(top + 3, f"{self._name}_", largest(f"{self._name}_", WIDTH))
        middle = (WIDTH - SLOT) // 2
        canvas.outline(middle - 1, 33, SLOT + 2, LARGE.height + 5)
        for offset in range(-3, 4):
            left = middle + offset * (SLOT + 2)
            canvas.centred(36, self._sign(offset).replace(" ", "_"), LARGE, left, left + SLOT)
        done = self._sign() == DONE or len(self._name) == LONGEST_NAME
        canvas.footer("◀▶   Back: delete", "OK: done" if done else "OK: add")
