"""A cue says what has just happened. All of it is public."""

from msgspec import Struct


class Cue(Struct, frozen=True):
    name: str  # a beat's name, or a moment such as "ask", "paused" or "undone"
    sound: str = ""
    words: str = ""
    aside: bool = False  # no view holds these words, so displays show them in passing
