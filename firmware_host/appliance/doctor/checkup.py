"""Runs doctor's checks in order, each after those that it depends on."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from gpiozero import Factory

from drivers import PartError, backend
from drivers.panel import PanelWiring, probe
from drivers.speaker import LISTINGS, Speaker
from firmware_host.appliance.doctor.parts import (
    check_bus,
    check_clashes,
    check_handsets,
    check_sound,
    check_wifi,
    try_pins,
)
from firmware_host.appliance.doctor.system import (
    CORRECT_IT,
    SERVICE,
    Finding,
    System,
    User,
    broken,
    check_files,
    check_games,
    check_hdmi,
    check_saves,
    check_supply,
    daemon_user,
    fault,
    fine,
    warning,
)
from firmware_host.settings import Settings, places, salvage_settings
from firmware_host.shows import SHOWS
from games.errors import BadInput

NOT_TRIED = "tried only with a working back end and the service stopped"


class Checkup:
    """All the checks. They change nothing and disturb no game. `scratch` takes lgpio's pipe."""

    def __init__(self, system: System, config: Path | None, scratch: Path) -> None:
        self._system = system
        self._scratch = scratch
        self._file = places.config_file(config)
        self._settings, self._problem = salvage_settings(self._file, SHOWS)
        self._wiring = PanelWiring.of(self._settings.panel)
        self._service = system.service_state()
        self._user = daemon_user(installed=self._service is not None)

    def findings(self, data_dir: Path | None) -> Iterator[Finding]:
        if self._problem:
            yield fault("settings", self._problem, CORRECT_IT)
        else:
            yield fine("settings", str(self._file or "no file: the defaults"))
        yield from self._check_saves(data_dir)  # before lgpio moves the working directory
        yield from self._check_service()
        if model := backend.board_model():
            yield fine("board", model)
            yield from self._check_sound(data_dir)
            yield from check_supply(self._system)
            yield from check_wifi(self._system)
            if self._settings.hdmi:
                yield from check_hdmi(self._system)
            if self._settings.box:
                yield from check_handsets(self._system, self._user, self._settings.handsets.kinds)
                yield from self._check_parts()
        else:
            yield fault("board", "this is not a Raspberry Pi", "To play here, run tablepop sim.")

    def _check_saves(self, data_dir: Path | None) -> Iterator[Finding]:
        try:
            folder = places.data_dir(data_dir)
        except BadInput as error:
            yield fault("saves", str(error), "Run: sudo tablepop doctor")
            return
        yield check_saves(self._system, self._user, folder)
        yield from check_games(folder, {name: show.rules for name, show in SHOWS.items()})

    def _check_service(self) -> Iterator[Finding]:
        if self._service == "active":
            yield fine("service", "running")
        elif self._service:
            mend = (
                f"Run sudo systemctl restart {SERVICE}; sudo journalctl -u {SERVICE} has its log."
            )
            yield warning("service", f"not running ({self._service})", mend)

    def _check_sound(self, data_dir: Path | None) -> Iterator[Finding]:
        with suppress(BadInput):  # a data folder that will not open is reported already
            data, playing = places.data_dir(data_dir), self._service == "active"
            yield from _check_speaker(self._system, self._user, self._settings, data, playing)

    def _check_parts(self) -> Iterator[Finding]:
        yield from check_bus(self._system, self._wiring)
        pins = self._settings.pins
        try:
            factory = backend.open_factory(pins.backend, pins.chip, self._scratch)
        except PartError as error:
            yield broken("back end", error)
            yield from self._check_wires(None)
            return
        with closing(factory):
            yield fine("back end", backend.backend_name(pins.backend))
            chip = getattr(factory, "chip", None)  # only lgpio's factory has one
            if chip is not None:
                yield self._check_chip(chip)
            # The service holds the pins. Were it just starting, we would take them from it.
            free = self._service not in ("active", "activating")
            yield from self._check_wires(factory if free else None, chip)

    def _check_chip(self, number: int) -> Finding:
        label = dict(backend.list_chips(self._scratch)).get(number)
        if label in backend.HEADER_LABELS:
            return fine("chip", f"gpiochip{number} ({label})")
        words = f"gpiochip{number} ({label}) does not look like the header"
        return warning("chip", words, "Take chip out of [pins]: the header is found by its label.")

    def _check_wires(self, factory: Factory | None, chip: int | None = None) -> Iterator[Finding]:
        yield from self._check_permissions(chip)
        if self._system.path(self._wiring.node).exists():
            yield self._check_panel(factory)
        trouble = list(check_clashes(self._system, self._settings))
        if factory is None:
            yield from trouble or [fine("pins", f"no clash in config.txt; {NOT_TRIED}")]
        else:
            yield from [*trouble, *try_pins(factory, self._settings)] or [fine("pins", "all free")]

    def _check_permissions(self, chip: int | None) -> list[Finding]:
        groups = {self._wiring.node: self._wiring.bus}
        groups |= {} if chip is None else {f"/dev/gpiochip{chip}": "gpio"}
        groups |= dict.fromkeys(self._settings.pads.ports, "dialout")
        name, nodes = self._user.name, [node for node in groups if self._system.path(node).exists()]
        denied = [node for node in nodes if not self._user.may_write(self._system.path(node))]
        mend = "Run sudo adduser {} {}, and reboot. If that is not enough, run the installer."
        return [
            fault("permissions", f"{name} may not open {node}", mend.format(name, groups[node]))
            for node in denied
        ] or [fine("permissions", f"{name} may open {', '.join(nodes) or 'all there is'}")]

    def _check_panel(self, factory: Factory | None) -> Finding:
        wiring = self._wiring
        if wiring.bus == "spi" and factory is None:  # without DC, a command would land as pixels
            return fine("panel", f"on SPI; {NOT_TRIED}")
        try:
            probe(wiring, factory)
        except PartError as error:
            return broken("panel", error)
        if wiring.bus == "spi":
            return fine("panel", "its bus opens; on SPI, only its test card can tell more")
        return fine("panel", f"answers at 0x{wiring.address:02X}; set as {wiring.controller}")


def findings_in_play(settings: Settings, folder: Path, problems: Sequence[str]) -> list[Finding]:
    """The checks that a running daemon shows on the host's page. `problems` are its settings'."""
    system, user = System(), daemon_user(installed=False)
    found = check_files(folder, {name: show.rules for name, show in SHOWS.items()}, problems)
    if model := backend.board_model():
        found += fine("board", model), *check_supply(system), *check_wifi(system)
        found += _check_speaker(system, user, settings, folder, playing=True)
        if settings.hdmi:
            found += check_hdmi(system)
        if settings.box:
            found += check_handsets(system, user, settings.handsets.kinds)
            found += check_bus(system, PanelWiring.of(settings.panel))
            found += check_clashes(system, settings)
    return found


def _check_speaker(
    system: System, user: User, settings: Settings, data_dir: Path, playing: bool
) -> Iterator[Finding]:
    speaker, wanted = Speaker(system.path(str(LISTINGS))), settings.speaker()
    if wanted and (speaker.find(wanted) or not settings.hdmi):
        yield from check_sound(system, user, speaker, wanted, data_dir, playing)
    else:
        yield fine("speaker", "the TV's, through the HDMI port")
