"""The evening, with no pixels, pins or sockets: commands go in, views and cues come out."""
