"""Each character can be told from every other, at each size and in each mood."""

import re
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest

from games.characters import CHARACTERS, PEOPLE, Mood, portrait
from games.rules import SEATS

SIZES = {"tiny": 9, "small": 16, "large": 32}
DRAWINGS = Path(__file__).parents[2] / "firmware_host/web/static/drawings.js"


def test_the_last_player_to_sit_still_has_a_choice():
    assert len(PEOPLE) > len(SEATS)


@pytest.mark.parametrize("size", SIZES)
def test_a_portrait_is_a_square_of_lit_and_dark_pixels(size):
    for character in CHARACTERS:
        for mood in get_args(Mood):
            rows = portrait(character, size, mood)
            assert [*map(len, rows)] == [SIZES[size]] * SIZES[size], character
            assert set("".join(rows)) == {"#", "."}, character


@pytest.mark.parametrize("size", ["small", "large"])
def test_each_mood_has_its_own_face(size):
    for character in CHARACTERS:
        assert len({portrait(character, size, mood) for mood in get_args(Mood)}) == 4, character


@pytest.mark.parametrize("size", SIZES)
def test_any_two_people_differ_in_a_sixth_of_their_pixels(size):
    for pair in combinations(PEOPLE, 2):
        one, other = ("".join(portrait(character, size)) for character in pair)
        assert sum(map(str.__ne__, one, other)) >= len(one) / 6, pair


def test_the_pages_know_the_same_names_and_colours():
    drawn = re.findall(
        r'(\w+): (?:\{\s+name: |robot\()"(\w+)", (?:colour: )?"(#\w+)"', DRAWINGS.read_text()
    )
    assert drawn == [(key, each.name, each.colour) for key, each in CHARACTERS.items()]
    assert (
        len({name for _, name, _ in drawn}) == len({colour for *_, colour in drawn}) == len(drawn)
    )
