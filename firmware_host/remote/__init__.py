"""Seats played from a pad or a phone. They answer the same prompts as the buttons do."""
