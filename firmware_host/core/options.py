"""The options that the table picked for one game. They are remembered."""

from typing import Any

from firmware_host.core.show import Option, Several, Show
from firmware_host.store.journal import Journal


class Choices:
    def __init__(self, journal: Journal, show: Show[Any], given: dict[str, Any]) -> None:
        """What is `given`, by settings or flags, stands until the table picks otherwise."""
        self._journal = journal
        self._show = show
        self._name = f"options/{show.id}"
        self._given = {key: value for key, value in given.items() if value is not None}

    def get(self, option: Option) -> Any:
        value = self._picked().get(option.key)
        allowed = [value for value, _ in option.values]
        return value if value in allowed else allowed[0]

    def names(self, option: Several) -> tuple[str, ...]:
        names = tuple(name for name in self._picked().get(option.key, ()) if name in option.names)
        return names if option.fewest <= len(names) <= option.most else option.default

    def set(self, key: str, value: object) -> None:
        self._given.pop(key, None)
        self._journal.remember(self._name, self._remembered() | {key: value})

    def for_rules(self) -> dict[str, Any]:
        """The options that go in the record."""
        values = {
            option.key: self.get(option) if isinstance(option, Option) else list(self.names(option))
            for option in self._show.options
        }
        return {key: value for key, value in values.items() if value is not None}

    def _picked(self) -> dict[str, Any]:
        return self._remembered() | self._given

    def _remembered(self) -> dict[str, Any]:
        return self._journal.recall(self._name, dict[str, Any], {})
