"""What the panel shows and what the buttons do. Scenes decide, and never block."""

__all__ = [
    "handsets",
    "home",
    "host",
    "lobby",
    "names",
    "parts",
    "pause",
    "phones",
    "play",
    "scene",
    "setup",
    "voice",
    "wifi",
    "written",
]
