"""Crappy Birthday: give the Judge the best gift, or the worst."""

__all__ = ["deck", "moves", "rules"]
