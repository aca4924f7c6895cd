"""Records what release 3a5b895 accepts, sends and stores, by running it on its own harness.

    git worktree add /tmp/release 3a5b895
    .venv/bin/python tests/released/snapshot.py /tmp/release OUT

The files in 3a5b895/ were made this way. They are the promise: add to them, and never redo them.
"""

# ruff: noqa: E402 - the release must come first on the path
import json
import re
import shutil
import sys
import tomllib
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

RELEASE, OUT = (Path(argument).resolve() for argument in sys.argv[1:])
sys.path.insert(0, str(RELEASE))

import msgspec
from click.testing import CliRunner
from firmware_host.phones import messages, server
from surface import flags, leaves, plain, shape

from drivers.virtual.pad import VirtualPad
from firmware_host import cli
from firmware_host.settings import Settings, load_settings
from firmware_host.shows import SHOWS
from firmware_host.sim import messages as sim_messages
from firmware_host.store import reading
from games.rules import Join, Leave
from tests.flows.test_pads import Party
from tests.phones.room import LOOPBACK, NAMES, Room, luckiest
from tests.players import act, play_to_the_end
from tests.table import Box

SCRATCH = Path(mkdtemp())
SHORT = {"butt-hurt": {"rounds": 2}, "crappy-birthday": {"target": 3}, "new-butt": {}}
STORES, TRAILS = {}, []
SETTINGS = [
    (RELEASE / "systemd/settings.toml").read_text(),
    'game = "new-butt"\nmode = "box"\nballot = "cards"\nfamily = true\nsound = false\n',
    'game = "butt-hurt"\nmode = "full"\nballot = "tap"\n[popper]\nsensitivity = 9\n',
    'game = "crappy-birthday"\nballot = "pass"\n[buttons]\ndebounce_ms = 1\nhold_ms = 5000\n',
    '[pins]\nbackend = "rpigpio"\nchip = 4\nseats = [4, 17]\nleft = 5\nright = 6\nok = 13\n'
    "back = 19\nshake = false\npush = false\nbuzzer = false\n",
    '[panel]\ncontroller = "ssd1309"\nbus = "spi"\nspi_device = 1\ndc_pin = 14\nreset_pin = 15\n'
    "upside_down = true\ndim_after_s = 1\nsleep_after_s = 86400\n",
    '[panel]\ncontroller = "sh1106"\nport = 3\naddress = 0x3D\n',
    '[pads]\nports = ["/dev/ttyUSB0"]\nusb_ids = []\n[phones]\nhost = "127.0.0.1"\nport = 0\n',
]


def settings():
    examples = []
    for text in SETTINGS:
        (SCRATCH / "settings.toml").write_text(text)
        read = leaves(plain(load_settings(SCRATCH / "settings.toml", SHOWS)))
        examples.append({"toml": text, "read": {k: read[k] for k in leaves(tomllib.loads(text))}})
    return {"defaults": leaves(plain(Settings())), "files": examples}


def fields(kinds):
    return {
        kind.__struct_config__.tag or kind.__name__.lower(): {
            field.encode_name: field.required for field in msgspec.structs.fields(kind)
        }
        for kind in kinds
    }


def pages_of(game):
    """Every key that a phone and the big screen were sent in a whole game."""
    keys = {"phone": set(), "screen": set()}
    with Room(fresh(), game) as room:
        screen, watcher = room.turn_on().visit(watch=True), room.visit()
        phones = room.seat_all(3)

        def listen():
            keys["screen"] |= shape(screen.page)
            keys["phone"] = keys["phone"].union(
                *(shape(w.page) for w in (watcher, *phones.values()))
            )

        def pick(seat, prompt):
            lucky = game == "new-butt"
            return luckiest(room.sitting.game, seat, prompt) if lucky else prompt.choices[0]

        room.ask(watcher, "sit", seat=4, name=NAMES[0])  # refused: the name is taken
        listen()
        room.start()
        while not room.over:
            listen()
            room.play_a_step(phones, pick)
        listen()
    return {who: sorted(found) for who, found in keys.items()}


def web():
    return {
        "pages": [path.replace("{code:[A-Za-z]{5}}", "CODE") for path in server.PAGES],
        "socket": "/socket",
        "hello": fields([messages.Hello])["hello"],
        "requests": fields(messages.AnyRequest.__args__),
        "keys": {game: pages_of(game) for game in SHOWS},
        "sim": {
            "orders": fields(sim_messages.Order.__args__),
            "view": list(fields([sim_messages.View])["view"]),
        },
    }


