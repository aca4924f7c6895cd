"""Each game as the table meets it. Any installed package can add one: docs/adding-a-game.md."""

from firmware_host.shows.plugins import find_shows

__all__ = ["SHOWS"]

SHOWS = find_shows()
