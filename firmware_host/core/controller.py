"""Whoever sends the core a command."""

from msgspec import Struct


class Controller(Struct, frozen=True):
    kind: str  # such as "pad"; a stored format, since seats are remembered under it
    id: str = ""
    # It has a screen for secrets, and so belongs to a player. Any other belongs to a seat.
    personal: bool = False


BOX = Controller("box")


def phone(id: str = "") -> Controller:
    """With no id, all phones together."""
    return Controller("phone", id, personal=True)


def robot(seat: int) -> Controller:
    return Controller("robot", str(seat))
