"""One module for each command of `tablepop`."""

__all__ = [
    "backup",
    "deck",
    "doctor",
    "export",
    "history",
    "replay",
    "restore",
    "run",
    "say",
    "sim",
    "voice",
]
