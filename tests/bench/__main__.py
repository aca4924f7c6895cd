"""Prints a table of every measure, and exits with 1 if any misses its target."""

import os
import platform
import shutil
import sys
import tempfile
import warnings
from pathlib import Path
from statistics import median, quantiles

from firmware_host.shows import SHOWS
from tests.bench import animation, decks, frames, games, processes, stock, voice
from tests.store.crowd import fill

BUS_HZ, SLOW_BUS_HZ = 400_000, 50_000
CROWD = 10_000
NOISE = 1.15  # repeats of one measure differ by up to about this much on a shared machine
missed = []


def row(measure, theirs, ours, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"| {measure} | {theirs} | {ours} | {target} | {verdict} |", flush=True)
    if met is False:
        missed.append(measure)


def fewer(measure, theirs, ours, unit, times=None):
    ratio = theirs / ours
    target = (f"{times}x less", ratio >= times) if times else ()
    row(measure, f"{theirs:.4g} {unit}", f"{ours:.3g} {unit} ({ratio:.1f}x less)", *target)


def at_most(measure, theirs, ours, unit, times=None):
    figures = f"{theirs:.3g} {unit}", f"{ours:.3g} {unit} ({ours / theirs:.2f}x)"
    row(measure, *figures, *((f"at most {times}x", ours <= theirs * times) if times else ()))


def on_the_bus_s(sent):
    return sent * animation.CLOCKS_A_BYTE / BUS_HZ


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def bus_bytes(played, changes, stock_sent):
    def sent(some, *kinds):
        return median(c.sent for c in some if not kinds or c.kind in kinds)

    fewer("Bus bytes, any change", stock_sent, sent(changes), "B", 4)
    for name in games.TABLES:
        own = [c for game, some in played.items() if game[0] == name for c in some if c.sent]
        fewer(f"… in {name} alone", stock_sent, sent(own), "B")
    still = sent(changes, "screen", "cursor", "tick")
    fewer("… leaving out animations", stock_sent, still, "B")
    fewer("… a whole new screen", stock_sent, sent(changes, "screen"), "B")
    fewer("… a cursor step", stock_sent, sent(changes, "cursor"), "B", 10)
    fewer("… a vote's tick", stock_sent, sent(changes, "tick"), "B", 10)


def cpu(changes):
    def best_us(through_bus_object):
        passes = [frames.display_times(shown, through_bus_object) for _ in range(3)]
        return [min(map(median, side)) * 1e6 for side in zip(*passes, strict=True)]

    shown = [change.frame for change in changes]
    fewer("Image to bus bytes, CPU", *best_us(False), "µs", 10)
    fewer("… and on through luma's I2C object", *best_us(True), "µs")


def latency(changes, stock_sent):
    presses = [change for change in changes if change.debounce_s is not None]
    redraws = frames.stock_redraw_times([press.frame for press in presses])
    for name, stored in (("any press", None), ("nothing to store", False), ("stored first", True)):
        pairs = [p for p in zip(presses, redraws, strict=True) if stored in (None, p[0].stored)]
        ours = [(p.debounce_s + p.work_s + on_the_bus_s(p.sent)) * 1e3 for p, _ in pairs]
        theirs = [
            (p.bounce_s + stock.BOUNCE_S + s + on_the_bus_s(stock_sent)) * 1e3 for p, s in pairs
        ]
        measure, target = f"Press to last pixel, {name} (modelled)", 0.5 if stored is None else None
        at_most(measure, median(theirs), median(ours), "ms", target)
        row("… 99th percentile", f"{p99(theirs):.3g} ms", f"{p99(ours):.3g} ms")


