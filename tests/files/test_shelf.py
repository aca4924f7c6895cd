import errno
import os

import pytest

from firmware_host.decks.library import OWN, DeckLibrary
from games.crappy_birthday.deck import SHAPE, Gift
from tests.files.saving import refusal


@pytest.fixture
def shelf(tmp_path):
    return DeckLibrary(tmp_path / "data")


@pytest.fixture
def bring(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def drop_in(shelf, name, text):
    shelf.folder(SHAPE).mkdir(parents=True, exist_ok=True)
    (shelf.folder(SHAPE) / name).write_text(text)


def keys(shelf, *names, family=False):
    cards, problems = shelf.cards(SHAPE, names, family)
    assert not problems
    return [card.key for card in cards]


def test_an_empty_shelf_has_our_deck_and_makes_no_folder(shelf, tmp_path):
    assert (shelf.names(SHAPE), shelf.problems(SHAPE)) == ([OWN], [])
    assert keys(shelf, OWN)
    assert not list(tmp_path.iterdir())


def test_decks_merge_in_one_order_with_no_card_twice(shelf):
    drop_in(shelf, "Zoo.txt", "GOAT\nYak")
    drop_in(shelf, "attic.csv", "name,adult\nGin,yes\nGoat,no")
    assert shelf.names(SHAPE) == [OWN, "attic", "Zoo"]
    assert keys(shelf, "Zoo", "attic") == keys(shelf, "attic", "Zoo") == ["Gin", "Goat", "Yak"]
    assert keys(shelf, "Zoo", "attic", family=True) == ["Goat", "Yak"]


def test_a_bad_or_missing_deck_is_told_and_skipped(shelf):
    drop_in(shelf, "good.txt", "Goat")
    drop_in(shelf, "bad.csv", "name,text\n,Feed it")
    problem = "bad.csv, line 2: the card has no name"
    assert shelf.problems(SHAPE) == [problem]
    cards, problems = shelf.cards(SHAPE, ["good", "bad", "gone"], False)
    assert (cards, problems) == ([Gift("Goat", "")], [problem, 'the deck "gone" is missing'])


def test_files_dropped_in_by_hand_each_get_a_name_and_litter_is_ignored(shelf):
    for name in ("a.csv", "a.txt", "Tablepop.txt", ".hidden", "~$a.csv", "a.txt~", "Thumbs.db"):
        drop_in(shelf, name, "Goat")
    os.mkfifo(shelf.folder(SHAPE) / "pipe.txt")
    assert shelf.names(SHAPE) == [OWN, "a", "a.txt", "Tablepop.txt"]


def test_a_deck_is_read_again_only_when_it_changes(shelf):
    drop_in(shelf, "a.txt", "Goat")
    assert shelf.deck(SHAPE, "a") is shelf.deck(SHAPE, "a")
    drop_in(shelf, "a.txt", "Goats")
    assert keys(shelf, "a") == ["Goats"]


def test_a_file_in_the_folders_place_is_a_problem_not_a_crash(shelf, tmp_path, bring):
    (tmp_path / "data").touch()
    assert shelf.names(SHAPE) == [OWN]
    assert "not a folder" in shelf.problems(SHAPE)[0]
    assert "not a folder" in refusal(shelf.add, SHAPE, bring("a.txt", "Goat"))


def test_a_different_deck_is_replaced_only_on_request(shelf, bring):
    first, second = bring("Party.txt", "Goat"), bring("party.csv", "name\nYak")
    assert shelf.add(SHAPE, first)[0] == shelf.add(SHAPE, first)[0] == "Party"
    assert "--replace" in refusal(shelf.add, SHAPE, second)
    assert keys(shelf, "Party") == ["Goat"]
    shelf.add(SHAPE, second, replace=True)
    assert (shelf.names(SHAPE), keys(shelf, "Party")) == ([OWN, "Party"], ["Yak"])


def test_a_bad_deck_or_a_full_disk_leaves_the_old_deck_whole(shelf, bring, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    shelf.add(SHAPE, bring("a.txt", "Goat"))
    assert "no cards" in refusal(shelf.add, SHAPE, bring("a.txt", ""), None, True)
    monkeypatch.setattr(os, "fsync", full)
    assert "no space" in refusal(shelf.add, SHAPE, bring("a.txt", "Yak"), None, True)
    assert [file.read_text() for file in shelf.folder(SHAPE).iterdir()] == ["Goat"]


@pytest.mark.parametrize("name", ["tablepop", "../up", "a/b", ".hidden", " ", "x" * 61])
def test_a_name_that_would_hide_or_stray_is_refused(shelf, bring, name):
    assert "--name" in refusal(shelf.add, SHAPE, bring("a.txt", "Goat"), name)
    assert not shelf.folder(SHAPE).exists()


def test_an_added_deck_is_the_data_folders_owners_whatever_the_umask(shelf, bring, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    if os.geteuid() == 0:  # as under sudo
        os.chown(data, 4321, 4321)
    umask = os.umask(0o077)
    try:
        shelf.add(SHAPE, bring("a.txt", "Goat"))
    finally:
        os.umask(umask)
    made = [path.stat() for path in sorted(data.rglob("*"))]
    assert [status.st_mode & 0o777 for status in made] == [0o755, 0o755, 0o644]
    assert {status.st_uid for status in made} == {data.stat().st_uid}
