"""The checks behind `tablepop doctor`."""

__all__ = ["checkup", "handsets", "in_play", "system", "traces"]
