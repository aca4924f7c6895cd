"""Builds the guest, or takes it from the cache, and runs the steps on a fresh card."""

import time

from tests.guest import card, kernel
from tests.guest.machine import Machine
from tests.guest.steps import STEPS
from tests.guest.table import Console
from tests.guest.tools import CACHE, HERE, cached, emptied, missing_packages


def build_guest(folder):
    debian = cached(card.debian, card.BASE, HERE / "fetch.sh")
    unpacked = cached(kernel.kernel, debian)
    boot = cached(kernel.initrd, unpacked, HERE / "board/pi_board.c", HERE / "board/init")
    staged = cached(card.staged, debian, card.requirements())
    card.fresh_card(folder / "card.img", debian, unpacked, staged)
    return Machine(folder, next(unpacked.glob("boot/vmlinuz-*")), boot / "initrd")


def run_steps(machine, folder):
    table = Console(machine)
    for step in STEPS:
        print(f"{step.__name__.replace('_', ' '):<55}", end="", flush=True)
        started = time.monotonic()
        try:
            step(machine, table)
        except Exception:
            table.picture().save(folder / "panel.png")
            print(f"FAILED. The logs, the card and the panel's last picture are in {folder}")
            raise
        print(f"ok {time.monotonic() - started:4.0f} s", flush=True)


def main():
    if not __debug__:
        raise SystemExit("the steps are made of asserts, which python -O leaves out")
    if missing := missing_packages():
        raise SystemExit(f"the guest needs: sudo apt-get install {' '.join(missing)}")
    started = time.monotonic()
    folder = emptied(CACHE / "run")
    machine = build_guest(folder)
    try:
        run_steps(machine, folder)
    finally:
        machine.pull_the_plug()
    print(f"{len(STEPS)} steps passed in {(time.monotonic() - started) / 60:.0f} minutes")


if __name__ == "__main__":
    main()
