"""What the scenes share: who is here, what is being played, and the box's small courtesies."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from drivers.controls import Controls
from firmware_host.core.dealer import Dealer
from firmware_host.core.match import Match
from firmware_host.core.options import Choices
from firmware_host.core.party import Party
from firmware_host.core.show import Show
from firmware_host.settings import Settings
from firmware_host.store.journal import Journal
from firmware_host.voice.tunes import SOUNDS, Notes

DOUBLE_PRESS_S = 0.4
TOAST_S = 2.5


class Controller(Protocol):
    """Pads or phones."""

    def answers_for(self, seat: int, private: bool) -> bool:
        """Whether the seat can answer from there. A private prompt needs a screen."""


class Console:
    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], float],
        journal: Journal,
        dealer: Dealer,
        controls: Controls,
        power_off: Callable[[], bool],
        rng: Random,
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.journal = journal
        self.dealer = dealer
        self.controls = controls
        self.power_off = power_off
        self.rng = rng  # for cursors only: a game's chance comes from its own seed
        self.party = Party(journal)
        self.controllers: list[Controller] = []
        self.lobby: Show[Any] | None = None  # the game that players are gathering for
        self.match: Match | None = None
        self.unlocked = False
        self.notes: Notes = ()  # to be played with the next frame
        self.toast = ""
        self.toast_until = 0.0
        self._guarded_until = 0.0
        self._choices: dict[str, Choices] = {}
        controls.sensitivity = self.preference("sensitivity", settings.popper.sensitivity)

    def remote(self, seat: int, private: bool = False) -> bool:
        return any(controller.answers_for(seat, private) for controller in self.controllers)

    def choices(self, show: Show[Any]) -> Choices:
        given = {"mode": self.settings.mode, "ballot": self.settings.ballot}
        return self._choices.setdefault(show.id, Choices(self.journal, show, given))

    def preference(self, name: str, setting: int) -> int:
        """What was picked on the device, until the settings file says something new."""
        return self.journal.recall(f"{name}/{int(setting)}", int, int(setting))

    def prefer(self, name: str, setting: int, value: int) -> None:
        self.journal.remember(f"{name}/{int(setting)}", int(value))

    @property
    def sound_on(self) -> bool:
        return bool(self.preference("sound", self.settings.sound))

    def sound(self, name: str) -> None:
        if self.sound_on:
            self.notes = SOUNDS[name]

    def say(self, toast: str) -> None:
        """A passing hint. Nothing that matters is said this way."""
        self.toast, self.toast_until = toast, self.clock() + TOAST_S

    def unsay(self) -> None:
        self.toast, self.toast_until = "", 0.0

    def guard(self) -> None:
        """Keep a double press from skipping the screen that has just come up."""
        self._guarded_until = self.clock() + DOUBLE_PRESS_S

    @property
    def guarded(self) -> bool:
        return self.clock() < self._guarded_until
