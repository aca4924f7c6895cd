import errno
import os

import pytest

from firmware_host.decks.deck_file import ReadAs
from firmware_host.decks.library import OWN, DeckLibrary
from games.crappy_birthday.deck import SHAPE, Gift
from tests.files.saving import refusal


@pytest.fixture
def library(tmp_path):
    return DeckLibrary(tmp_path / "data")


@pytest.fixture
def bring(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def drop_in(library, name, text):
    library.folder(SHAPE).mkdir(parents=True, exist_ok=True)
    (library.folder(SHAPE) / name).write_text(text)


def keys(library, *names, family=False):
    cards, problems = library.cards(SHAPE, names, family)
    assert not problems
    return [card.key for card in cards]


def test_an_empty_library_has_our_deck_and_makes_no_folder(library, tmp_path):
    assert (library.names(SHAPE), library.problems(SHAPE)) == ([OWN], [])
    assert keys(library, OWN)
    assert not list(tmp_path.iterdir())


def test_decks_merge_in_one_order_with_no_card_twice(library):
    drop_in(library, "Zoo.txt", "GOAT\nYak")
    drop_in(library, "attic.csv", "name,adult\nGin,yes\nGoat,no")
    assert library.names(SHAPE) == [OWN, "attic", "Zoo"]
    assert keys(library, "Zoo", "attic") == keys(library, "attic", "Zoo") == ["Gin", "Goat", "Yak"]
    assert keys(library, "Zoo", "attic", family=True) == ["Goat", "Yak"]


def test_a_bad_or_missing_deck_is_told_and_skipped(library):
    drop_in(library, "good.txt", "Goat")
    drop_in(library, "bad.csv", "name,text\n,Feed it")
    problem = "bad.csv, line 2: the card has no name"
    assert library.problems(SHAPE) == [problem]
    cards, problems = library.cards(SHAPE, ["good", "bad", "gone"], False)
    assert (cards, problems) == ([Gift("Goat", "")], [problem, 'the deck "gone" is missing'])


def test_files_dropped_in_by_hand_each_get_a_name_and_litter_is_ignored(library):
    for name in ("a.csv", "a.txt", "Tablepop.txt", ".hidden", "~$a.csv", "a.txt~", "Thumbs.db"):
        drop_in(library, name, "Goat")
    os.mkfifo(library.folder(SHAPE) / "pipe.txt")
    assert library.names(SHAPE) == [OWN, "a", "a.txt", "Tablepop.txt"]


def test_a_deck_is_read_again_only_when_it_changes(library):
    drop_in(library, "a.txt", "Goat")
    assert library.deck(SHAPE, "a") is library.deck(SHAPE, "a")
    drop_in(library, "a.txt", "Goats")
    assert keys(library, "a") == ["Goats"]


def test_a_file_in_the_folders_place_is_a_problem_not_a_crash(library, tmp_path, bring):
    (tmp_path / "data").touch()
    assert library.names(SHAPE) == [OWN]
    assert "not a folder" in library.problems(SHAPE)[0]
    assert "not a folder" in refusal(library.add, SHAPE, bring("a.txt", "Goat"))


def test_a_different_deck_is_replaced_only_on_request(library, bring):
    first, second = bring("Party.txt", "Goat"), bring("party.csv", "name\nYak")
    assert library.add(SHAPE, first)[0] == library.add(SHAPE, first)[0] == "Party"
    assert "--replace" in refusal(library.add, SHAPE, second)
    assert keys(library, "Party") == ["Goat"]
    library.add(SHAPE, second, replace=True)
    assert (library.names(SHAPE), keys(library, "Party")) == ([OWN, "Party"], ["Yak"])


def test_a_bad_deck_or_a_full_disk_leaves_the_old_deck_whole(library, bring, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    library.add(SHAPE, bring("a.txt", "Goat"))
    assert "no cards" in refusal(library.add, SHAPE, bring("a.txt", ""), None, True)
    monkeypatch.setattr(os, "fsync", full)
    assert "no space" in refusal(library.add, SHAPE, bring("a.txt", "Yak"), None, True)
    assert [file.read_text() for file in library.folder(SHAPE).iterdir()] == ["Goat"]


@pytest.mark.parametrize("name", ["tablepop", "../up", "a/b", ".hidden", " ", "x" * 61])
def test_a_name_that_would_hide_or_stray_is_refused(library, bring, name):
    assert "--name" in refusal(library.add, SHAPE, bring("a.txt", "Goat"), name)
    assert not library.folder(SHAPE).exists()


def test_an_added_deck_is_the_data_folders_owners_whatever_the_umask(library, bring, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    if os.geteuid() == 0:  # as under sudo
        os.chown(data, 4321, 4321)
    umask = os.umask(0o077)
    try:
        library.add(SHAPE, bring("a.txt", "Goat"))
    finally:
        os.umask(umask)
    made = [path.stat() for path in sorted(data.rglob("*"))]
    assert [status.st_mode & 0o777 for status in made] == [0o755, 0o755, 0o644]
    assert {status.st_uid for status in made} == {data.stat().st_uid}


def test_a_removed_deck_leaves_nothing_behind_and_ours_stays(library):
    library.keep(SHAPE, b"x,Goat", "a.csv", read_as=ReadAs("-,name"))
    library.remove(SHAPE, "a")
    assert not list(library.folder(SHAPE).iterdir())
    assert "cannot be removed" in refusal(library.remove, SHAPE, OWN)
