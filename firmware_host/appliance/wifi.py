"""Keeps the box on a network: one that it knows, one that the host names, or its own hotspot."""

import logging
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from random import SystemRandom
from typing import NamedTuple

from msgspec import Struct

from drivers import PartError
from drivers.wifi import (
    JoinNetwork,
    NearbyNetwork,
    Radio,
    RadioState,
    Rejoin,
    Scan,
    StartHotspot,
    SwitchOn,
)
from firmware_host.core.client import Client, Cue, Hotspot, WifiStatus
from firmware_host.core.commands.box import Report, Warn
from firmware_host.core.core import Core
from firmware_host.plumbing.jobs import Jobs, log_fault
from games.errors import Illegal
from games.text import clean

# Neither a name nor a password has a sign that the QR code's format would need escaped.
LETTERS = "abcdefghjkmnpqrstuvxyz23456789"  # none that looks like another, or like two
PASSWORD_LENGTH = 10  # as many as fit beside the QR code


def new_name() -> str:
    return f"Tablepop-{SystemRandom().randrange(10, 100)}"


def new_password() -> str:
    """A random password. It begins with no hex digit, since some phones take all hex for a key."""
    rng = SystemRandom()
    return rng.choice("ghjkpqrstuvxyz") + "".join(rng.choices(LETTERS, k=PASSWORD_LENGTH - 1))


@lru_cache(maxsize=1)
def sign_for(name: str, password: str) -> Hotspot:
    import segno  # late: most boxes never start the hotspot

    fields = f"T:WPA;S:{name};P:{password}" if password else f"T:nopass;S:{name}"
    matrix = segno.make_qr(f"WIFI:{fields};;").matrix
    return Hotspot(name, password, tuple("".join(".#"[dark] for dark in row) for row in matrix))


log = logging.getLogger(__name__)

FIRST_LOOK_S = 2.0  # well after the first frame
LOOK_S = 15.0
PATIENCE_S = 45.0  # for NetworkManager to find a known network by itself
RETRY_S = 180.0  # between looks for a known network from an unused hotspot
ADDRESS_S = 30.0  # for the first phone on the hotspot to get an address
GOODBYE_S = 1.0  # for the answer to reach the host's phone, before its network goes
MOST_NEARBY = 30
JOINING = "Joining…"


class KeptWifi(Struct):
    name: str = ""  # the hotspot's
    password: str = ""
    stays: bool = False  # the hotspot was chosen over a network, so it outlasts a restart
    country: str = ""
    open: bool = False  # the owner chose to do without the password


class Outcome(NamedTuple):
    problem: str = ""
    joined: str = ""


class RadioNews(NamedTuple):
    state: RadioState | None
    sign: Hotspot | None
    outcome: Outcome


def _connection(state: RadioState | None) -> tuple[object, ...]:
    return (state.network, state.hotspot, state.cable) if state else ()


