"""The OLED and the buttons beside it, as a client of the core."""

__all__ = ["client", "console", "director", "drawing", "scenes", "wiring"]
