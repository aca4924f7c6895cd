"""What the players did, once bounce and knocks are taken out. `at` is when it became certain."""

from msgspec import Struct


class Press(Struct, frozen=True):
    button: str
    at: float


class Release(Struct, frozen=True):
    button: str
    at: float
    held: bool  # this press also gave a Hold


class Hold(Struct, frozen=True):
    button: str
    at: float


class Shake(Struct, frozen=True):
    at: float


Signal = Press | Release | Hold | Shake