class WifiClient(Client):
    """Decides on the loop what the radio should do, and has it done off the loop, job by job."""

    def __init__(self, core: Core, radio: Radio, jobs: Jobs) -> None:
        self.state: RadioState | None = None
        self.sign: Hotspot | None = None  # while the hotspot is up
        self.nearby: list[NearbyNetwork] = []  # a hotspot cannot scan, so this is from before
        self.problem = ""  # the last, until the connection changes or somebody asks it to
        self.kept = core.journal.recall("wifi", KeptWifi, KeptWifi())
        self._core, self._radio, self._loop = core, radio, jobs
        self._jobs: list[tuple[str, Callable[[], Outcome]]] = []  # each with what it does, in words
        self._joining: Callable[[], None] | None = None
        self._next_look = core.clock() + FIRST_LOOK_S
        self._quiet_since = core.clock()  # when the network was last there, or the hotspot used
        self._restored = False
        self._had_guests = False  # on this hotspot
        self._unserved_since = math.inf  # when a phone was first seen with no address
        self._stuck = False
        self._password_stays = False  # it has worked for a phone, or the owner said to keep it

    @property
    def doing(self) -> str:
        """The change that is under way, in words. Empty if there is none."""
        return JOINING if self._joining else next((words for words, _ in self._jobs if words), "")

    @property
    def country(self) -> str:
        return self.kept.country or (self.state.country if self.state else "")

    def start_hotspot(self) -> None:
        state = self._radio_state()
        self.kept.stays |= bool(state.network or state.cable)
        self._keep()
        self._change("Starting the hotspot…", self._host)

    def change_password(self) -> None:
        self.kept.password, self.kept.open = "", False
        self.start_hotspot()

    def drop_password(self) -> None:
        self.kept.open, self._stuck = True, False
        self.start_hotspot()

    def keep_password(self) -> None:
        self._password_stays, self._stuck = True, False

    def leave_hotspot(self) -> None:
        self.kept.stays = False
        self._keep()
        self._change("Looking for known Wi-Fi…", partial(self._go_back, asked=True))

    def keep_hotspot(self) -> None:
        """Put off the look for a known network, since somebody may be scanning the code."""
        self._quiet_since = self._core.clock()

    def scan(self) -> None:
        if self._radio_state().on and not self._radio_state().hotspot and not self.doing:
            self._start("Looking for networks…", self._scan)

    def set_country(self, country: str) -> None:
        self._radio_state()
        self.kept.country = country
        self._keep()
        self._change("Switching on…", self._switch_on)

    def join(self, order: JoinNetwork, country: str = "") -> None:
        from_hotspot = self._radio_state().hotspot
        if self.doing == JOINING:
            raise Illegal("The box is joining a network already.")
        self.kept.country = country or self.kept.country
        self._keep()
        self._joining = partial(self._change, JOINING, partial(self._join, order, from_hotspot))
        self._next_look = self._core.clock() + GOODBYE_S

    def _radio_state(self) -> RadioState:
        if self.state is None:
            raise Illegal("This box has no Wi-Fi that it can work.")
        return self.state

    def _keep(self) -> None:
        kept = self.kept
        kept.name, kept.password = kept.name or new_name(), kept.password or new_password()
        self._core.journal.remember("wifi", kept)

    def deadline(self) -> float:
        return self._next_look if self._joining or not self._jobs else math.inf

    def tick(self, now: float) -> None:
        self._next_look = now + LOOK_S
        joining, self._joining = self._joining, None
        joining() if joining else self._start("", Outcome)

    def publish(self, cues: Sequence[Cue]) -> None:
        orders = {
            "wifi start": self.start_hotspot,
            "wifi stop": self.leave_hotspot,
            "wifi new password": self.change_password,
            "wifi no password": self.drop_password,
            "wifi keep password": self.keep_password,
            "wifi keep": self.keep_hotspot,
        }
        for cue in (cue for cue in cues if cue.name in orders):
            orders[cue.name]()
        state = self.state
        status = state and WifiStatus(
            state.on, clean(state.network), state.cable, self.sign, self.doing, self._stuck
        )
        if status != self._core.status.wifi:
            self._core.do(Report({"wifi": status}))

    def _finished(self, job: Future[RadioNews]) -> None:
        news, old_state, old_sign = job.result(), self.state, self.sign
        (changed, _), self.state, self.sign = self._jobs.pop(0), news.state, news.sign
        self._run_next()
        if self.state and _connection(self.state) != _connection(old_state):
            self._drop_old_warnings(self.state)
        if changed:
            self.keep_hotspot()
            self._tell(news.outcome)
        is_new = changed and self.sign and self.sign != old_sign
        if is_new and self._core.show and self._core.phones_code:
            self._tell_phones_to_move("The box has started its own Wi-Fi.")
        if self.state and not self.doing:
            self._watch_addresses(self.state, self._core.clock())
            self._decide(self.state, self._core.clock())

    def _watch_addresses(self, state: RadioState, now: float) -> None:
        """Notice the fault of the BCM43430/2 chip: with a password, no phone gets an address.

        A phone soon gives up and leaves, so the finding outlasts it.
        """
        self._password_stays |= state.address_taken and not self.kept.open
        if self._password_stays or self.kept.open or not state.hotspot:
            self._unserved_since, self._stuck = math.inf, False
        elif state.guests:
            self._unserved_since = min(self._unserved_since, now)
            self._stuck = now >= self._unserved_since + ADDRESS_S

    def _drop_old_warnings(self, state: RadioState) -> None:
        """The connection has changed, so take down what was said of the last one."""
        self._core.do(Warn("wifi moved"))
        if any(_connection(state)):
            self._set_problem("")

    def _tell(self, outcome: Outcome) -> None:
        if outcome.problem and outcome.problem != self.problem:
            log.warning("%s", outcome.problem)
            self._set_problem(outcome.problem)
        if outcome.joined:
            self.kept.stays = False
            self._keep()
            self._tell_phones_to_move(f"The box is on Wi-Fi {clean(outcome.joined)}.")

    def _set_problem(self, problem: str) -> None:
        self.problem = problem
        self._core.do(Warn("wifi", problem))

    def _tell_phones_to_move(self, why: str) -> None:
        self._core.do(Warn("wifi moved", f"{why} Phones: join it, and scan again."))

    def _decide(self, state: RadioState, now: float) -> None:
        self._had_guests = state.hotspot and (self._had_guests or state.guests > 0)
        if not self._restored:
            self._restored = True
            self._restore(state)
        elif state.hotspot:
            # In a game its phones may only be asleep. If none came, they await their own router.
            if state.guests or (self._core.match and self._had_guests) or self.kept.stays:
                self._quiet_since = now
            elif now >= self._quiet_since + RETRY_S and (state.knows_a_network or state.cable):
                self._start("Looking for known Wi-Fi…", partial(self._go_back, asked=False))
        elif state.network or state.cable or not (state.on or self._core.status.tv):
            self._quiet_since = now  # a radio that is off waits for a press, but a TV has no button
        elif now >= self._quiet_since + PATIENCE_S:
            self._keep()
            self._start("Starting the hotspot…", self._host)

    def _restore(self, state: RadioState) -> None:
        """Set the country and the hotspot again, since the system forgets both at each boot."""
        self.keep_hotspot()
        if not self.kept.password if state.hotspot else self.kept.stays:  # lost, or wanted
            self.start_hotspot()
        elif self.kept.country not in ("", state.country):
            self.set_country(self.kept.country)

    def _change(self, doing: str, job: Callable[[], Outcome]) -> None:
        """Start a change that somebody asked for, and clear the warnings of the last one."""
        self._set_problem("")
        self._core.do(Warn("wifi moved"))
        self._start(doing, job)

    def _start(self, doing: str, job: Callable[[], Outcome]) -> None:
        self._jobs.append((doing, job))
        if len(self._jobs) == 1:
            self._run_next()

    def _run_next(self) -> None:
        if self._jobs:
            self._loop.in_background(partial(self._work, self._jobs[0][1]), self._finished)

    # All below runs off the loop.

    def _work(self, job: Callable[[], Outcome]) -> RadioNews:
        state, sign, outcome = None, None, Outcome()
        try:
            try:
                outcome = job()
            except PartError as error:
                outcome = Outcome(f"Wi-Fi: {clean(str(error))}")
            if (state := self._radio.look()) and state.hotspot:
                sign = sign_for(self.kept.name, "" if self.kept.open else self.kept.password)
        except PartError as error:
            log.debug("cannot see the Wi-Fi: %s", error)  # as while NetworkManager starts
        except Exception as fault:
            log_fault(fault)
        return RadioNews(state, sign, outcome)

    def _switch_on(self) -> Outcome:
        self._radio.obey(SwitchOn(self.kept.country))
        return Outcome()

    def _scan(self) -> Outcome:
        self._radio.obey(Scan())
        strongest: dict[str, NearbyNetwork] = {}
        for network in self._radio.nearby():
            strongest.setdefault(network.name, network)
        strongest.pop(self.kept.name, None)
        self.nearby = list(strongest.values())[:MOST_NEARBY]
        return Outcome()

    def _host(self) -> Outcome:
        self._switch_on()
        if not (state := self._radio.look()) or not state.hotspot:
            self._scan()
        password = None if self.kept.open else self.kept.password
        self._radio.obey(StartHotspot(self.kept.name, password))
        return Outcome()

    def _go_back(self, asked: bool) -> Outcome:
        self._radio.obey(Rejoin())
        state = self._radio.look() or RadioState()
        if state.network or state.cable:
            return Outcome(joined=state.network if asked else "")
        self._host()
        return Outcome("No known Wi-Fi is in reach, so the hotspot is back." if asked else "")

    def _join(self, order: JoinNetwork, from_hotspot: bool) -> Outcome:
        try:
            self._switch_on()
            self._radio.obey(order)
        except PartError as error:
            self._host() if from_hotspot else self._go_back(asked=False)
            state = self._radio.look() or RadioState()
            back = "The hotspot is back." if state.hotspot else ""
            return Outcome(clean(f"Could not join {order.name}. {error} {back}"))
        return Outcome(joined=order.name)
