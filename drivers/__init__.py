"""One module a part. Nothing here knows a game."""

__all__ = [
    "backend",
    "buzzer",
    "controls",
    "errors",
    "handset_keys",
    "handsets",
    "pad_protocol",
    "pads",
    "panel",
    "pins",
    "popper",
    "signals",
    "speaker",
    "virtual",
    "wifi",
]
