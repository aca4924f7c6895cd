"""Picking a name, or going on to spell one."""

from collections.abc import Callable, Mapping
from functools import partial

from firmware_host.panel.drawing.font import SMALL
from firmware_host.panel.scenes.scene import Go, Item, Menu, Scene
from firmware_host.panel.scenes.speller import Speller
from games.rules import require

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
