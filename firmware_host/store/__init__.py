"""Games, results and remembered choices, kept in SQLite. docs/faults.md has the format."""

__all__ = ["copies", "fame", "journal", "reading", "saved"]
