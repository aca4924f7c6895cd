"""Start-up, memory and idle cost, measured on real processes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

from firmware_host.settings import Settings

STOCK = ["stock", *map(str, Settings().pins.buttons().values())]
SETTLE_S = 1.0


def tablepop(folder):
    return ["run", "--data-dir", str(folder)]


@contextmanager
def started(arguments):
    """Yields the seconds to the first frame, and a way to ask for (CPU, bus bytes, kB)."""
    command = [sys.executable, "-m", "tests.bench.child", *arguments]
    environ = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
    environ.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.monotonic()
    with subprocess.Popen(command, env=environ, stdout=subprocess.PIPE, text=True) as child:

        def usage():
            child.send_signal(signal.SIGUSR1)
            return [float(figure) for figure in child.stdout.readline().split()]

        try:
            yield float(child.stdout.readline()) - began, usage
        finally:
            child.kill()


def start_times(programs, runs):
    """Seconds for each run of each program. They take turns, so that noise falls on all alike."""
    times = [[] for _ in programs]
    for _ in range(runs + 1):
        for taken, arguments in zip(times, programs, strict=True):
            with started(arguments) as (seconds, _):
                taken.append(seconds)
    return [taken[1:] for taken in times]  # the first run only warms the caches


def at_rest(arguments, seconds):
    """Share of a core, bus bytes a second, and peak megabytes."""
    with started(arguments) as (_, usage):
        time.sleep(SETTLE_S)
        cpu_before, sent_before, _ = usage()
        time.sleep(seconds)
        cpu, sent, kilobytes = usage()
    return (cpu - cpu_before) / seconds, (sent - sent_before) / seconds, kilobytes / 1024
