"""Stands in for the lgpio module beneath gpiozero's real factory, side effects of import and all.

Tests copy this file to `lgpio.py` in a directory of their own.
"""

import os
from types import SimpleNamespace

os.chdir(os.environ.get("LG_WD", "."))
os.mkfifo(".lgd-nfy0")

SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN = 128, 32, 64
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

labels, open_chips, busy, levels, callbacks, debounce = {}, [], set(), {}, {}, {}
_notify_thread = SimpleNamespace(is_alive=lambda: True)


class error(Exception):
    pass


def gpiochip_open(number):
    if labels.get(number) is None:
        raise error("can not open gpiochip")
    open_chips.append(number)
    return number


def gpiochip_close(handle):
    open_chips.remove(handle)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", labels[handle]]


def gpio_claim_input(handle, pin, flags=0):
    if pin in busy:
        raise error("GPIO busy")


gpio_claim_output = gpio_claim_input


def gpio_claim_alert(handle, pin, edges, flags):
    gpio_claim_input(handle, pin)


def gpio_free(handle, pin):
    levels.pop(pin, None)


def gpio_get_mode(handle, pin):
    return 0


def gpio_read(handle, pin):
    return levels.get(pin, 1)


def gpio_set_debounce_micros(handle, pin, micros):
    debounce[pin] = micros


def callback(handle, pin, edges, function):
    callbacks[pin] = function
    return SimpleNamespace(cancel=lambda: callbacks.pop(pin))


def report(pin, level, seconds):
    levels[pin] = level
    callbacks[pin](0, pin, level, round(seconds * 1e9))
