"""The flags that `run` and `sim` share, and running a daemon until it is told to stop."""

import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from firmware_host import __version__
from firmware_host.build import Built, Launch
from firmware_host.cli.options import Command, place_options
from firmware_host.core.commands.box import Report
from firmware_host.daemon import Daemon
from firmware_host.plumbing.memory import give_back_large_blocks
from firmware_host.settings import Settings, load_settings, places, salvage_settings
from firmware_host.shows import SHOWS
from games.errors import BadInput
from games.rules import Player, Setup
from games.text import quoted

STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK")  # no system has them all


def launch_options(command: Command) -> Command:
    def choice(name: str, values: list[str], text: str) -> Any:
        return click.option(name, type=click.Choice(values, case_sensitive=False), help=text)

    for option in (
        click.option("--phones", is_flag=True, help="Turn phones and the TV on."),
        click.option("--easy", is_flag=True, help="Mark what was seen, and suggest each choice."),
        click.option("--robots", metavar="2,5", help="The seats among --players that are robots."),
        click.option("--players", metavar="1,2,5", help="The seats; the first listed starts."),
        choice("--ballot", ["tap", "pass", "cards"], "How secret votes are cast."),
        choice("--mode", ["box", "full"], "With the published box, or without."),
        choice("--game", list(SHOWS), "Skip the menu."),
    ):
        command = option(command)
    return place_options(command)


def read_launch(
    config: Path | None,
    data_dir: Path | None,
    players: str | None,
    appliance: bool = False,
    *,
    robots: str | None = None,
    easy: bool = False,
    phones: bool = False,
    **flags: str | None,
) -> Launch:
    if (robots is not None or (easy and players)) and not flags.get("mode"):
        flags["mode"] = "full"
    if not SHOWS:  # an environment made before the games had entry points
        raise BadInput("no games are installed: run `make play`, or pip install Tablepop again")
    file = places.config_file(config)
    written, problem = (
        salvage_settings(file, SHOWS) if appliance else (load_settings(file, SHOWS), None)
    )
    settings = replace(written, **{name: value for name, value in flags.items() if value})
    if settings.ballot == "cards" and not settings.mode:
        settings = replace(settings, mode="box")
    seats = _seats(players) if players is not None else ()
    problem = problem or _clash(settings)
    if problem and not appliance:
        raise BadInput(problem)
    robot_seats = _seats(robots, "--robots") if robots is not None else ()
    if seats:
        _check_seats(settings, seats)
    if robot_seats:
        _check_robots(settings, seats, robot_seats)
    if easy:
        _check_easy(settings)
    problems = (problem,) if problem else ()
    overridden = {name: getattr(written, name) for name, value in flags.items() if value}
    if problem and settings.family:  # as a flag would, it beats a saved "off"
        overridden["family"] = True
    folder = places.data_dir(data_dir)
    return Launch(
        settings,
        folder,
        seats,
        appliance,
        problems=problems,
        overridden=overridden,
        robots=robot_seats,
        easy=easy,
        greet=True,
        phones=phones,
    )


def _seats(players: str, flag: str = "--players") -> tuple[int, ...]:
    words = players.replace(",", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 5 for word in words):
        raise BadInput(f"{flag} takes seat numbers such as 1,2,5, not {quoted(players)}")
    return tuple(map(int, words))


def _clash(settings: Settings) -> str | None:
    if settings.ballot == "cards" and settings.mode == "full":
        return "the ballot cards needs the real game's cards: choose mode box, or another ballot"
    show = SHOWS.get(settings.game or "")
    if show and settings.mode == "box" and not show.published:
        return f"{show.title} has no real game to play beside: choose mode full"
    if show and settings.family and show.adult:
        return f"the setting family hides {show.title}: choose another game"
    return None


def _check_seats(settings: Settings, seats: tuple[int, ...]) -> None:
    if not settings.game:
        raise BadInput("--players needs --game")
    players = tuple(Player(seat, "") for seat in seats)
    try:
        SHOWS[settings.game].rules.start(Setup("full", players, seats[0]))
    except BadInput as error:
        raise BadInput(f"--players: {error}") from None


def _check_robots(settings: Settings, seats: tuple[int, ...], robots: tuple[int, ...]) -> None:
    if not (seats and settings.game):
        raise BadInput("--robots needs --players, which lists the robots' seats too")
    players = tuple(Player(seat, "") for seat in seats)
    setup = Setup(settings.mode or "full", players, seats[0], {"robots": robots})
    try:
        SHOWS[settings.game].rules.start(setup)
    except BadInput as error:
        raise BadInput(f"--robots: {error}") from None


def _check_easy(settings: Settings) -> None:
    show = SHOWS.get(settings.game or "")
    if show and not any(option.key == "easy" for option in show.options):
        raise BadInput(f"--easy: {show.title} has no easy play")
    if settings.mode == "box":
        raise BadInput("--easy needs mode full: with the real game the box cannot see the board")


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="tablepop: %(message)s")


def run_until_stopped(daemon: Daemon) -> None:
    give_back_large_blocks()
    for number in (each for each in signal.Signals if each.name in STOP_SIGNALS):
        if signal.getsignal(number) != signal.SIG_IGN or number.name != "SIGHUP":  # nohup
            signal.signal(number, lambda *_: daemon.jobs.stop())
    daemon.core.do(Report({"version": __version__}))
    daemon.run()


def next_launch(launch: Launch, built: Built) -> Launch | None:
    """For a daemon that has stopped so as to start again. No game begins, and phones find it."""
    if not built.daemon.jobs.start_again:
        return None
    server, settings = built.phones.service.server, launch.settings
    phones = replace(settings.phones, port=server.port) if server else settings.phones
    return replace(launch, settings=replace(settings, phones=phones), players=(), robots=())


SIGNS_OF_A_DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")  # they would seize the terminal


def open_browser(address: str) -> None:
    """On a thread, since some browsers do not return until their window is closed."""
    if sys.platform in ("darwin", "win32") or any(map(os.environ.get, SIGNS_OF_A_DESKTOP)):
        threading.Thread(target=_open, args=(address,), name="browser", daemon=True).start()


def _open(address: str) -> None:
    import webbrowser  # a box has no use for it

    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if browser.name.rpartition("/")[2] not in TEXT_BROWSERS:
            browser.open(address)
