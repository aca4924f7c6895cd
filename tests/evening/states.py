"""Which states of a game were shown, and whether the store has kept the last of them."""

import zlib

import msgspec

from drivers.panel import PanelThread
from firmware_host.store.journal import Journal
from firmware_host.web.server import Server
from tests.faults.child import before, tell


def mark(saved):
    """Tells one state of a game from another."""
    told = msgspec.json.encode([saved.moves, saved.cursor], order="sorted")
    return [saved.id, len(saved.moves), zlib.crc32(told)]


def report_states(venue):
    """Each state as it is made, and again as it first leaves for the panel or the phones."""
    save, last = Journal.save, None

    def watched_save(journal, saved):
        tell(made=mark(saved))
        save(journal, saved)

    def showing(_):
        nonlocal last
        if venue.match and venue.match.saved is not last and venue.core.journal.saving:
            last = venue.match.saved
            tell(shown=mark(last))

    Journal.save = watched_save
    before(PanelThread, "show", showing)
    before(Server, "publish", showing)


def check_kept(stored, reports):
    """The store holds the last state that was shown, or one that was made after it."""
    shown, allowed = None, []
    for report in reports:
        if "made" in report:
            allowed.append(report["made"])
        elif shown := report.get("shown", shown):
            allowed = allowed[allowed.index(shown) :] if shown in allowed else [shown, *allowed]
    assert not shown or mark(stored[-1]) in allowed, f"something shown is lost: {shown}"
