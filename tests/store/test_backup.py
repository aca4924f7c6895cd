"""Backup and restore: all comes back, a bad file changes nothing, and a kill leaves one whole."""

import io
import json
import os
import shutil
import stat
import zipfile
from random import Random

import pytest
from msgspec.structs import replace

from firmware_host.store import backup, database, recovery
from firmware_host.store.backup import GAMES, MANIFEST, MEMORY, write_backup
from firmware_host.store.lock import LOCK
from firmware_host.store.restore import check_backup, restore_backup, stage_restore
from games.errors import BadInput
from tests.faults.disks import full
from tests.faults.evening import command, refusal
from tests.faults.steps import kills
from tests.released.examples import released_store
from tests.store.crowd import SAMPLES, memory, sample, sample_games, store_of, stored
from tests.store.journals import keep, opened

DECKS = {
    "decks/crappy-birthday/Zoë's.csv": b"name,text\nPet Rock,Walk it daily.\n",
    "decks/crappy-birthday/.Zoë's.read-as": b"{}",
}
PRIVATE = {"phone code": "KTBRM", "phone seats": {"1": "a-token-hash"}, "wifi": "hunter2hunter2"}
WON = sample_games()[0]
NOBODY = 65534


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def held(folder):
    """All that a backup of this folder would hold."""
    write_backup(folder, zipped := io.BytesIO())
    return unzipped(zipped)


