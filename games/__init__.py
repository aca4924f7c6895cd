"""Rules, cards and art. Pure: no clock, no dice, and no I/O beyond its own files."""

__all__ = [
    "art",
    "butt_hurt",
    "characters",
    "crappy_birthday",
    "decks",
    "errors",
    "new_butt",
    "record",
    "rules",
    "text",
]
