"""Whole games of I Need a New Butt!, from pin edges to decoded pixels."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from firmware_host.shows.new_butt.pictures import art
from games.new_butt.moves import DESIGNS
from tests.players import read_scores, seats_in
from tests.table import Box

TABLES = pytest.mark.parametrize("seats", [(3, 10), (1, 2, 3, 4)], ids=["two", "four"])
ROLLING = pytest.mark.parametrize("how", ["shake", "push", "ok"])


def roll(box, how):
    box.shake() if how == "shake" else box.ok() if how == "ok" else box.press("push")
    box.wait(2.5)


def shows(box, picture):
    """Whether the decoded pixels hold this picture anywhere."""
    pixels = box.oled.image().convert("L").tobytes().translate(b"." + b"#" * 255).decode()
    pattern = f".{{{128 - len(picture[0])}}}".join(map(re.escape, picture))
    return re.search(pattern, pixels) is not None


def read_cards(box, seats):
    cards = {}
    for seat in seats:
        assert f"Player {seat}, find these!" in box.words
        cards[seat] = [name for name in DESIGNS if shows(box, art(name))]
        box.ok()
    return cards


def choose_until_turned_up(box, rng):
    """Returns the design that the mover lands on."""
    while True:
        landed = None
        while "OK: next" not in box.words and "OK: look" not in box.words:
            box.press(*["right"] * rng.randrange(3))
            box.ok()
            box.wait(2.5)
        if "OK: look" in box.words:
            box.ok()
        elif found := re.search(r"found (\w+)", box.words):
            landed = found[1]
        box.ok()
        box.wait(2.5)
        if landed and re.search("Shake|wins", box.words):
            return landed


@pytest.mark.parametrize(
    ("seats", "how"), [((3, 10), "shake"), ((3, 10), "ok"), ((1, 2, 3, 4), "ok")]
)
def test_a_whole_game(tmp_path, seats, how):
    rng, goal = Random(3), 3 if len(seats) == 2 else 2
    with Box(tmp_path, seats, game="new-butt", mode="full", seed=len(how)) as box:
        cards = read_cards(box, seats)
        assert all(len(held) == goal for held in cards.values())
        found, scores = Counter(), dict.fromkeys(seats, 0)
        for turn in range(2000):
            seat = seats[turn % len(seats)]
            assert seats_in(box.words) == [seat]
            roll(box, how)
            design = choose_until_turned_up(box, rng)
            found[design] += design in cards[seat]
            scores[seat] = sum(found[card] == 2 for card in cards[seat])
            if scores[seat] == goal:
                break
        assert f"Player {seat} wins!" in box.words
        box.ok()
        assert read_scores(box) == scores


@TABLES
@ROLLING
def test_a_whole_game_with_the_box(tmp_path, seats, how):
    rng, goal, scores = Random(4), 3 if len(seats) == 2 else 2, dict.fromkeys(seats, 0)
    with Box(tmp_path, seats, game="new-butt", mode="box") as box:
        for turn in range(500):
            seat = seats[turn % len(seats)]
            assert f"Player {seat}, shake!" in box.words
            roll(box, how)
            box.wait(50)
            rolled = box.record()["moves"][-1]
            assert shows(box, art(rolled["action"]))
            assert shows(box, art(rolled["colour"]))
            assert f"go to {rolled['colour']}" in box.words
            if rng.random() < 0.7:
                box.ok() if how == "ok" else box.press(seat)
                continue
            box.press("right")
            assert "Finished a butt?" in box.words
            box.ok(2)
            scores[seat] += 1
            if scores[seat] == goal:
                break
            assert read_scores(box) == scores
        assert f"Player {seat} wins!" in box.words
        box.ok()
        assert read_scores(box) == scores


def test_a_knock_does_not_roll_and_a_shake_rolls_only_when_a_roll_is_due(tmp_path):
    with Box(tmp_path, (1, 2), game="new-butt", mode="box") as box:
        box.knock()
        assert box.record()["moves"] == []
        box.shake(seconds=5)
        box.shake()
        box.press("push")
        assert [move["do"] for move in box.record()["moves"]] == ["roll"]


def test_the_dice_tumble_and_the_mover_hops_at_25_frames_a_second(tmp_path):
    with Box(tmp_path, (1, 2), game="new-butt", mode="full") as box:
        box.until("Shake")
        frames = []
        box.on_frame = lambda frame: frames.append((box.now, frame.image.tobytes()))
        box.ok()
        box.wait(0.55)
        gaps = {round(b[0] - a[0], 3) for a, b in pairwise(frames[1:])}
        assert gaps == {0.04}
        assert len({pixels for _, pixels in frames}) > 12


def test_everyones_cards_and_the_spare_ones_can_be_seen_before_a_roll(tmp_path):
    with Box(tmp_path, (1, 2), game="new-butt", mode="full") as box:
        cards = read_cards(box, (1, 2))
        box.press("right")
        assert all(shows(box, art(f"{name}-small")) for name in cards[2])
        box.press("right")
        assert "Spare cards" in box.words
        assert not any(shows(box, art(f"{name}-small")) for name in cards[1] + cards[2])


def test_the_next_player_can_shake_while_the_last_tile_is_still_up(tmp_path):
    with Box(tmp_path, (1, 2), game="new-butt", mode="full") as box:
        box.until("Player 1 found")
        assert "No. 2 can shake" in box.words
        box.shake(seconds=0.6)
        assert re.match("Player 2 roll", box.words)
