"""The one place that builds a daemon, from real parts or virtual ones."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from random import Random, SystemRandom
from typing import Any, NamedTuple

from gpiozero import Factory
from msgspec import Struct
from msgspec.structs import asdict

from drivers.buzzer import Buzzer
from drivers.controls import Controls
from drivers.handsets import Handsets
from drivers.pads import Pads
from drivers.panel import Panel, PanelThread
from drivers.wifi import Radio
from firmware_host.appliance.beacon import Beacon
from firmware_host.appliance.lookout import Lookout
from firmware_host.appliance.mounts import forgetful
from firmware_host.appliance.systemd import Notifier, request_power_off
from firmware_host.controllers.handsets import HandsetClient
from firmware_host.controllers.pads import PadClient
from firmware_host.controllers.robots import Robots
from firmware_host.core import Client, Core
from firmware_host.core.house_deck import HouseDeckClient
from firmware_host.core.launch import start_as_told
from firmware_host.core.options import Given
from firmware_host.daemon import Daemon, Problems, StartAgain, Wake
from firmware_host.decks.library import DeckLibrary
from firmware_host.panel.client import PanelClient
from firmware_host.panel.console import Console
from firmware_host.panel.director import Director
from firmware_host.panel.scenes.handsets import explain_keys, handset_items
from firmware_host.panel.scenes.host import host_items, host_menu, put_host_question
from firmware_host.panel.scenes.names import check_name
from firmware_host.panel.scenes.parts import offer_check
from firmware_host.panel.scenes.phones import PhonesMenu, invite_phones, use_phones
from firmware_host.panel.scenes.scene import Go, Item, Scene
from firmware_host.panel.scenes.voice import voice_item
from firmware_host.panel.scenes.written import written_items
from firmware_host.panel.wiring import panel_wiring as panel_wiring
from firmware_host.plumbing.worker import Worker
from firmware_host.settings import Settings
from firmware_host.shows import SHOWS
from firmware_host.shows.deck_preview import preview
from firmware_host.store.journal import Journal
from firmware_host.voice.buzzer import BuzzerClient
from firmware_host.voice.client import VoiceClient
from firmware_host.web.host.client import HostClient, Premises
from firmware_host.web.phones import PhoneClient
from firmware_host.web.service import WebService
from firmware_host.web.touch import TouchClient
from games.errors import BadInput, Illegal

FIRST_FRAME_S = 0.3  # long enough for it to cross the slowest bus


class Launch(Struct, frozen=True):
    """What the command line decided."""

    settings: Settings
    data_dir: Path
    players: tuple[int, ...] = ()
    appliance: bool = False  # it must start, whatever is wrong with its files
    first_boot_check: bool = False
    problems: tuple[str, ...] = ()
    overridden: dict[str, Any] = {}  # what the file said of each setting that a flag replaced
    robots: tuple[int, ...] = ()  # seats, among the players'
    easy: bool = False
    greet: bool = False  # a box that has never been played offers a game against a robot first
    phones: bool = False  # turn them on


class World(NamedTuple):
    """All that a daemon takes from outside, so that a test can supply its own."""

    clock: Callable[[], float] = time.monotonic
    rng: Random = SystemRandom()
    environ: Mapping[str, str] = os.environ
    threads: bool = True  # without them, the caller tends the panel and the pads
    evdev: Callable[[], Any] = lambda: None  # only `tablepop run` reaches for real keyboards
    root: Path = Path("/")  # of /sys, for lamps and the supply
    radio: Radio | None = None  # only the installed unit is given the real one


class Built(NamedTuple):
    daemon: Daemon
    panel: Panel
    pads: Pads
    phones: PhoneClient


@contextmanager
def build(launch: Launch, factory: Factory, world: World) -> Iterator[Built]:
    """On the way out the journal is flushed, the panel blanked and the pins released."""
    settings, clock = launch.settings, world.clock
    events: SimpleQueue[object] = SimpleQueue()
    worker = Worker(done=lambda: events.put(Wake()))
    with ExitStack() as parts:
        games = {name: show.rules for name, show in SHOWS.items()}
        journal = Journal(launch.data_dir, worker, games, must_start=launch.appliance)
        parts.callback(journal.close)
        controls = _controls(settings, factory, clock, events.put)
        parts.callback(controls.close)
        buzzer = Buzzer(factory, settings.pins.buzzer, clock)
        parts.callback(buzzer.close)
        panel = Panel(panel_wiring(settings), factory, clock)
        screen = PanelThread(panel, clock) if world.threads else panel
        pads = Pads(events.put, clock, settings.pads.ports, settings.pads.usb_ids)
        parts.callback(pads.close)
        handsets = Handsets(events.put, clock, settings.handsets.kinds, world.evdev, world.root)
        parts.callback(handsets.close)
        if isinstance(screen, PanelThread):
            for threaded in (screen, worker, pads, handsets):
                threaded.start()
        parts.callback(screen.close)

        core = _core(launch, journal, world)
        phones = PhoneClient(core, settings.phones, events.put, world.threads)
        parts.callback(phones.service.close)
        if launch.phones:
            phones.service.keep_on()
        voice = VoiceClient(core, launch.data_dir, lambda: events.put(Wake()), world.threads)
        parts.callback(voice.close)
        phones.service.routes.append(("GET", "/sound", voice.listen))
        touches = TouchClient(core, events.put)
        phones.service.routes.append(("POST", "/touch", touches.receive))
        director = _director(core, settings, controls, phones, voice, world)
        host = HostClient(core, _premises(launch, director, events.put), events.put)
        phones.service.routes.append(("*", "/hosting/{route:.+}", host.serve))
        _power_on(director, launch)
        _look_for_problems(core, launch, events.put, world)
        front = PanelClient(director, screen)
        clients = [BuzzerClient(core, buzzer, voice.on), PadClient(core, front, pads), phones]
        house = HouseDeckClient(core, SHOWS.values(), events.put, world.threads)
        parts.callback(house.close)
        clients += [voice, house, Robots(core), touches, host]
        hold_s, explain = settings.buttons.hold_ms / 1000, partial(explain_keys, director.cut_in)
        clients.append(HandsetClient(core, front, handsets, hold_s, explain))
        if world.radio:
            clients.append(_wifi(world.radio, director, phones.service, host, world.threads))
        if launch.appliance:
            clients.append(Lookout(core, panel, Beacon(buzzer, world.root), world.root))
        daemon = Daemon(events, core, front, clients, Notifier(world.environ, clock))
        yield Built(daemon, panel, pads, phones)


def _controls(
    settings: Settings, factory: Factory, clock: Callable[[], float], put: Callable[[object], None]
) -> Controls:
    pins = settings.pins
    return Controls(factory, pins.buttons(), pins.shake, clock, put, **asdict(settings.buttons))


def _core(launch: Launch, journal: Journal, world: World) -> Core:
    settings = launch.settings
    said = asdict(settings) | asdict(settings.popper) | asdict(settings.voice)
    flags = {name: said[name] for name in launch.overridden}
    given = Given(said | launch.overridden, flags | ({"easy": True} if launch.easy else {}))
    library, buttons = (
        DeckLibrary(launch.data_dir, world.threads),
        range(1, len(settings.pins.seats) + 1),
    )
    return Core(SHOWS, journal, library, world.clock, world.rng, given, buttons, check_name)


def _director(
    core: Core,
    settings: Settings,
    controls: Controls,
    phones: PhoneClient,
    voice: VoiceClient,
    world: World,
) -> Director:
    def extras(back: Go) -> list[Item]:
        items = [*written_items(console, back), PhonesMenu(console, phones.service, back).item()]
        items += host_items(console, phones.service, back)
        if voice.heard:
            items.append(voice_item(console, back))
        return [*items, *handset_items(console, back), *console.wifi_items(back)]

    power_off = partial(request_power_off, world.environ)
    console = Console(core, settings, controls, power_off, world.rng)
    console.use_phones = partial(use_phones, console, phones.service)
    console.host_menu = partial(host_menu, console, phones.service)
    return Director(console, extras)


def _premises(launch: Launch, director: Director, put: Callable[[object], None]) -> Premises:
    def findings() -> list[Any]:
        from firmware_host.appliance.doctor.in_play import findings_in_play
        from firmware_host.plumbing.child import in_child

        return in_child(findings_in_play, launch.settings, launch.data_dir, launch.problems)

    console = director.console
    question = partial(put_host_question, console, director.cut_in)
    again = partial(put, StartAgain())
    return Premises(launch.data_dir, question, preview, findings, console.power_off, again)


def _wifi(
    radio: Radio, director: Director, service: WebService, host: HostClient, threads: bool
) -> Client:
    from firmware_host.appliance.wifi import WifiClient  # late: not every box has a radio
    from firmware_host.panel.scenes.wifi import WifiMenu, moved_to, wifi_first
    from firmware_host.web.host.wifi import wifi_routes

    console = director.console
    wifi = WifiClient(console.core, radio, host.put, threads)
    invite = partial(invite_phones, console, service)
    console.wifi_first = partial(wifi_first, console, wifi)
    console.wifi_items = lambda back: WifiMenu(console, wifi, invite, back).items()
    wifi.on_joined = lambda name: director.cut_in(
        partial(moved_to, name, invite if service.code else None)
    )
    host.more_routes |= wifi_routes(wifi)
    return wifi


def _power_on(director: Director, launch: Launch) -> None:
    core, settings = director.console.core, launch.settings
    new = not core.journal.latest and not core.journal.recall("checked", bool, False)
    try:
        start_as_told(core, settings.game, launch.players, settings.mode, launch.robots)
    except Illegal as refusal:
        raise BadInput(str(refusal)) from None

    if launch.greet and not core.journal.latest:
        director.menu.greet()

    def checked() -> Scene | None:
        core.journal.remember("checked", True)
        return director.menu.power_on()

    if new and launch.first_boot_check and not core.match:
        director.scene = offer_check(director.console, checked)
    else:
        director.scene = director.menu.power_on()
    director.warn(launch.problems)


def _look_for_problems(
    core: Core, launch: Launch, put: Callable[[object], None], world: World
) -> None:
    """On a thread of its own and after the first frame, since decks may have to be read."""

    def look() -> None:
        problems = core.dealer.deck_problems()
        if launch.appliance and (kind := forgetful(launch.data_dir)):
            problems.append(f"Games are saved on {kind}, so a restart will lose them.")
        if problems:
            put(Problems(problems))

    if world.threads:
        checks = threading.Timer(FIRST_FRAME_S, look)
        checks.daemon = True
        checks.start()
    else:
        look()
