"""Runs in the guest, on Debian's Python: a Buzz! set and a number pad, as the kernel meets them.

It obeys lines on its standard input. The lamps' states go to /tmp/lamps, and each key that a
second listener hears from the pad, as the login console would, goes to /tmp/overheard.
"""

import os
import struct
import sys
import threading
import time
from pathlib import Path

import evdev

CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = 11, 12, 13, 14
USB, NUM_LOCK = 3, 69
COLOURS = ("red", "yellow", "green", "orange", "blue")
# A joystick of two collections: two axes and twenty buttons in, and seven bytes out.
DESCRIPTOR = bytes.fromhex(
    "05 01 09 04 a1 01"
    "a1 02 75 08 95 02 15 00 26 ff 00 09 30 09 31 81 02"
    "75 01 95 14 25 01 05 09 19 01 29 14 81 02 95 04 81 03 c0"
    "a1 02 06 00 ff 75 08 95 07 26 ff 00 09 02 91 02 c0"
    "c0"
)


class Buzz:
    def __init__(self):
        self._uhid = os.open("/dev/uhid", os.O_RDWR)
        threading.Thread(target=self._answer, daemon=True).start()

    def plug(self):
        about = (b"Buzz", b"usb-guest-1/input0", b"", len(DESCRIPTOR), USB, 0x054C, 2, 0, 0)
        os.write(self._uhid, struct.pack("=I128s64s64sHHIIII", CREATE, *about) + DESCRIPTOR)

    def press(self, handset, colour):
        for buttons in 1 << 5 * int(handset) + COLOURS.index(colour), 0:
            report = b"\x7f\x7f" + buttons.to_bytes(3, "little")
            os.write(self._uhid, struct.pack("=IH", INPUT, len(report)) + report)
            time.sleep(0.05)

    def _answer(self):
        while True:
            event = os.read(self._uhid, 8192)
            kind, request, _, _, size = struct.unpack_from("=IIBBH", event)
            if kind == SET_REPORT:
                lamps = event[12 : 12 + size][-6:-2]
                with Path("/tmp/lamps").open("a") as log:
                    print("".join(str(int(lamp > 0)) for lamp in lamps), file=log)
                os.write(self._uhid, struct.pack("=IIH", SET_REPORT_REPLY, request, 0))


class Pad:
    def plug(self):
        keys = {evdev.ecodes.EV_KEY: range(1, 128)}
        self._pad = evdev.UInput(keys, "Number pad", 0x04D9, 0x1203, phys="usb-guest-2/input0")

    def unplug(self):
        self._pad.close()

    def press(self, code, seconds=0.05):
        self._send((NUM_LOCK, 1), (NUM_LOCK, 0), (int(code), 1))
        time.sleep(float(seconds))
        self._send((int(code), 0), (NUM_LOCK, 1), (NUM_LOCK, 0))
        with Path("/tmp/overheard").open("a") as log:
            while event := self._pad.device.read_one():
                if event.type == evdev.ecodes.EV_KEY and event.code != NUM_LOCK and event.value:
                    print(event.code, file=log)

    def _send(self, *changes):
        for code, down in changes:
            self._pad.write(evdev.ecodes.EV_KEY, code, down)
            self._pad.syn()


gadgets = {"buzz": Buzz(), "pad": Pad()}
for line in sys.stdin:
    name, action, *arguments = line.split()
    getattr(gadgets[name], action)(*arguments)
    print("done", flush=True)
