"""MicroPython's `machine`, for a Pico wired as hardware/pad/README.md says. Runs in MicroPython.

At the start of each scan it takes one line from the test: the keys held during that scan. At the
start of the next it answers with the LED's level. With no line waiting, the keys stay as they are.
"""

import os
import select

ROWS = {2: "123", 3: "456", 4: "789", 5: "*0#"}
COLUMNS = {6: 0, 7: 1, 8: 2}
LED = 15


class Board:
    def __init__(self):
        self.test = open(int(os.getenv("PAD_TEST_FD")), "r+b")  # noqa: SIM115, PTH123
        self.poll = select.poll()
        self.poll.register(self.test, select.POLLIN)
        self.held = os.getenv("PAD_HELD")
        self.levels = {}
        self.owes_answer = False

    def next_scan(self):
        if self.owes_answer:
            self.test.write(str(self.levels[LED]))
        self.owes_answer = bool(self.poll.poll(0))
        if self.owes_answer:
            self.held = self.test.readline().decode()  # at the test's end, the next write fails

    def column(self, pin):
        low_rows = [keys for row, keys in ROWS.items() if not self.levels[row]]
        return int(not any(keys[COLUMNS[pin]] in self.held for keys in low_rows))


board = Board()


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = range(4)

    def __init__(self, number, mode, pull=None, *, value=None):
        self.number, self.mode, self.pull = number, mode, pull
        board.levels[number] = value

    def value(self, level=None):
        if level is None:
            return board.column(self.number) if self.pull == Pin.PULL_UP else 0
        if self.mode != Pin.IN:
            board.levels[self.number] = level
        if self.number == min(ROWS) and not level:
            board.next_scan()
        return None


def unique_id():
    return bytes.fromhex(os.getenv("PAD_ID"))
