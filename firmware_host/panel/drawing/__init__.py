"""Turns words and pictures into 128x64 frames."""

__all__ = [
    "canvas",
    "efont",
    "font",
    "handsets",
    "lists",
    "notice",
    "piles",
    "qr",
    "roster",
    "signs",
]
