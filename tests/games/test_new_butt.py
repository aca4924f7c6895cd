"""Design d lies on spaces d and d + 12. Red is on 0, 6, 12 and 18, and orange follows it."""

from functools import partial

import pytest
from msgspec.structs import replace

from firmware_host.shows import SHOWS
from games.errors import BadInput
from tests.games.playing import go, lay, move, play, refusal, roll, start, step

box = partial(start, "new-butt", "box")
full = partial(start, "new-butt", "full")
CARDS = {1: (0, 1, 2), 2: (3, 4, 5)}  # 6 to 11 are spare
GAME = play(full((1, 2)), lay(CARDS))


def board(empty=(), movers=None):
    tiles = tuple(None if space in empty else tile for space, tile in enumerate(GAME.tiles))
    return replace(GAME, tiles=tiles, movers=GAME.movers | (movers or {}))


def peek(space):
    return move("peek", 1, space=space)


def swap(*spaces):
    return move("swap", 1, spaces=list(spaces))


def wild(colour):
    return move("wild", 1, colour=colour)


def box_turn(game, completed):
    return play(game, roll("peek", "red"), move("turn", game.player, completed=completed))


@pytest.mark.parametrize("seats", [(1,), (1, 2, 3, 4, 5)])
def test_it_is_for_two_to_four(seats):
    with pytest.raises(BadInput, match="2 to 4 players"):
        box(seats)


@pytest.mark.parametrize(
    "tiles", [[*range(12)], [*range(12), *range(11), 0], [*range(1, 13)] * 2, [*range(24)]]
)
def test_the_ring_holds_two_tiles_of_each_design(tiles):
    assert refusal(full((1, 2)), lay(CARDS, tiles)) == "Lay two tiles of each design"


@pytest.mark.parametrize(
    ("seats", "cards", "reason"),
    [
        ((1, 2), {1: (0, 1), 2: (2, 3)}, "3 cards each"),
        ((1, 2, 3), CARDS | {3: (6, 7, 8)}, "2 cards each"),
        ((1, 2), {1: (0, 1, 2)}, "Deal to each player"),
        ((1, 2), CARDS | {3: (6, 7, 8)}, "Deal to each player"),
        ((1, 2), CARDS | {2: (2, 3, 4)}, "Each design is one card"),
        ((1, 2), CARDS | {2: (3, 3, 4)}, "Each design is one card"),
        ((1, 2), CARDS | {2: (3, 4, 12)}, "Each design is one card"),
        ((1, 2), CARDS | {2: (3, 4, -1)}, "Each design is one card"),
    ],
)
def test_each_player_gets_two_cards_of_their_own_or_three_with_two_players(seats, cards, reason):
    assert refusal(full(seats), lay(cards)) == reason


def test_the_deal_comes_first_and_once():
    assert refusal(full((1, 2)), roll("peek", "red")) == "A deal move is due"
    assert refusal(GAME, lay(CARDS)) == "A roll move is due"
    assert "tiles" not in full((1, 2)).summary()
    assert GAME.summary()["movers"] == {1: None, 2: None}


def test_all_cards_are_open():
    view = GAME.view(None)
    assert {seat: tuple(cards) for seat, cards in view.cards.items()} == CARDS
    assert view.spare == (6, 7, 8, 9, 10, 11)


def test_the_colours_repeat_round_the_ring():
    usual = ["red", "orange", "yellow", "green", "blue", "purple"]
    assert [GAME.ring.colour_at(space) for space in range(24)] == usual * 4
    game = play(full((1, 2), colours=list("abcde")), lay(CARDS))
    assert go(game, "e", clockwise=False).movers[1] == 19
    assert refusal(game, roll("peek", "red")) == "That colour is not on the die"


@pytest.mark.parametrize("colours", [[], ["a"], list("abcdefghi"), list("aba"), "ab", [1, 2], None])
def test_a_die_has_two_to_eight_different_colours(colours):
    with pytest.raises(BadInput, match="colours"):
        box((1, 2), colours=colours)


