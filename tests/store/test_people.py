"""Listing, renaming, merging and forgetting players."""

import pytest
from msgspec.structs import replace

from firmware_host.store import database
from firmware_host.store.journal import replays
from firmware_host.store.people import Renamed
from firmware_host.store.saved import everyone
from tests.faults.disks import contents, full
from tests.faults.steps import kills
from tests.released.examples import released_store
from tests.store.crowd import sample, sample_games, stored
from tests.store.journals import RULES, answer_of, keep, opened

GAMES = sample_games()


@pytest.fixture
def journal(tmp_path):
    sample(tmp_path)
    with opened(tmp_path) as journal:
        journal.remember("characters", {"Bo": "fox", "Łukasz": "owl", "Bob": "cat"})
        journal.remember("album", {"Bo": ["bee", "dino"], "Bob": ["dino", "pig"]})
        yield journal


def champions(journal):
    return {name: (wins, games) for name, wins, games in answer_of(journal.ask_fame).champions}


def test_history_comes_in_pages_and_keeps_the_secrets_of_unfinished_games(journal):
    assert answer_of(lambda answer: journal.ask_history(answer, 4, 2)) == [GAMES[2], GAMES[1]]
    games = answer_of(journal.ask_history)
    assert [saved.id for saved in games] == [6, 5, 4, 3, 2, 1]
    assert [(saved.moves, saved.header.seed) for saved in games[:3]] == [((), "")] * 3
    assert (games[0].unfinished, games[1].closed) == (True, True)
    assert answer_of(journal.ask_players) == {"Bo": 5, "Player 5": 1, "Zoë": 6, "Łukasz": 5}


def test_a_new_name_is_everywhere_and_the_old_one_nowhere(journal, tmp_path):
    assert answer_of(journal.rename_player, "Łukasz", "Lukas") == Renamed([1, 2, 4, 5, 6])
    assert champions(journal)["Lukas"] == (0, 2)
    assert journal.unfinished() == stored(tmp_path)[-1:]
    assert journal.recall("names", dict[int, str], {})[2] == "Lukas"
    keep(journal, journal.latest)
    assert not [name for name, data in contents(tmp_path).items() if "Łukasz".encode() in data]
    journal.close()
    (tmp_path / database.FILE).unlink()
    with opened(tmp_path) as again:
        assert again.recall("characters", dict[str, str], {})["Lukas"] == "owl"
        assert answer_of(again.rename_player, "Lukas", "Łukasz")
    assert stored(tmp_path) == GAMES


def test_a_merge_pools_two_players_but_not_in_a_game_that_had_both(journal, tmp_path):
    answer_of(journal.rename_player, "Bo", "Bob")
    keep(journal, replace(GAMES[2], id=7))
    assert (champions(journal)["Bo"], champions(journal)["Bob"]) == ((1, 1), (1, 3))
    assert answer_of(journal.rename_player, "Bo", "Bob") == Renamed([7])
    assert champions(journal)["Bob"] == (2, 4)
    assert journal.recall("album", dict, {}) == {"Bob": ["dino", "pig", "bee"]}
    assert journal.recall("characters", dict, {}) == {"Łukasz": "owl", "Bob": "cat"}
    assert answer_of(journal.rename_player, "Łukasz", "Bob") == Renamed([4], [1, 2, 5, 6])
    assert journal.recall("known names", list, []) == ["Bob", "Zoë"]
    assert journal.recall("names", dict[int, str], {}) == {1: "Zoë", 3: "Bob"}
    assert all(replays(saved, RULES) for saved in stored(tmp_path))


def test_the_forgotten_leave_their_games_whole_and_the_hall_of_fame(journal, tmp_path):
    for name in ("Łukasz", "Bo"):
        answer_of(journal.rename_player, name, None)
    games, fame = stored(tmp_path), answer_of(journal.ask_fame)
    assert list(everyone(games[0])) == ["Zoë", "Someone", "Someone 2"]
    assert [saved.moves for saved in games] == [saved.moves for saved in GAMES]
    assert (fame.champions, fame.by_game) == ([("Zoë", 2, 3)], {})
    assert list(answer_of(journal.ask_players)) == ["Player 5", "Zoë"]
    assert "Bo" not in journal.recall("album", dict, {})
    assert not [name for name, data in contents(tmp_path).items() if "Łukasz".encode() in data]


def test_someone_who_joined_is_renamed_in_the_moves(tmp_path):
    with opened(released_store("default-names-and-a-leaver", tmp_path)) as journal:
        answer_of(journal.rename_player, "Eve", "Eva")
    (saved,) = stored(tmp_path)
    assert list(everyone(saved))[-1] == saved.results[-1].name == "Eva"


def test_a_full_disk_renames_nobody(journal, tmp_path):
    with full(tmp_path):
        assert answer_of(journal.rename_player, "Bo", "Bob") is None
    assert stored(tmp_path) == GAMES


def test_a_kill_leaves_the_old_name_or_the_new_in_every_game(tmp_path):
    def rename(folder):
        with opened(folder) as journal:
            answer_of(journal.rename_player, "Zoë", "Zoe")

    found = set()
    for folder in kills(lambda step: sample(tmp_path / str(step)).parent, rename):
        with opened(folder) as journal:
            keep(journal, journal.latest)
            assert journal.take_problem() is None
            (name,) = {next(iter(everyone(saved))) for saved in stored(folder)}
            assert journal.recall("names", dict[int, str], {})[1] == name
        found.add(name)
    assert found == {"Zoë", "Zoe"}
