"""Games, results and remembered choices, kept in SQLite. docs/faults.md has the format."""

__all__ = ["backup", "copies", "fame", "journal", "people", "reading", "restoring", "saved"]
