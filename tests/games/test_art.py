"""The sheets hold the pictures that the screens ask for, and no two are easy to mix up."""

from itertools import combinations
from pathlib import Path

import pytest

from games.art import sheet

ROOT = Path(__file__).parents[2]
NEW_BUTT = "games/new_butt/art.txt"

DESIGNS = [
    *("bunny", "bee", "cactus", "disco", "dino", "pirate"),
    *("snowy", "cookie", "king", "octopus", "rainy", "piggy"),
]
ACTIONS = ["direction", "swap", "peek", "wild", "clockwise", "anticlockwise"]
COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "white", "black", "brown"]
ICONS = [
    *("trophy", "lock", "secret", "pass", "warning"),
    *("gear", "power", "phone", "ballot", "tablepop"),
]

SIZES = {
    NEW_BUTT: {
        **dict.fromkeys([*DESIGNS, "shake", "logo"], 32),
        **dict.fromkeys(ACTIONS + COLOURS, 24),
        **{f"{name}-small": 16 for name in DESIGNS + ACTIONS + COLOURS},
        **{f"{name}-tiny": 7 for name in COLOURS},
    },
    "games/butt_hurt/art.txt": {"logo": 32},
    "games/crappy_birthday/art.txt": {"logo": 32, "best": 24, "worst": 24, "cake": 32},
    "games/icons.txt": dict.fromkeys(ICONS, 32),
}

PARTS = {
    "whole": lambda row: row,
    "left": lambda row: row[: len(row) // 2],
    "right": lambda row: row[len(row) // 2 :],
}


def lit(picture):
    return {(x, y) for y, row in enumerate(picture) for x, dot in enumerate(row) if dot == "#"}


def lookalikes(names, size, part="whole"):
    """The pairs that share over 70% of the pixels that either of them lights."""
    art = sheet(ROOT / NEW_BUTT)
    pixels = {name: lit(map(PARTS[part], art[name + size])) for name in names}
    return [
        (a, b)
        for a, b in combinations(names, 2)
        if len(pixels[a] & pixels[b]) > 0.7 * len(pixels[a] | pixels[b])
    ]


@pytest.mark.parametrize("path", SIZES)
def test_a_sheet_holds_its_pictures_at_their_sizes(path):
    widths = {name: list(map(len, rows)) for name, rows in sheet(ROOT / path).items()}
    assert all(len(set(rows)) == 1 for rows in widths.values())
    squares = {name: [size] * size for name, size in SIZES[path].items()}
    assert {name: widths.get(name) for name in squares} == squares


@pytest.mark.parametrize("path", SIZES)
def test_every_picture_is_made_of_lit_and_dark_pixels(path):
    for name, rows in sheet(ROOT / path).items():
        assert set("".join(rows)) == {"#", "."}, name


def test_the_designs_stand_in_the_order_of_their_numbers():
    assert [name for name in sheet(ROOT / NEW_BUTT) if name in DESIGNS] == DESIGNS


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("size", ["", "-small"])
def test_no_two_designs_look_alike(size, part):
    assert lookalikes(DESIGNS, size, part) == []


@pytest.mark.parametrize("size", ["", "-small", "-tiny"])
def test_no_two_colours_look_alike(size):
    assert lookalikes(COLOURS, size) == []


@pytest.mark.parametrize("size", ["", "-small"])
def test_no_two_actions_look_alike(size):
    assert lookalikes(ACTIONS, size) == []
