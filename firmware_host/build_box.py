"""Puts the box's own parts together: buttons, panel and buzzer first, then pads and handsets."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

from gpiozero import Factory
from msgspec.structs import asdict

from drivers.buzzer import Buzzer
from drivers.controls import Controls
from drivers.panel import Panel, PanelThread, PanelWiring
from firmware_host.core.client import Client
from firmware_host.core.core import Core
from firmware_host.core.gateway import Gateway
from firmware_host.panel.client import PanelClient
from firmware_host.panel.director import Opening
from firmware_host.store.journal import Journal

if TYPE_CHECKING:
    from firmware_host.build import Launch, World


class BoxParts:
    def __init__(
        self,
        core: Core,
        gateway: Gateway,
        launch: "Launch",
        pins: Factory,
        world: "World",
        parts: ExitStack,
    ) -> None:
        """Opens the panel and shows the first frame. `parts` closes all that is opened."""
        self._gateway, self._launch, self._world, self._parts = gateway, launch, world, parts
        settings, clock = launch.settings, world.clock
        self._buzzer = parts.enter_context(closing(Buzzer(pins, settings.pins.buzzer, clock)))
        self.panel = Panel(PanelWiring.of(settings.panel), pins, clock)
        screen = PanelThread(self.panel, clock) if world.threads else self.panel
        parts.callback(screen.close)
        wired = pins, settings.pins.buttons(), settings.pins.shake, clock
        controls = partial(Controls, *wired, **asdict(settings.buttons))
        opening = self._opening(core.journal)
        self.client = PanelClient(gateway, settings, controls, screen, world.rng, opening)
        parts.callback(self.client.close)
        if not core.match:  # a game is shown only once it is stored
            self.client.publish([])
        if isinstance(screen, PanelThread):  # any sooner, a blank frame would go out first
            screen.start()

    def _opening(self, journal: Journal) -> Opening:
        launch, new = self._launch, not journal.latest
        unchecked = new and not journal.recall("checked", bool, False)
        return Opening(
            game=launch.settings.game or "",
            insist="game" in launch.overridden,
            greet=new and launch.greet,
            check_parts=unchecked and launch.first_boot_check,
        )

    def clients(self, voice_is_on: Callable[[], bool]) -> list[Client]:
        """The panel comes first, so that nothing else delays a frame."""
        from firmware_host.voice.buzzer import BuzzerClient

        gateway, root = self._gateway, self._world.root
        clients = [self.client, BuzzerClient(gateway, self._buzzer, voice_is_on), *self._usb()]
        if self._launch.appliance:
            from firmware_host.appliance.health import FaultSignal, HealthMonitor

            clients.append(
                HealthMonitor(gateway, self.panel, FaultSignal(self._buzzer, root), root)
            )
        return clients

    def _usb(self) -> list[Client]:
        from drivers.handsets import Handsets
        from drivers.pads import Pads
        from firmware_host.controllers.handsets import HandsetClient
        from firmware_host.controllers.pads import PadClient

        settings, world = self._launch.settings, self._world
        hold_s = settings.buttons.hold_ms / 1000
        pads = PadClient(
            self._gateway,
            self.client,
            lambda put: Pads(put, world.clock, settings.pads.ports, settings.pads.usb_ids),
        )
        handsets = HandsetClient(
            self._gateway,
            self.client,
            lambda put: Handsets(
                put, world.clock, settings.handsets.kinds, world.evdev, world.root
            ),
            hold_s,
        )
        for driver in (pads.driver, handsets.driver):
            self._parts.callback(driver.close)
            if world.threads:
                driver.start()
        return [pads, handsets]
