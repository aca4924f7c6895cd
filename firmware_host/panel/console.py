"""What the scenes share: the core that they command, and the box's own parts."""

from collections.abc import Callable
from random import Random

from drivers.controls import Controls
from firmware_host.core import Command, Core
from firmware_host.core.options import PACE
from firmware_host.panel.scenes.scene import Extras, Go, Scene
from firmware_host.settings import Settings

TOAST_S = 2.5


class Console:
    def __init__(
        self,
        core: Core,
        settings: Settings,
        controls: Controls,
        power_off: Callable[[], bool],
        rng: Random,
    ) -> None:
        self.core = core
        self.clock = core.clock
        self.settings = settings
        self.controls = controls
        self.power_off = power_off
        self.rng = rng  # for cursors only: a game's chance comes from its own seed
        # Gives the scene that invites phones, for a seat that the box is being passed to.
        self.use_phones: Callable[[int], Scene | None] = lambda seat: None
        # Gives the scene that makes a phone the host, or takes that back.
        self.host_menu: Callable[[Go], Scene | None] = lambda back: None
        # Gives the scene that puts phones on the box's own Wi-Fi, if an invitation needs one first.
        self.wifi_first: Callable[[Scene, Go], Scene | None] = lambda invitation, back: None
        self.wifi_items: Extras = lambda back: ()
        self.toast = ""
        self.toast_until = 0.0

    @property
    def brisk(self) -> bool:
        """Whether to leave out the presses that decide nothing."""
        return bool(self.core.options.get(PACE) == "timed")

    def do(self, *commands: Command) -> None:
        for command in commands:
            self.core.do(command)

    def sound(self, name: str) -> None:
        self.core.cue("panel", name)

    def say(self, toast: str) -> None:
        """A passing hint. Nothing that matters is said this way."""
        self.toast, self.toast_until = toast, self.clock() + TOAST_S

    def unsay(self) -> None:
        self.toast, self.toast_until = "", 0.0