def start_and_rest(empty, one, crowded):
    settings = one / "settings.toml"
    settings.write_text("[panel]\ncontroller = 'ssd1306'\n")
    programs = [processes.STOCK, *map(processes.tablepop, (empty, one, crowded))]
    programs.append([*processes.tablepop(one), "--config", str(settings)])
    times = processes.start_times(programs, 31)
    theirs, fresh, resumed, crowd, configured = (median(taken) * 1e3 for taken in times)
    at_most("Start to first frame", theirs, fresh, "ms", 1.5)
    at_most("… with a stored game", theirs, resumed, "ms", 1.5)
    at_most("… and a settings file", theirs, configured, "ms", 1.5)
    at_most(f"… {CROWD:,} stored games, beside one", resumed, crowd, "ms", NOISE)
    theirs, ours = (processes.at_rest(program, 24) for program in programs[:2])
    at_most("Peak memory", theirs[2], ours[2], "MB", 1.5)
    row(
        "Idle, share of a core", f"{theirs[0]:.2%}", f"{ours[0]:.2%}", "under 0.5%", ours[0] < 0.005
    )
    row("Idle bus traffic (the health check)", f"{theirs[1]:.0f} B/s", f"{ours[1]:.0f} B/s")


def animations(folder):
    for hertz in (BUS_HZ, SLOW_BUS_HZ):
        shown, spans, delays = animation.watch(folder / str(hertz), hertz, 15)
        rate = round(shown / median(spans))
        target = ("25 a second", rate >= 25) if hertz == BUS_HZ else ()
        row(f"Animation at {hertz // 1000} kHz (modelled)", "", f"{rate} frames a second", *target)
        delay = p99(delays) * 1e3
        row(
            "… first edge to the scene, 99th percentile",
            "",
            f"{delay:.1f} ms",
            "under a frame",
            delay < 40,
        )


def growth(folder, crowded):
    def vote_ms(changes, moves=range(1000)):
        return median(c.work_s for c in changes if c.kind == "tick" and c.moves in moves) * 1e3

    game = next(game for game, show in SHOWS.items() if show.votes)
    fresh, crowd = [], []
    for run in range(5):
        fresh += games.play(folder / str(run), game, "full", 10)
        crowd += games.play(crowded, game, "full", 10)
    early, late = vote_ms(fresh, range(4, 44)), vote_ms(fresh, range(400, 440))
    at_most("Moves 400 to 440, beside 4 to 44", early, late, "ms", NOISE)
    measure = f"A move with {CROWD:,} stored games, beside none"
    at_most(measure, vote_ms(fresh), vote_ms(crowd), "ms", NOISE)


def speech(folder):
    if not shutil.which("flite"):
        return row("The voice", "", "not measured", "needs flite", False)
    lines = [t for game in voice.TABLES for t in voice.cue_to_first_sample(folder / game, game)]
    ours, bare = (median(times) * 1e3 for times in zip(*lines, strict=True))
    at_most("Cue to first spoken sample, beside bare Flite", bare, ours, "ms", 0.25)
    return at_most("A press with the voice, beside without", *voice.press_ms(folder), "ms", NOISE)


def large_decks(folder):
    for show in decks.SHOWS_WITH_DECKS:
        small, large = (
            max(decks.step_times(folder / f"{show.id}-{cards}", show, cards)) * 1e3
            for cards in (0, 200_000)
        )
        measure = f"Longest step of {show.id}, 200,000 cards beside ours"
        row(measure, f"{small:.3g} ms", f"{large:.3g} ms", "at most 25 ms", large <= 25)
    none, two = (decks.first_seconds(folder / str(cards), cards) for cards in (0, 100_000))
    at_most("Two unchosen decks of 100,000, beside none: CPU", none[0], two[0], "s", 1.5)
    at_most("… peak memory", none[1], two[1], "MB", 1.1)


def main(folder):
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Baseline | Tablepop | Target | |\n|---|---|---|---|---|")
    played = games.whole_games(folder / "games")
    changes = [change for game in played.values() for change in game if change.sent]
    stock_sent = median(frames.stock_bytes([change.frame for change in changes]))
    bus_bytes(played, changes, stock_sent)
    cpu(changes)
    latency(changes, stock_sent)
    fill(folder / "one", 1)
    fill(folder / "crowd", CROWD)
    start_and_rest(folder / "empty", folder / "one", folder / "crowd")
    animations(folder)
    growth(folder / "growth", folder / "crowd")
    large_decks(folder / "decks")
    speech(folder / "voice")
    print(f"\n{len(changes):,} changes of the screen in {len(played)} whole games.")
    return 1 if missed else 0


warnings.filterwarnings("ignore", ".*getdata")
with tempfile.TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch)))