@pytest.mark.parametrize(("first", "gate"), [(2, 0), (5, 6), (7, 12), (10, 18)])
def test_movers_start_at_their_gates_by_rising_seat_whoever_is_first(first, gate):
    cards = {2: (0, 1), 5: (2, 3), 7: (4, 5), 10: (6, 7)}
    game = play(full((7, 10, 2, 5), first), lay(cards))
    assert go(game, "red").movers[first] == gate
    assert go(game, "purple", clockwise=False).movers[first] == (gate - 1) % 24


def test_two_players_use_the_first_two_gates():
    assert go(play(full((1, 2), first=2), lay(CARDS)), "red").movers[2] == 6


@pytest.mark.parametrize("action", ["direction", "swap", "peek"])
def test_the_rolled_action_comes_first_and_is_the_players_own(action):
    game = play(GAME, roll(action, "red"))
    assert (GAME.waiting(), game.waiting(), game.movers[1]) == ((), (1,), None)
    for written in move("direction", 1, clockwise=True), swap(0, 1), peek(0), wild("red"):
        if written["do"] == action:
            assert refusal(game, written | {"seat": 2}) == "It is not your turn"
        else:
            assert refusal(game, written) == f"A {action} move is due"


def test_a_swap_exchanges_two_tiles_before_the_mover_goes():
    game = play(GAME, roll("swap", "green"), swap(3, 4))
    assert (game.tiles[3:5], game.movers[1]) == ((4, 3), 3)
    assert play(GAME, roll("swap", "green"), swap(3, 0)).cards[1][0] == 1


def test_a_swap_needs_two_different_spaces_with_tiles():
    game = play(board(empty=[5]), roll("swap", "red"))
    assert refusal(game, swap(3, 3)) == "Pick two different tiles"
    for space in 5, 24, -1:
        assert refusal(game, swap(3, space)) == f"No tile on space {space}"
        assert refusal(game, swap(space, 3)) == f"No tile on space {space}"


@pytest.mark.parametrize("space", [5, 24, -1])
def test_a_peek_needs_a_tile(space):
    game = play(board(empty=[5]), roll("peek", "red"))
    assert refusal(game, peek(space)) == f"No tile on space {space}"


def test_a_peek_may_be_declined():
    game = play(GAME, roll("peek", "green"), peek(None))
    assert (game.tiles, game.movers[1]) == (GAME.tiles, 3)


def test_a_spare_tile_that_is_peeked_at_leaves_the_board():
    assert play(GAME, roll("peek", "green"), peek(7)).tiles == board(empty=[7]).tiles


@pytest.mark.parametrize("space", [0, 4], ids=["the player's own", "another's"])
def test_any_other_goes_back_and_only_the_player_has_seen_it(space):
    before = play(GAME, roll("peek", "green"))
    game, events = step(before, peek(space))
    assert (game.tiles, game.cards) == (GAME.tiles, GAME.cards)
    beats = SHOWS["new-butt"].beats(before, events, game)
    assert [beat.actor for beat in beats if beat.secret] == [1]


@pytest.mark.parametrize(("clockwise", "space"), [(True, 21), (False, 3)])
@pytest.mark.parametrize(("empty", "taken"), [(9, 15), (15, 9)])
def test_a_mover_keeps_its_direction_past_empty_and_taken_spaces(clockwise, space, empty, taken):
    game = board([empty], {1: 5 if clockwise else 19, 2: taken})
    assert go(game, "green", clockwise).movers[1] == space


def test_anticlockwise_lasts_for_one_move():
    game = go(go(GAME, "green", clockwise=False), "blue")
    assert play(game, roll("peek", "blue"), peek(None)).movers[1] == 22