def fresh():
    return Path(mkdtemp(dir=SCRATCH))


def begin(game, mode, names=NAMES[:3], seed=1, **more):
    folder = fresh()
    with Box(folder) as box:
        for seat, name in enumerate(names, 1):
            box.table.party.rename(seat, name)
        for key, value in SHORT[game].items():
            box.table.choices(SHOWS[game]).set(key, value)
    box = Box(folder, range(1, len(names) + 1), seed, game=game, mode=mode, **more)
    assert box.sitting, box.words
    return box


def until(box, there):
    for _ in range(3000):
        if there(box.sitting):
            return box
        act(box, box.rng)
    raise AssertionError(f"it never came: {box.words}")


def standing(sitting):
    """What the table has been shown, as facts."""
    shown, beat = sitting.shown, sitting.beat
    notice = beat and {key: getattr(beat.notice, key) for key in ("title", "text", "note", "rows")}
    return {
        "moves": len(sitting.saved.moves),
        "unseen": sitting.saved.unseen,
        "page": sitting.page,
        "notice": notice,
        "animation": bool(beat and beat.seconds),
        "all_in": sitting.all_in,
        "owing": sitting.owing,
        "names": shown.names,
        "seats": shown.seats,
        "scores": shown.scores,
        "over": shown.over,
    }


