"""A game's options, and the setup that they and the party add up to."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from firmware_host.core.match import Match
from firmware_host.core.show import Option, Several, Show
from firmware_host.decks.library import OWN
from firmware_host.panel.console import Console
from firmware_host.panel.scenes.scene import Go, Item, Menu, Scene
from games.rules import Setup, require, without

MODE = Option("mode", "Play", (("full", "all on screen"), ("box", "with the real game")))
BALLOTS = {"tap": "tap buttons", "pass": "pass the box", "cards": "black cards"}


class Options:
    def __init__(self, table: Console, show: Show[Any]) -> None:
        self._table = table
        self._show = show
        self._choices = table.choices(show)

    @property
    def mode(self) -> Any:
        return self._choices.get(MODE)

    @property
    def ballot(self) -> Any:
        return self._choices.get(self._ballot_option())

    def _ballot_option(self) -> Option:
        table = self._table
        wired = set(range(1, len(table.settings.pins.seats) + 1)) - table.party.buttonless
        tap = all(seat in wired or table.remote(seat) for seat in table.party.seats)
        order = ["tap", "pass"] if tap else ["pass", "tap"]
        order += ["cards"] if self.mode == "box" else []
        return Option("ballot", "Votes", tuple((how, BALLOTS[how]) for how in order))

    def _decks_option(self) -> Several:
        names = tuple(self._table.dealer.library.names(self._show.deck)) if self._show.deck else ()
        return Several("decks", "Decks", names, (OWN,), 1, len(names))

    def suggestion(self) -> Option | None:
        players = len(self._table.party.seats)
        return self._show.suggestion(players, self.ballot, self._choices.for_rules())

    def take(self, option: Option) -> None:
        self._choices.set(option.key, option.values[-1][0])

    def begin(self, first: int) -> Match:
        table = self._table
        setup = Setup(self.mode, table.party.players(), first, self._choices.for_rules())
        decks = self._choices.names(self._decks_option()) if self._show.deck else ()
        return table.dealer.begin(self._show, setup, self.ballot, decks)

    def items(self, back: Go) -> list[Item]:
        options: list[Option | Several] = [MODE]
        if self._show.votes:
            options.append(self._ballot_option())
        options += self._show.options
        if self.mode == "full" and len(self._decks_option().names) > 1:
            options.append(self._decks_option())
        return [self._item(option, back) for option in options]

    def _item(self, option: Option | Several, back: Go) -> Item:
        if isinstance(option, Several):
            count = len(self._choices.names(option))
            return f"{option.label}: {count}", partial(self._several, option, back)
        values = [value for value, _ in option.values]
        at = values.index(self._choices.get(option))
        cycle = partial(self._choices.set, option.key, values[(at + 1) % len(values)])
        return f"{option.label}: {option.values[at][1]}", cycle

    def _several(self, option: Several, back: Go) -> Scene:
        def toggle(name: str) -> None:
            picked = self._choices.names(option)
            picked = without(picked, name) if name in picked else (*picked, name)
            require(len(picked) >= option.fewest, f"Keep at least {option.fewest}")
            require(len(picked) <= option.most, f"{option.most} at most")
            self._choices.set(option.key, picked)

        def items() -> Sequence[Item]:
            picked = self._choices.names(option)
            marks = {name: "✓" if name in picked else "○" for name in option.names}
            return [(f"{mark} {name}", partial(toggle, name)) for name, mark in marks.items()]

        return Menu(option.label, items, back)
