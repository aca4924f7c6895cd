"""Games, results and remembered choices, kept in SQLite."""