def unzipped(file):
    with zipfile.ZipFile(file) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped(files, how=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", how) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return out.getvalue()


@pytest.fixture
def source(tmp_path):
    put(sample(tmp_path / "source").parent, DECKS | {"decks/crappy-birthday/.Zoë's.index": b"x"})
    with opened(tmp_path / "source") as journal:
        for key, value in PRIVATE.items():
            journal.remember(key, value)
    return tmp_path / "source"


@pytest.fixture
def file(source, tmp_path):
    with (tmp_path / "party.zip").open("w+b") as out:
        write_backup(source, out)
    return tmp_path / "party.zip"


def used_box(folder):
    """It was unplugged, so it has logs."""
    store_of(folder.with_suffix(".live"), [WON], {"wifi": "its own", "phone seats": {"2": "x"}})
    with opened(folder.with_suffix(".live")) as journal:
        keep(journal, replace(WON, id=2))
        shutil.copytree(folder.with_suffix(".live"), folder)
    put(folder, {"decks/butt-hurt/Old.txt": b"Who is old?"})
    return folder


def test_a_backup_during_play_restores_into_an_empty_folder(source, tmp_path, capsys):
    file, second = tmp_path / "new.zip", tmp_path / "far" / "second"
    with opened(source) as journal:
        keep(journal, replace(journal.latest, kept=True), replace(WON, id=7))
        told = command(capsys, "backup", file, "--data-dir", source)
        assert told == (0, f"Backed up 7 games and 1 deck to {file}.\n", "")
    told = command(capsys, "restore", file, "--data-dir", second)
    assert told == (0, "Restored 7 games and 1 deck.\n", "")
    assert tree(second).keys() - {LOCK} == {database.FILE, *DECKS}
    assert tree(second).items() >= DECKS.items()
    assert stored(second) == stored(source)
    with opened(second) as restored:
        assert restored.take_problem() is None
        assert (restored.unfinished(), restored.next_id()) == (journal.unfinished(), 8)
        assert restored.seen("butt-hurt") == journal.seen("butt-hurt") != {}
        for key in ("names", "options/butt-hurt"):
            assert restored.recall(key, dict, {}) == journal.recall(key, dict, None)


def test_the_sample_of_format_1_restores(tmp_path):
    restore_backup(tmp_path, SAMPLES.with_name("backups") / "format-1.zip")
    assert stored(tmp_path) == sample_games()
    assert tree(tmp_path).items() >= DECKS.items()


def test_a_store_of_format_1_is_backed_up_whole(tmp_path, capsys):
    released_store("phones-and-sound-off", tmp_path / "old")
    assert command(capsys, "backup", tmp_path / "old.zip", "--data-dir", tmp_path / "old")[0] == 0
    restore_backup(tmp_path / "new", tmp_path / "old.zip")
    assert stored(tmp_path / "new") == stored(tmp_path / "old")
    assert b"phone" not in unzipped(tmp_path / "old.zip")[MEMORY]


def test_no_password_or_token_leaves_the_box_or_comes_in(file, tmp_path):
    files = unzipped(file)
    assert not [w for w in (b"KTBRM", b"a-token-hash", b"hunter2") if w in b"".join(files.values())]
    file.write_bytes(zipped(files | {MEMORY: json.dumps(PRIVATE)}))
    restore_backup(used_box(tmp_path / "box"), file)
    assert memory(tmp_path / "box") == {"wifi": "its own"}


def test_the_family_option_is_restored_and_the_boxes_own_pin_stays(source, tmp_path):
    put(source, {"family-lock.json": b"theirs"})
    with opened(source) as journal:
        journal.remember("options", {"family": True})
    (tmp_path / "family.zip").write_bytes(zipped(held(source)))
    assert b"theirs" not in b"".join(held(source).values())
    put(box := used_box(tmp_path / "box"), {"family-lock.json": b"ours"})
    restore_backup(box, tmp_path / "family.zip")
    assert memory(box)["options"] == {"family": True}
    assert tree(box)["family-lock.json"] == b"ours"


def test_what_a_restore_replaces_is_kept_as_a_data_folder(file, source, tmp_path, capsys):
    box = used_box(tmp_path / "box")
    for number, before in enumerate((held(box), held(source)), 1):
        assert f"replaced-{number}" in command(capsys, "restore", file, "--data-dir", box)[1]
        assert held(box / f"replaced-{number}") == before
        assert held(box) == held(source)


def test_a_running_box_refuses_the_command_but_can_stage_a_restore(file, source, tmp_path, capsys):
    with opened(box := used_box(tmp_path / "box")) as journal:
        assert "stop it first" in refusal(capsys, "restore", file, "--data-dir", box)
        for _ in range(2):
            assert str(stage_restore(box, file)) == "6 games and 1 deck"
        keep(journal, replace(WON, id=3))
        assert len(stored(box)) == 3
    with opened(box) as journal:
        assert "replaced-1" in journal.take_problem()
        assert journal.unfinished() == stored(source)[-1:]
    assert (held(box), len(stored(box / "replaced-1"))) == (held(source), 3)


@pytest.mark.slow
def test_a_kill_at_each_step_of_a_restore_leaves_the_old_data_or_the_new(file, source, tmp_path):
    model = used_box(tmp_path / "model")
    old, new, found = held(model), held(source), []

    def prepare(step):
        return shutil.copytree(model, tmp_path / str(step))

    for box in kills(prepare, lambda box: restore_backup(box, file)):
        assert held(box) in (old, new)
        with opened(box) as journal:
            assert "damaged" not in (journal.take_problem() or "")
        assert not list(box.glob(".*.part"))
        found.append((old, new).index(held(box)))
        assert not found[-1] or held(box / "replaced-1") == old
        restore_backup(box, file)
        assert held(box) == new
        assert not list(box.glob(".restore*"))
    assert found == sorted(found)
    assert min(found.count(0), found.count(1)) > 8


def test_a_half_done_restore_that_cannot_go_on_is_not_written_over(file, source, tmp_path):
    stage_restore(box := used_box(tmp_path / "box"), file)
    (box / recovery.STAGED).rename(box / recovery.SWAPPING)
    (box / recovery.SWAPPING / recovery.OLD).rmdir()
    with opened(box) as journal:
        assert "restore is not finished" in journal.take_problem()
        journal.save(replace(WON, id=journal.next_id()))
        journal.commit(0)
        assert not journal.saving
    assert held(box) == held(source)


def test_a_full_disk_costs_nothing(file, tmp_path):
    before = held(box := used_box(tmp_path / "box"))
    with full(box, 20_000), pytest.raises(BadInput, match="cannot restore"):
        restore_backup(box, file)
    assert held(box) == before
    assert not list(box.glob(".restore*"))


def test_all_that_is_restored_belongs_to_the_owner_of_the_folder(file, tmp_path):
    owner = NOBODY if os.geteuid() == 0 else os.geteuid()
    os.chown(box := used_box(tmp_path / "box"), owner, -1)
    restore_backup(box, file)
    new = (path for path in box.rglob("*") if "replaced-1" not in path.parts[:-1])
    assert {path.stat().st_uid for path in new if path.name not in ("Old.txt", ".last-write")} == {
        owner
    }


def manifest(files, **changes):
    return zipped(files | {MANIFEST: json.dumps(json.loads(files[MANIFEST]) | changes)})


def link(files):
    entry = zipfile.ZipInfo("decks/butt-hurt/link.txt")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped(files | {entry: "../../elsewhere"})


BAD = {
    "empty": (lambda f: b"", "not a Tablepop backup"),
    "a store": (lambda f: (SAMPLES / "format-1.sqlite3").read_bytes(), "not a Tablepop backup"),
    "another zip": (lambda f: zipped({"holiday.txt": "sun"}), "not a Tablepop backup"),
    "cut in half": (lambda f: zipped(f)[:2000], "cut short"),
    "cut by a byte": (lambda f: zipped(f)[:-1], "cut short"),
    "newer": (lambda f: zipped({MANIFEST: '{"format": 2}'}), "newer Tablepop"),
    "up and out": (lambda f: zipped(f | {"../out.txt": ""}), "leads outside"),
    "from the root": (lambda f: zipped(f | {"/out.txt": ""}), "leads outside"),
    "as on Windows": (lambda f: zipped(f | {"decks\\..\\..\\out.txt": ""}), "leads outside"),
    "a link": (link, "leads outside"),
    "a deck outside": (lambda f: manifest(f, decks=["decks/../out.txt"]), "leads outside"),
    "a deck for a store": (lambda f: manifest(f, decks=[GAMES]), "leads outside"),
    "a deck missing": (lambda f: manifest(f, decks=["decks/a/b.csv"]), "is missing"),
    "a game missing": (lambda f: manifest(f, games=7), "line 7 of games.jsonl"),
    "a game too many": (lambda f: manifest(f, games=5), "more games than"),
    "games out of order": (lambda f: manifest(f | {GAMES: f[GAMES] * 2}, games=12), "line 7"),
    "too many games": (lambda f: manifest(f, games=10**9), "100,000 games at most"),
    "bad JSON": (lambda f: zipped(f | {MEMORY: '{"a": ' + "[" * 10**5}), "memory.json is damaged"),
    "huge JSON": (lambda f: zipped(f | {MEMORY: " " * 5 * 2**20}), "limit of 4 MB"),
    "many files": (lambda f: zipped(f | dict.fromkeys(map(str, range(999)), "")), "1,000 files"),
    "a huge index": (lambda f: zipped({f"{n:060000}": "" for n in range(20)}), "1,000 files"),
    "bzip2": (lambda f: zipped(f, zipfile.ZIP_BZIP2), "ordinary zip"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_is_refused_and_nothing_is_touched(file, source, tmp_path, capsys, kind):
    spoil, reason = BAD[kind]
    file.write_bytes(spoil(unzipped(file)))
    before = tree(tmp_path)
    for folder in (source, tmp_path / "not yet"):
        assert reason in refusal(capsys, "restore", file, "--data-dir", folder)
    assert tree(tmp_path) == before
    assert not (tmp_path / "not yet").exists()


def test_a_file_past_a_limit_is_refused_unread(file, monkeypatch):
    data = bytearray(file.read_bytes())
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (backup.MOST_UNPACKED + 1).to_bytes(4, "little")
    file.write_bytes(data)
    with pytest.raises(BadInput, match=r"^upload: a backup unpacks to 256 MB at most"):
        check_backup(file, "upload")
    os.truncate(file, backup.MOST_BYTES + 1)
    with pytest.raises(BadInput, match="limit of 64 MB"):
        check_backup(file)


@pytest.mark.slow
def test_a_flipped_bit_is_refused_or_changes_nothing(file, source, tmp_path):
    whole, rng, refused = file.read_bytes(), Random(1), 0
    for place in (*rng.sample(range(len(whole)), 20), *range(len(whole) - 150, len(whole), 4)):
        data = bytearray(whole)
        data[place] ^= 1 << rng.randrange(8)
        file.write_bytes(data)
        try:
            restore_backup(tmp_path / "box", file)
            assert held(tmp_path / "box") == held(source)
        except BadInput:
            refused += 1
    assert refused > 20


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_backup_that_was_unpacked_and_zipped_again(file, source, tmp_path, slash):
    files = {f"party/{name}".replace("/", slash): data for name, data in unzipped(file).items()}
    litter = {"party/": "", "party/.DS_Store": "x", f"__MACOSX/party/._{MANIFEST}": "x"}
    file.write_bytes(zipped(files | litter, zipfile.ZIP_STORED))
    restore_backup(tmp_path / "box", file)
    assert held(tmp_path / "box") == held(source)


def test_a_backup_replaces_only_a_backup(file, source, tmp_path, capsys):
    assert command(capsys, "backup", file, "--data-dir", source)[0] == 0
    before = file.read_bytes()
    assert "nothing to back up" in refusal(capsys, "backup", file, "--data-dir", tmp_path / "typo")
    assert file.read_bytes() == before
    for other in (source / database.FILE, source):
        assert "left alone" in refusal(capsys, "backup", other, "--data-dir", source)
    assert "no such file" in refusal(capsys, "restore", tmp_path / "x.zip", "--data-dir", source)
