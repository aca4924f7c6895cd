"""Clients of the core that play a seat: pads."""

__all__ = ["handsets", "pads", "robots"]
