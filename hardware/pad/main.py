"""Tablepop pad: MicroPython for a Raspberry Pi Pico with a 3x4 keypad and an LED.

Copy this file to the board as main.py. The lines it speaks are described in docs/pads.md.
"""

import binascii
import select
import sys
import time

import machine
import micropython
from machine import Pin

ROW_PINS = (2, 3, 4, 5)  # top row first
COLUMN_PINS = (6, 7, 8)  # left column first
LED_PIN = 15
KEYS = ("123", "456", "789", "*0#")

VERSION = "1"
LONGEST_LINE = 100
TICK_MS = 10
STEADY_TICKS = 3  # a key must stay down, or up, this long to count
LONELY_TICKS = 3000  # the box has stopped calling: put the light out

# One digit a tick. Nothing here depends on the key, so a neighbour learns nothing from the LED.
LIGHTS = {"off": "0", "waiting": "1" * 40 + "0" * 40, "done": "1"}
FLASHES = {"yes": "0" * 10 + "1" * 30 + "0" * 10, "no": ("0" * 5 + "1" * 5) * 6}


def check(text):
    total = 0
    for byte in text:
        total = (total * 31 + byte) % 0x10000
    return binascii.hexlify(total.to_bytes(2, "big"))


def say(*fields):
    text = " ".join(fields).encode()
    sys.stdout.buffer.write(b"\r\n" + text + b" " + check(text) + b"\r\n")


class Keypad:
    def __init__(self):
        # Open drain, so that two keys held together cannot short one row to another.
        self.rows = [Pin(pin, Pin.OPEN_DRAIN, value=1) for pin in ROW_PINS]
        self.columns = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in COLUMN_PINS]

    def down(self):
        keys = ""
        for number, row in enumerate(self.rows):
            row.value(0)
            time.sleep_us(20)
            for place, column in enumerate(self.columns):
                if not column.value():
                    keys += KEYS[number][place]
            row.value(1)
        return keys


class Lamp:
    def __init__(self):
        self.led = Pin(LED_PIN, Pin.OUT, value=0)
        self.light = self.flash = ""
        self.ticks = 0

    def tick(self):
        self.ticks += 1
        pattern = LIGHTS.get(self.light, "0")
        self.led.value(int(self.flash[:1] or pattern[self.ticks % len(pattern)]))
        self.flash = self.flash[1:]


class Inbox:
    def __init__(self):
        self.poll = select.poll()
        self.poll.register(sys.stdin, select.POLLIN)
        self.line = b""

    def lines(self):
        """The fields of each sound line. Reads only so much, so a flood cannot freeze the keys."""
        for _ in range(512):
            if not self.poll.poll(0):
                return
            byte = sys.stdin.buffer.read(1)
            if byte not in (b"\r", b"\n"):
                # A byte that is not plain text becomes "?", which fails the check and decodes.
                self.line = (self.line + (byte if b" " <= byte <= b"~" else b"?"))[:LONGEST_LINE]
                continue
            text, given, self.line = self.line[:-5], self.line[-5:], b""
            if text.startswith(b"#") and given == b" " + check(text):
                yield text.decode().split()


class Pad:
    def __init__(self):
        self.keypad, self.lamp, self.inbox = Keypad(), Lamp(), Inbox()
        self.id = binascii.hexlify(machine.unique_id()).decode()
        self.session, self.ask, self.count = None, "0", 0
        self.lonely = 0
        self.keys, self.steady = "", 0
        self.stamp = None  # the session and question at the first touch of the key that is down
        self.sent = False

    def tick(self):
        for fields in self.inbox.lines():
            if len(fields) >= 3:
                self.obey(fields[0], fields[1], fields[2:])
        self.feel(self.keypad.down())
        self.lonely += 1
        if self.lonely > LONELY_TICKS:
            self.lamp.light = "off"
        self.lamp.tick()

    def obey(self, word, session, fields):
        self.lonely = 0
        if word == "#hello":
            self.greet(session)
        elif session != self.session:
            say("new", session)
        elif word == "#ask":
            self.ask, self.lamp.light = fields[0], fields[-1]
            say("here", session)
        elif word == "#flash":
            self.lamp.flash = FLASHES.get(fields[0], "")

    def greet(self, session):
        if session != self.session:
            self.session, self.ask, self.count = session, "0", 0
            self.lamp.light = "off"
        say("pad", session, VERSION, self.id)

    def feel(self, keys):
        """One key is sent for each touch. Two at once send nothing: a thumb has missed."""
        self.steady = self.steady + 1 if keys == self.keys else 1
        self.keys = keys
        if keys and not self.stamp:
            self.stamp = self.session, self.ask
        if self.steady != STEADY_TICKS:
            return
        if not keys:
            self.stamp, self.sent = None, False
        elif not self.sent:
            self.sent = True
            self.send(keys, *self.stamp)

    def send(self, keys, session, ask):
        if len(keys) == 1 and session and session == self.session:
            self.count += 1
            say("key", session, str(self.count), ask, keys)


def main():
    pad = Pad()
    if pad.keypad.down() == "*":  # held while plugging in: stay at the prompt, for a new main.py
        return
    micropython.kbd_intr(-1)  # or a stray Ctrl-C byte would end the program
    while True:
        pad.tick()
        time.sleep_ms(TICK_MS)


main()