@pytest.mark.parametrize(
    "turn",
    [
        [roll("direction", "green")],
        [roll("swap", "green"), swap(0, 1)],
        [roll("peek", "green"), peek(None)],
    ],
    ids=["a direction roll goes straight to it", "after the swap", "after the peek"],
)
def test_a_colour_with_no_open_space_is_wild(turn):
    game = play(board([9, 15, 21], {1: 12, 2: 3}), *turn)
    assert refusal(game, move("direction", 1, clockwise=False)) == "A wild move is due"
    assert refusal(game, wild("green")) == refusal(game, wild("pink")) == "That colour is not open"
    assert play(game, wild("blue")).movers[1] == 16


def test_a_peek_can_make_the_roll_wild():
    game = play(board([3, 15, 21]), roll("peek", "green"), peek(9))
    assert play(game, wild("blue")).movers[1] == 4


@pytest.mark.parametrize(
    ("colour", "space", "left", "halves"),
    [("red", 12, None, 1), ("green", 15, 3, 0), ("purple", 11, None, 0)],
    ids=["one's own is kept", "another's goes back", "a spare one leaves"],
)
def test_the_tile_that_is_turned_up(colour, space, left, halves):
    game = go(board(movers={1: 10}), colour)
    assert (game.movers[1], game.tiles[space], game.cards[1][0]) == (space, left, halves)
    assert (game.cards[2], game.scores, game.player) == (GAME.cards[2], {1: 0, 2: 0}, 2)


def test_both_tiles_make_a_butt_and_all_of_a_players_butts_win():
    game, scores = board(empty=[6, 7, 8, 18, 19, 20]), []
    for colour in "red", "red", "orange", "orange", "yellow":
        game = replace(go(game, colour), player=1)
        scores.append(game.scores[1])
    game = go(game, "yellow")
    assert (scores, game.scores[1], game.winners) == ([0, 1, 1, 2, 2], 3, (1,))
    assert refusal(game, roll("peek", "red")) == "The game is over"


@pytest.mark.parametrize("clockwise", [True, False])
def test_a_mover_may_go_a_full_lap_to_its_own_space(clockwise):
    game = play(board([9, 15, 21], {1: 3}), roll("direction", "green"))
    _, (landed,) = step(game, move("direction", 1, clockwise=clockwise))
    assert (len(landed.path), landed.path[-1]) == (24, 3)


def test_tiles_under_movers_can_be_swapped_and_peeked_at():
    game = board(movers={1: 4, 2: 7})
    assert play(game, roll("swap", "red"), swap(4, 7)).tiles[7] == 4
    assert play(game, roll("peek", "red"), peek(7)).tiles[7] is None


def test_with_the_box_a_turn_follows_each_roll_and_passes_clockwise():
    game = box((2, 5, 9), first=9)
    assert refusal(game, move("turn", 9, completed=False)) == "A roll move is due"
    game = play(game, roll("swap", "red"))
    assert refusal(game, roll("swap", "red")) == "A turn move is due"
    assert refusal(game, move("turn", 2, completed=False)) == "It is not your turn"
    game = play(game, move("turn", 9, completed=False), roll("peek", "red"))
    assert (game.waiting(), game.scores[9]) == ((2,), 0)


@pytest.mark.parametrize(("players", "butts"), [(2, 3), (3, 2), (4, 2)])
def test_with_the_box_as_many_butts_as_cards_win(players, butts):
    game = box(range(1, players + 1))
    while not game.over:
        game = box_turn(game, completed=game.player == 2)
    assert (game.winners, game.scores[2]) == ((2,), butts)


def test_each_mode_refuses_the_others_moves():
    assert refusal(box((1, 2)), lay(CARDS)) == "A roll move is due"
    assert refusal(play(box((1, 2)), roll("peek", "red")), peek(0)) == "A turn move is due"
    turn = move("turn", 1, completed=True)
    assert refusal(play(GAME, roll("peek", "red")), turn) == "A peek move is due"
