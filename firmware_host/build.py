"""Puts a daemon together: the store, the core, the voice, the web, and the box if there is one.

The first frame needs only the store, the core and the panel. The optional parts are imported after
it has gone out, each by the function that builds it.
"""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from firmware_host.appliance.systemd import Notifier, PowerSwitch
from firmware_host.cards.library import DeckLibrary
from firmware_host.core.client import Client
from firmware_host.core.commands.box import Report, TurnPhonesOn, Warn
from firmware_host.core.commands.game import OpenLobby, Start, Unlock
from firmware_host.core.commands.play import SkipOpening
from firmware_host.core.commands.seats import SeatAtStart
from firmware_host.core.core import Core
from firmware_host.core.game_options import GameOptions
from firmware_host.core.gateway import Gateway
from firmware_host.core.options import OPENING, OptionOverrides
from firmware_host.daemon import Daemon
from firmware_host.plumbing.jobs import Background, Jobs, Worker
from firmware_host.restart import LobbyKeeper
from firmware_host.settings import Settings
from firmware_host.shows import SHOWS
from firmware_host.store.journal import Journal
from games.errors import BadInput, Illegal

if TYPE_CHECKING:
    from gpiozero import Factory

    from drivers.wifi import Radio
    from firmware_host.appliance.wifi import WifiClient
    from firmware_host.build_box import BoxParts
    from firmware_host.voice.client import VoiceClient
    from firmware_host.web.host import Laptop
    from firmware_host.web.phones import PhoneClient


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
    hdmi: bool = False  # the big screen's page goes to this Pi's HDMI port


class World(NamedTuple):
    """All that a daemon takes from outside, so that a test can supply its own."""

    clock: Callable[[], float] = time.monotonic
    rng: Random = SystemRandom()
    environ: Mapping[str, str] = os.environ
    threads: bool = True  # without them, the caller polls the panel and the pads
    evdev: Callable[[], Any] = lambda: None  # only `tablepop run` reaches for real keyboards
    root: Path = Path("/")  # of /sys, for lamps and the supply
    radio: "Radio | None" = None  # a stand-in; only the installed unit gets the real one
    boot: str = ""  # which power-on this is; without it, no lobby outlasts a restart
    calendar: Callable[[], float] = time.time


class Built(Struct, frozen=True):
    daemon: Daemon
    gateway: Gateway
    box: "BoxParts | None"
    voice: "VoiceClient"
    phones: "PhoneClient"


@contextmanager
def build(launch: Launch, pins: "Factory | None", world: World) -> Iterator[Built]:
    """Without `pins` there is no panel. On leaving, the journal is flushed and the parts closed."""
    jobs = Jobs(Background(world.threads))
    with ExitStack() as parts:
        writer = Worker(done=jobs.wake)
        games = {name: show.rules for name, show in SHOWS.items()}
        journal = Journal(launch.data_dir, writer, games, must_start=launch.appliance)
        parts.callback(journal.close)
        power = PowerSwitch(world.environ)
        core = _core(launch, journal, jobs, world, has_box=pins is not None)
        tv = launch.hdmi and pins is None
        core.do(Report({"panel": pins is not None, "tv": tv, "can_power_off": power.is_watched}))
        keeper = LobbyKeeper(core, world.boot, world.calendar)
        if world.boot and "game" not in launch.overridden:
            keeper.restore()
        gateway = Gateway(core, jobs)
        box = None
        if pins is not None:
            from firmware_host.build_box import BoxParts

            box = BoxParts(core, gateway, launch, pins, world, parts)
        if world.threads:
            writer.start()
        voice = _voice(gateway, launch, world, parts)
        wifi = _wifi(core, jobs, world) if world.radio or launch.appliance else None
        phones, others = _web(core, gateway, launch, voice, wifi, parts)
        clients = [*(box.clients(voice.on) if box else ()), voice, phones, *others, power]
        clients += [keeper] if world.boot else []
        if launch.hdmi and (folder := world.environ.get("RUNTIME_DIRECTORY")):
            from firmware_host.appliance.hdmi import HdmiPage

            clients.append(HdmiPage(gateway, phones.service, Path(folder)))
        _check_decks_and_disk(core, launch, jobs)
        head_start = box.client.head_start if box else lambda: 0.0
        daemon = Daemon(jobs, core, clients, Notifier(world.environ, world.clock), head_start)
        yield Built(daemon, gateway, box, voice, phones)


def _core(launch: Launch, journal: Journal, jobs: Jobs, world: World, has_box: bool) -> Core:
    settings, folder = launch.settings, launch.data_dir
    said = asdict(settings) | asdict(settings.popper) | asdict(settings.voice)
    flags = {name: said[name] for name in launch.overridden}
    overrides = OptionOverrides(
        said | launch.overridden, flags | ({"easy": True} if launch.easy else {})
    )
    library = DeckLibrary(folder, jobs.background, world.threads)
    library.tidy()
    buttons = range(1, len(settings.pins.seats) + 1) if has_box else ()
    core = Core(SHOWS, folder, journal, library, world.clock, world.rng, overrides, buttons)
    try:
        by_flag = "game" in launch.overridden
        start_as_told(core, settings.game, launch.players, settings.mode, launch.robots, by_flag)
    except Illegal as refusal:
        raise BadInput(str(refusal)) from None
    for problem in launch.problems:
        core.do(Warn(f"settings: {problem}", problem))
    if launch.phones:
        core.do(TurnPhonesOn())
    return core


