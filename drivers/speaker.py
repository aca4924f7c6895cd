"""A speaker on an ALSA sound card, found by its id because card numbers move."""

import re
import subprocess
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from drivers import PartError

RATE = 48_000  # the one rate that every cheap USB card and every TV takes
PERIOD = 480  # samples a write: ALSA keeps four of them, so a hush is heard within 40 ms
LISTINGS = Path("/proc/asound")
_ENTRY = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_PLAYS = re.compile(r"^(\d+)-00: .* : playback \d", re.MULTILINE)
# The outputs' controls. A microphone has a playback level too, which would howl.
_OUTPUT = re.compile(r"'(Master|PCM|Speaker|Headphone)',(\d+)\n")
_BELOW_0_DB = re.compile(r"Playback -?\d+ \[\d+%\] \[-[\d.]+dB\]")


class SoundCard(NamedTuple):
    id: str
    socket: str  # "usb", "jack", "hdmi", or "" for any other
    name: str


def sound_cards(listings: Path = LISTINGS) -> list[SoundCard]:
    """The cards that can play. A webcam or a microphone is a card too, but only records."""
    try:
        entries = _ENTRY.findall((listings / "cards").read_text(errors="replace"))
        playing = set(map(int, _PLAYS.findall((listings / "pcm").read_text(errors="replace"))))
    except OSError:
        return []
    return [
        SoundCard(card_id, _socket(card_id, driver), name)
        for number, card_id, driver, name in entries
        if int(number) in playing
    ]


def _socket(card_id: str, driver: str) -> str:
    if driver == "USB-Audio":
        return "usb"
    return "jack" if card_id == "Headphones" else "hdmi" if card_id.startswith("vc4hdmi") else ""


def open_pcm(device: str) -> Any:
    """One channel of 16-bit samples at RATE, through pyalsaaudio."""
    try:
        import alsaaudio
    except ImportError:
        mend = "Run the installer; in a checkout, run: pip install '.[speaker]'"
        raise PartError("the ALSA library, pyalsaaudio, is not installed", mend) from None
    pcm = alsaaudio.PCM(alsaaudio.PCM_PLAYBACK, device=device)
    # Debian 12 has release 0.8, which knows only these setters. Later ones deprecate them.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pcm.setchannels(1)
        pcm.setformat(alsaaudio.PCM_FORMAT_S16_LE)
        pcm.setrate(RATE)
        pcm.setperiodsize(PERIOD)
    turn_up(device.partition("CARD=")[2])
    return pcm


def turn_up(card_id: str) -> None:
    """Raises the card's outputs to 0 dB, since alsa-utils starts a new card at -20 dB.

    That package has amixer too, so where amixer is missing nothing needs raising.
    """

    def amixer(*words: str) -> str:
        command = ("amixer", "--card", card_id, *words)
        return subprocess.run(command, capture_output=True, timeout=2).stdout.decode("latin-1")

    with suppress(OSError, subprocess.TimeoutExpired):
        for control in amixer("scontents").split("Simple mixer control "):
            if (output := _OUTPUT.match(control)) and _BELOW_0_DB.search(control):
                amixer("sset", f"{output[1]},{output[2]}", "playback", "0dB")


class Speaker:
    """Plays samples on one sound card. Its calls can block, so keep them off the event loop."""

    def __init__(
        self, listings: Path = LISTINGS, open_pcm: Callable[[str], Any] = open_pcm
    ) -> None:
        self._listings = listings
        self._open_pcm = open_pcm
        self._pcm: Any = None

    def find(self, wanted: str) -> list[SoundCard]:
        """The cards on that socket, or the one with that id."""
        return [
            card
            for card in sound_cards(self._listings)
            if wanted.lower() in (card.socket, card.id.lower())
        ]

    def open(self, wanted: str) -> SoundCard:
        """Opens the first that works: of two HDMI sockets, only the one with a TV does."""
        self.close()
        mend = "Plug one in, or name another under [voice] in the settings."
        error = PartError(f"no speaker found on {wanted}", mend)
        for card in self.find(wanted):
            try:
                # sysdefault converts the format, which HDMI needs; plughw cannot.
                self._pcm = self._open_pcm(f"sysdefault:CARD={card.id}")
            except PartError:
                raise
            except Exception as cause:  # the library's own error class, or an OSError
                mend = "Check its cable, and that this user is in the group audio."
                error = PartError(f"the speaker {card.id} does not open: {cause}", mend)
            else:
                return card
        raise error

    def write(self, samples: bytes) -> None:
        """Plays samples. It blocks until the card has room for them, which paces the caller."""
        try:
            if self._pcm.write(samples) < 0:  # it had run dry, and has started afresh
                self._pcm.write(samples)
        except Exception as cause:
            self.close()
            raise PartError(f"the speaker stopped: {cause}", "Check its cable.") from None

    def close(self) -> None:
        pcm, self._pcm = self._pcm, None
        if pcm is not None:
            with suppress(Exception):  # it may have been pulled out
                pcm.close()
