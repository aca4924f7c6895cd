"""One life of the box, from power-on to a kill or to its last game. It reports in lines of JSON."""

import gc
import os
import sys
import threading
from itertools import cycle
from pathlib import Path

import msgspec

from tests.evening import planted
from tests.evening.mishaps import MISHAPS
from tests.evening.party import Party
from tests.evening.states import report_states
from tests.evening.venue import Venue
from tests.faults.child import tell

MOST_STEPS = 5000
STEPS_A_MISHAP = 8, 16  # for which it lasts, and until the next


def in_use():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "resident KB": pages * os.sysconf("SC_PAGE_SIZE") // 1024,
        "Python blocks": sys.getallocatedblocks(),
        "threads": threading.active_count(),
        "descriptors": len(list(Path("/proc/self/fd").iterdir())),
    }


def play_out(party, mishaps):
    lasts, calm = STEPS_A_MISHAP

    def play(steps):
        for _ in range(steps):
            if not party.venue.over:
                party.play_a_step()

    for _ in range(MOST_STEPS // (lasts + calm)):
        play(calm)
        if party.venue.over:
            return
        mishap = next(mishaps)
        tell(mishap=mishap.__name__)
        for _ in mishap(party):
            play(lasts)
    raise AssertionError(f"the game does not end: {party.venue.words!r}")


def main(seed, games, tokens, fault=""):
    if fault:
        getattr(planted, fault)()
    venue = Venue(Path.cwd(), int(seed))
    report_states(venue)
    party = Party(venue, msgspec.json.decode(tokens), tell)
    party.take_up()
    mishaps = cycle(venue.rng.sample(MISHAPS, len(MISHAPS)))
    for _ in range(int(games)):
        if not venue.match or venue.over:
            party.gather()
        play_out(party, mishaps)
        tell(played=venue.match.show.id, in_use=in_use())
    heard = {"phrases": party.eavesdropper.phrases, "blocks of sound": venue.cards.blocks}
    done = party.moves_by | heard | {"twins": party.eavesdropper.twins}
    venue.__exit__()
    tell(done=done)


if __name__ == "__main__":
    main(*sys.argv[1:])