def run(*arguments):
    result = CliRunner().invoke(cli.tablepop, [str(argument) for argument in arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


def keep(name, box, live=False):
    """Copies the store, and notes what the release makes of that copy."""
    if not live:
        box.switch_off()
    kept = shutil.copytree(box.launch.data_dir, OUT / "stores" / name)
    folder = shutil.copytree(kept, fresh(), dirs_exist_ok=True)
    box.switch_off()
    with reading.stored_games(folder) as db:
        numbers = range(1, reading.latest_id(db) + 1)
        facts = {
            "history": run("history", "--data-dir", folder).splitlines(),
            "exports": [json.loads(run("export", n, "--data-dir", folder)) for n in numbers],
            "results": [reading.load_game(db, n).results for n in numbers],
            "fame": reading.hall_of_fame(db)._asdict(),
            "memory": reading.load_memory(db),
            "seen": reading.load_seen(db),
            "resumes": None,
        }
    with Box(folder, settings=LOOPBACK) as again:
        if again.table.dealer.unfinished():
            again.press("ok")
            facts["resumes"] = standing(again.sitting) | {"words": again.words}
    STORES[name] = facts


def each_game_and_mode():
    for game in SHOWS:
        for mode in ("full", "box"):
            box = begin(game, mode)
            keep(f"{game}-{mode}-asking", until(box, lambda s: s.saved.moves[1:] and s.owing))
            box = begin(game, mode)
            until(box, lambda s: any("seat" in move for move in s.saved.moves) and s.beat)
            keep(f"{game}-{mode}-reveal", box)
            box = begin(game, mode)
            play_to_the_end(box, box.rng)
            keep(f"{game}-{mode}-finished", box)


def ballots():
    def tapping(names=NAMES[:3]):
        box = until(begin("butt-hurt", "full", names, ballot="tap"), lambda s: s.owing)
        box.ok()
        return box

    (box := tapping()).tap({1: 2, 3: 1})
    keep("mid-vote", box)
    (box := tapping()).tap({1: 2, 2: 2, 3: 2})
    box.tap({2: 3})
    assert box.sitting.all_in
    keep("all-in-after-a-changed-vote", box)
    (box := tapping()).tap({1: 2, 2: 2, 3: 2})
    box.tap({1: 3})
    box.ok(3)
    keep("mid-reveal-after-a-changed-vote", box)
    keep("passing-the-box", until(begin("butt-hurt", "full", ballot="pass"), two_owe))
    keep("black-cards", until(begin("butt-hurt", "box", ballot="cards"), two_owe))
    keep("page-2", until(tapping(NAMES), lambda s: s.page == 1))


def two_owe(sitting):
    return len(sitting.owing) == 2


def comings_and_goings(box):
    sitting = until(box, lambda s: s.saved.moves[1:] and s.owing).sitting
    for move in (Leave(4), Join(4, "Di")):
        sitting.come_or_go(move)
    sitting.undo()
    sitting.undo()
    for move in (Leave(2), Join(6, "Eve")):
        sitting.come_or_go(move)
    box.table.party.rename(6, "Eve")
    box.restart()
    box.ok()
    return box


def other_moments():
    keep("mid-animation", until(begin("new-butt", "full"), lambda s: s.beat and s.beat.seconds))
    keep("winner-on-show", until(begin("crappy-birthday", "box"), lambda s: s.shown.over))
    keep("winner-not-yet-shown", until(begin("butt-hurt", "full"), lambda s: s.game.over))
    for game in ("butt-hurt", "crappy-birthday"):
        box = comings_and_goings(begin(game, "full", NAMES[:4]))
        keep(f"{game}-after-leaves-joins-and-undos", box)
    box = comings_and_goings(begin("butt-hurt", "full", NAMES[:4]))
    box.pause("End game")
    box.ok()
    keep("ended-early-with-a-joiner", box)
    box = comings_and_goings(begin("crappy-birthday", "box", ["", "", "", ""]))
    play_to_the_end(box, box.rng)
    keep("default-names-and-a-leaver", box)


def an_evening():
    """The box is unplugged in the third game, so all of it is still in the log."""
    box = begin("crappy-birthday", "box", ["Zoë", "Łukasz", "Bo"])
    for following in (2, 3):
        play_to_the_end(box, box.rng)
        while not (box.sitting and box.sitting.saved.id == following):
            box.ok()
    keep("live-log", until(box, lambda s: s.saved.moves and s.owing), live=True)


def remembered():
    room = Room(fresh(), "crappy-birthday").turn_on()
    phones = room.seat_all(3)
    room.start()
    while len(room.sitting.saved.moves) < 5:
        room.play_a_step(phones)
    room.table.prefer("sound", True, False)
    room.step()
    for wire in room.wires:
        wire.close()
    room.wires.clear()
    keep("phones-and-sound-off", room)
    STORES["phones-and-sound-off"]["tokens"] = {seat: wire.token for seat, wire in phones.items()}
    with ExitStack() as stack, closing(VirtualPad("two")) as pad:
        party = Party(stack, fresh(), [pad], game="new-butt")
        party.key(pad, "2")
        party.box.press(1)
        party.start()
        keep("a-pad", party.box)


def trail(box):
    """One of each kind of beat in a whole game: format 1 finds a beat by counting them."""
    places = {}
    while box.sitting.beat or not box.sitting.game.over:
        if beat := box.sitting.beat:
            words = f"{beat.notice.title} {beat.notice.text[:12]} {box.sitting.saved.unseen}"
            kind = re.sub("|".join([*NAMES, "Di", "Eve", r"[-+]?\d+ "]), "", words)
            places.setdefault(kind, plain(standing(box.sitting)))
        act(box, box.rng)
    saved = box.sitting.saved
    TRAILS.append({"header": saved.header, "moves": saved.moves, "places": list(places.values())})
    box.switch_off()


def trails():
    for game in SHOWS:
        for mode in ("full", "box"):
            trail(begin(game, mode, seed=2, ballot="pass"))
    for game in ("butt-hurt", "crappy-birthday"):
        trail(comings_and_goings(begin(game, "full", NAMES[:4], ballot="pass")))
    trail(begin("butt-hurt", "box", seed=3, ballot="cards"))


def write(name, facts):
    """An entry a line."""
    dumps = partial(json.dumps, ensure_ascii=False)
    facts = plain(facts)
    lines = map(dumps, facts)
    if isinstance(facts, dict):
        lines = (f"{dumps(key)}: {dumps(value)}" for key, value in facts.items())
    opening, end = "{}" if isinstance(facts, dict) else "[]"
    (OUT / f"{name}.json").write_text(f"{opening}\n" + ",\n".join(lines) + f"\n{end}\n")


OUT.mkdir(exist_ok=True)
write("flags", flags(cli.tablepop))
write("settings", settings())
write("web", web())
for examples in (each_game_and_mode, ballots, other_moments, an_evening, remembered, trails):
    examples()
write("stores", STORES)
write("trails", TRAILS)
shutil.rmtree(SCRATCH)
