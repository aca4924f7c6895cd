"""Butt Hurt: guess which friend the Reader has in mind."""

__all__ = ["deck", "moves", "rules", "story"]