def _voice(gateway: Gateway, launch: Launch, world: World, parts: ExitStack) -> "VoiceClient":
    from firmware_host.voice.client import VoiceClient

    voice = VoiceClient(gateway, SHOWS.values(), launch.data_dir, world.threads)
    parts.callback(voice.close)
    return voice


def _wifi(core: Core, jobs: Jobs, world: World) -> "WifiClient | None":
    from drivers.wifi.nmcli import installed_radio
    from firmware_host.appliance.wifi import WifiClient

    radio = world.radio or installed_radio(world.environ)
    return WifiClient(core, radio, jobs) if radio else None


def _web(
    core: Core,
    gateway: Gateway,
    launch: Launch,
    voice: "VoiceClient",
    wifi: "WifiClient | None",
    parts: ExitStack,
) -> tuple["PhoneClient", list[Client]]:
    """The phones' client, and the others that need no box."""
    from firmware_host.controllers.robots import Robots
    from firmware_host.core.house_deck import HouseDeckClient
    from firmware_host.shows.deck_preview import card_warnings
    from firmware_host.web.host import HostServices
    from firmware_host.web.phones import PhoneClient

    on_a_pi = core.status.panel or core.status.tv
    laptop = None if on_a_pi else _laptop(launch, gateway.jobs, voice)
    findings = partial(_findings, launch, on_a_pi)
    warnings = card_warnings if core.status.panel else lambda *_: []  # they are about the panel
    services = HostServices(launch.data_dir, warnings, findings, wifi, laptop)
    folders = {name: show.web for name, show in SHOWS.items() if show.web}
    phones = PhoneClient(gateway, launch.settings.phones, folders, voice.listen, services)
    parts.callback(phones.service.close)
    house = HouseDeckClient(core, SHOWS.values(), gateway.jobs)
    return phones, [phones.service, house, Robots(gateway), *([wifi] if wifi else [])]


def _laptop(launch: Launch, jobs: Jobs, voice: "VoiceClient") -> "Laptop":
    from firmware_host.voice.fetching import VoiceFetcher
    from firmware_host.web.host import Laptop

    fetcher = VoiceFetcher(launch.data_dir, jobs.background, voice.change_engine)
    return Laptop(launch.settings.phones.host, fetcher.start, fetcher.progress)


def _findings(launch: Launch, on_a_pi: bool) -> list[Any]:
    from firmware_host.appliance.doctor.system import check_files
    from firmware_host.plumbing.child import in_child

    if not on_a_pi:
        rules = {name: show.rules for name, show in SHOWS.items()}
        return in_child(check_files, launch.data_dir, rules, launch.problems)
    from firmware_host.appliance.doctor.checkup import findings_in_play

    return in_child(findings_in_play, launch.settings, launch.data_dir, launch.problems)


def _check_decks_and_disk(core: Core, launch: Launch, jobs: Jobs) -> None:
    """Warn of a broken deck, or of a disk that forgets. Reading decks is done off the loop."""

    def look() -> list[Warn]:
        warnings = [Warn(f"decks: {text}", text) for text in core.matches.deck_problems()]
        if launch.appliance:
            from firmware_host.appliance.health import forgetful

            if kind := forgetful(launch.data_dir):
                text = f"Games are saved on {kind}, so a restart will lose them."
                warnings.append(Warn("disk", text))
        return warnings

    def tell(looked: Future[list[Warn]]) -> None:
        for warning in looked.result():
            core.do(warning)

    jobs.in_background(look, tell)


def start_as_told(
    core: Core,
    game: str | None,
    players: Sequence[int],
    mode: str | None,
    robots: Sequence[int] = (),
    insist: bool = False,
) -> None:
    """A game with its mode and players starts at once, unless an unfinished one is on offer.

    It then has no opening, unless every game is to have one.
    With `insist`, an unfinished game of another kind only keeps it waiting in the lobby, since
    starting would end that game. Raises Illegal if it cannot start.
    """
    told = game in core.matches.shows and players and mode
    if told:  # whoever typed all that is no small child
        core.do(Unlock())
    unfinished = [saved.header.game for saved in core.matches.resumable()]
    if unfinished and (game in unfinished or not insist):
        return
    core.do(SeatAtStart(tuple(seat for seat in players if seat not in robots), tuple(robots)))
    if told and game:
        core.do(OpenLobby(game))
        show = core.matches.shows[game]
        core.matches.prepare(show, GameOptions(core, show).decks, wait=True)
        if not unfinished:
            core.do(Start(players[0]))
            if core.options.get(OPENING) == "new" and core.match and core.match.opening:
                core.do(SkipOpening())
