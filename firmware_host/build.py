"""The one place that builds a daemon, from real parts or virtual ones."""

import itertools
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from random import Random, SystemRandom
from typing import NamedTuple

from gpiozero import Factory
from msgspec import Struct
from msgspec.structs import asdict

from drivers.buzzer import Buzzer
from drivers.controls import Controls
from drivers.pads import Pads
from drivers.panel import Panel, PanelThread, PanelWiring
from firmware_host.appliance.mounts import forgetful
from firmware_host.appliance.systemd import Notifier, request_power_off
from firmware_host.controllers.pads import PadClient
from firmware_host.core.answering import Turns
from firmware_host.core.dealer import Dealer
from firmware_host.daemon import Daemon, Problems, Wake
from firmware_host.decks.library import DeckLibrary
from firmware_host.panel.console import Console
from firmware_host.panel.director import Director
from firmware_host.panel.scenes.parts import offer_check
from firmware_host.panel.scenes.scene import Go, Item, Scene
from firmware_host.plumbing.worker import Worker
from firmware_host.settings import Settings
from firmware_host.shows import SHOWS
from firmware_host.store.journal import Journal
from firmware_host.web.phones import PhoneClient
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


class World(NamedTuple):
    """All that a daemon takes from outside, so that a test can supply its own."""

    clock: Callable[[], float] = time.monotonic
    rng: Random = SystemRandom()
    environ: Mapping[str, str] = os.environ
    threads: bool = True  # without them, the caller tends the panel and the pads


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
        if isinstance(screen, PanelThread):
            for threaded in (screen, worker, pads):
                threaded.start()
        parts.callback(screen.close)

        table = _table(launch, journal, controls, world)
        stage, pad_desk, phones = _stage(table, pads, events.put, world)
        parts.callback(phones.service.close)
        _power_on(stage, launch)
        _look_for_problems(table, launch, events.put, world)
        notifier = Notifier(world.environ, clock)
        daemon = Daemon(events, stage, screen, buzzer, (pad_desk, phones), notifier)
        yield Built(daemon, panel, pads, phones)


def panel_wiring(settings: Settings) -> PanelWiring:
    fields = asdict(settings.panel)
    return PanelWiring(**{name: fields[name] for name in PanelWiring.__struct_fields__})


def _controls(
    settings: Settings, factory: Factory, clock: Callable[[], float], put: Callable[[object], None]
) -> Controls:
    pins = settings.pins
    return Controls(factory, pins.buttons(), pins.shake, clock, put, **asdict(settings.buttons))


def _table(launch: Launch, journal: Journal, controls: Controls, world: World) -> Console:
    def seed() -> str:
        return f"{world.rng.getrandbits(128):032x}"

    def power_off() -> bool:
        return request_power_off(world.environ)

    dealer = Dealer(SHOWS, journal, DeckLibrary(launch.data_dir), seed, launch.settings.family)
    return Console(launch.settings, world.clock, journal, dealer, controls, power_off, world.rng)


def _stage(
    table: Console, pads: Pads, put: Callable[[object], None], world: World
) -> tuple[Director, PadClient, PhoneClient]:
    def extras(back: Go) -> list[Item]:
        return [phones.item(back)]

    stage = Director(table, extras)
    # From a random start, so that an answer from before a restart is stale after it.
    turns = Turns(stage, itertools.count(world.rng.randrange(1, 2**30)))
    pad_desk = PadClient(stage, turns, pads)
    phones = PhoneClient(stage, turns, put, world.threads)
    table.controllers += pad_desk, phones
    return stage, pad_desk, phones


def _power_on(stage: Director, launch: Launch) -> None:
    table = stage.table
    new = not table.journal.latest and not table.journal.recall("checked", bool, False)
    try:
        stage.scene = stage.menu.power_on(launch.players)
    except Illegal as refusal:
        raise BadInput(str(refusal)) from None
    if new and launch.first_boot_check and not stage.play:
        onward = stage.way_back()

        def checked() -> Scene | None:
            table.journal.remember("checked", True)
            return onward()

        stage.scene = offer_check(table, checked)
    stage.warn(launch.problems)


def _look_for_problems(
    table: Console, launch: Launch, put: Callable[[object], None], world: World
) -> None:
    """On a thread of its own and after the first frame, since a deck can hold 30,000 cards."""

    def look() -> None:
        problems = table.dealer.deck_problems()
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
