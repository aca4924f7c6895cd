"""Engines and ears for the tests."""

import shutil
import struct
from math import sin

import pytest

from firmware_host.voice.clips import Clip

needs_flite = pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")


def hum(seconds, level=5000, rate=16_000):
    wave = [round(level * sin(n / 8)) for n in range(round(seconds * rate))]
    return Clip(rate, struct.pack(f"<{len(wave)}h", *wave))


def program(folder, body, name="flite"):
    file = folder / name
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return str(file)


class Hummer:
    """Takes as long over a phrase as a voice would, and spells the phrase in its samples."""

    name = "Hummer"

    def __init__(self):
        self.asked = []
        self.error = None

    def speak(self, phrase):
        self.asked.append(phrase)
        if self.error:
            raise self.error
        return Clip(100, b"".join(struct.pack("<h", 40 * ord(letter)) * 6 for letter in phrase))

    def close(self):
        pass
