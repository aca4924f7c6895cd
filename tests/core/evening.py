"""The core alone, on a jumped clock: commands in, views out, and no display."""

import math
from random import Random

from firmware_host.cards.library import DeckLibrary
from firmware_host.core.commands.game import OpenLobby, Resume, SetOption, Start, Unlock
from firmware_host.core.commands.guests import Enter, PhonesOnline
from firmware_host.core.commands.play import Answer, MoveOn
from firmware_host.core.commands.seats import Connect, Rename, Sit
from firmware_host.core.core import Core
from firmware_host.core.options import OptionOverrides
from firmware_host.core.seats import BOX, Controller, phone
from firmware_host.plumbing.jobs import Worker
from firmware_host.shows import SHOWS
from firmware_host.store.journal import Journal
from games.errors import Illegal

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")


class Evening:
    """`Evening(tmp_path, "butt-hurt", 3, mode="box")` starts that game at once."""

    def __init__(self, folder, game=None, players=0, seed=1, settings=(), flags=(), **options):
        self.folder, self.now, self.rng, self.cues = folder, 0.0, Random(seed), []
        self.switch_on(settings, flags)
        if game:
            self.gather(game, players, **options)
        if players:
            self.do(Start(1))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.core.journal.close()

    def switch_on(self, settings=(), flags=()):
        self._online = ()
        rules = {name: show.rules for name, show in SHOWS.items()}
        journal = Journal(self.folder, Worker(lambda: None), rules)
        settings = {"opening": "never"} | dict(settings)
        given, rng = OptionOverrides(settings, dict(flags)), Random(self.rng.random())
        self.core = Core(
            SHOWS,
            self.folder,
            journal,
            DeckLibrary(self.folder, in_child=False),
            lambda: self.now,
            rng,
            given,
        )

    def restart(self, settings=(), flags=()):
        self.core.journal.close()
        self.switch_on(settings, flags)

    def resume(self):
        self.do(Unlock(), Resume(self.core.matches.unfinished().id))

    def gather(self, game, players=0, **options):
        self.do(Unlock(), OpenLobby(game), *(SetOption(*option) for option in options.items()))
        for seat in range(1, players + 1):
            self.do(Sit(seat), Rename(seat, NAMES[seat - 1]))

    def do(self, *commands, by=BOX):
        for command in commands:
            self.core.do(command, by)
            self._store()

    def refusal(self, command, by=BOX):
        try:
            self.do(command, by=by)
        except Illegal as refusal:
            return str(refusal)
        return None

    def _store(self):
        self.core.journal.commit(self.now)
        self.cues += self.core.take_cues()

    def wait(self, seconds=math.inf):
        """By default, until the core waits for a press."""
        until = self.now + seconds
        while self.core.deadline() < until and not (until == math.inf and self.core.beat_waits()):
            self.now = max(self.now, self.core.deadline())
            self.core.tick(self.now)
            self._store()
        self.now = self.now if until == math.inf else until

    def phone(self, seat, name=""):
        self.do(Enter(name, seat), by=(joined := phone(f"phone {seat} {name}")))
        return joined

    def arrive(self, *names):
        """Each gives a name on a phone, which then stays on the line."""
        phones = [phone(f"phone of {name}") for name in names]
        for name, each in zip(names, phones, strict=True):
            self.do(Enter(name), by=each)
        self.online(*self._online, *phones)
        return phones

    def online(self, *phones):
        self._online = phones
        self.do(PhonesOnline(frozenset(each.id for each in phones)))

    def pad(self, name="pad"):
        self.do(Connect(True), by=(plugged := Controller("pad", name)))
        return plugged

    @property
    def match(self):
        return self.core.match

    def vote(self, votes):
        for seat, named in votes.items():
            self.do(Answer(seat, self.match.prompts[seat].numbered(named).then))

    def answer(self, seat):
        choice = self.rng.choice(self.match.prompts[seat].choices)
        while callable(choice.then):
            choice = self.rng.choice(choice.then().choices)
        self.do(Answer(seat, choice.then))

    def step(self):
        if self.match.beat:
            self.do(MoveOn())
        else:
            self.answer(self.rng.choice(self.match.owing))

    def until(self, done):
        for _ in range(20_000):
            if done():
                return
            self.step()
        raise AssertionError("it never came")

    def play_to_the_end(self):
        self.until(lambda: self.match.game.over and not self.match.beat)
