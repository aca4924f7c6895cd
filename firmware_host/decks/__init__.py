"""The decks on this box: each game's own, and the players'."""

__all__ = ["deck_file", "library", "pile", "stock"]
