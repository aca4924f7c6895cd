"""Every released name is still there with its arguments, and costs today's code nothing."""

import json
import subprocess
import sys
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[2]

# Each runs in a process of its own, because the old names change today's classes.
CHECK = """
import importlib, json, sys
from operator import attrgetter
from tests.released.names import arguments

import firmware_host.stage

for path, released in json.load(open(sys.argv[1])).items():
    module, name = path.split(":")
    try:
        today = arguments(attrgetter(name)(importlib.import_module(module)))
    except (ImportError, AttributeError):
        today = "GONE"
    print(json.dumps([path, released, today]))
"""
PROGRAM = """
import itertools, sys
from pathlib import Path
from queue import SimpleQueue
from random import Random

from drivers.buzzer import Buzzer
from drivers.controls import Controls, Press
from drivers.pads import Pads
from drivers.panel import Panel
from drivers.virtual.panel import VirtualPanel
from drivers.virtual.pins import VirtualPins
from firmware_host.build import panel_wiring
from firmware_host.daemon import Daemon
from firmware_host.phones.desk import PhoneDesk
from firmware_host.remote.pad_desk import PadDesk
from firmware_host.remote.pages import public_page
from firmware_host.remote.turns import Turns
from firmware_host.scenes.options import Options
from firmware_host.scenes.play import Play
from firmware_host.settings import Settings
from firmware_host.shelf import Shelf
from firmware_host.shows import SHOWS
from firmware_host.stage import Stage
from firmware_host.store.journal import Journal
from firmware_host.systemd import Notifier
from firmware_host.table.dealer import Dealer
from firmware_host.table.table import Table
from firmware_host.worker import Worker

folder, settings, events, clock = Path(sys.argv[1]), Settings(), SimpleQueue(), lambda: 0.0
factory = VirtualPins(clock).factory
journal = Journal(folder, Worker(lambda: None), {n: s.rules for n, s in SHOWS.items()})
dealer = Dealer(SHOWS, journal, shelf=Shelf(folder), seed=lambda: "seed", family=False)
controls = Controls(factory, settings.pins.buttons(), None, clock, events.put)
table = Table(settings, clock, journal, dealer, controls, lambda: False, Random(1))
stage = Stage(table=table, extras=lambda back: [])
turns = Turns(stage, itertools.count(1))
pads = Pads(events.put, clock, (), ())
desks = PadDesk(stage, turns, pads), PhoneDesk(stage, turns, print, False)
table.controllers += desks
with VirtualPanel().attached():
    panel = Panel(panel_wiring(settings), factory, clock)
    daemon = Daemon(events, stage, panel, Buzzer(factory, None, clock), desks, Notifier({}, clock))
    table.party.seats = {1, 2, 3}
    stage.scene = Play(table, Options(table, SHOWS["butt-hurt"]).begin(1), stage.menu.home)
    assert turns.pick(2, turns.of(2).number, 0)
    daemon.step()
    phase = public_page(stage)["phase"]
    print(isinstance(daemon.stage.play, Play), table.sitting.game.votes, phase)
    print("1/3 in" in daemon.frame.words)
"""
BUILT = """
import sys
from pathlib import Path
from tests.table import Box

with Box(Path(sys.argv[1]), (1, 2, 3), game="butt-hurt", mode="full") as box:
    box.tap({1: 2})
    print("firmware_host.released" in sys.modules)
    print(box.built.phones.switch.code == "", box.daemon.stage.table.sitting.game.votes)
"""


def run(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True).splitlines()


def takes(released, today, renamed):
    """Whether every call that the release took still binds in the same way."""
    old, new = released.split(), (today or "").split()
    if old[:1] == ["self"]:  # nobody passes it by name
        old, new = old[1:], new[1:]
    if new[:1] == ["*args"]:
        return True
    by_place = [[a for a in each if not a.startswith("*,")] for each in (old, new)]
    pairs = [*zip(*by_place, strict=False)]
    pairs += [(a, b) for a in old for b in new if a[:2] == "*," and a.strip("=") == b.strip("=")]

    def same(a, b):
        named = b.strip("=") in (a.strip("="), renamed.get(a.strip("=")))
        return named and (b.endswith("=") or not a.endswith("="))

    added = set(new) - {b for _, b in pairs}
    optional = all(b.endswith("=") or (b[0] == "*" and b[1] != ",") for b in added)
    return len(pairs) == len(old) and all(same(*pair) for pair in pairs) and optional


def test_every_released_name_takes_its_released_arguments():
    renamed = json.loads(
        run("from firmware_host.released.table import *; import json; print(json.dumps(KEYWORDS))")[
            0
        ]
    )
    found = [*map(json.loads, run(CHECK, Path(__file__).with_name("3a5b895") / "names.json"))]
    assert len(found) > 1500
    broken = [
        f"{path}({released}) is now {today}"
        for path, released, today in found
        if today == "GONE" or (released is not None and not takes(released, today, renamed))
    ]
    assert not broken, "\n".join(broken)


def test_a_program_that_puts_a_daemon_together_as_the_release_did_still_plays(tmp_path):
    assert run(PROGRAM, tmp_path) == ["True {2: 1} play", "True"]


def test_the_old_names_are_loaded_only_by_a_program_that_uses_one(tmp_path):
    assert run(BUILT, tmp_path) == ["False", "True {1: 2}"]


def test_nothing_of_ours_imports_them():
    graph = grimp.build_graph("firmware_host", cache_dir=None)
    assert graph.find_downstream_modules("firmware_host.released", as_package=True) == set()
