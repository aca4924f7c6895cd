"""What I Need a New Butt! asks of the player whose turn it is."""

from collections.abc import Callable
from functools import partial

from firmware_host.core.notice import Notice
from firmware_host.core.prompts import Choice, Prompt
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.drawing.notice import draw_notice
from firmware_host.shows.new_butt.board import TOP, draw_board, draw_cards, draw_ring
from firmware_host.shows.new_butt.dice import draw_roll
from firmware_host.shows.new_butt.pictures import art, small_butt
from games.new_butt.moves import Direction, Peek, Swap, Turn, Wild
from games.new_butt.rules import NewButt
from games.rules import Move

Inside = tuple[str, tuple[str, str]]


def roll(game: NewButt) -> Prompt:
    def paint(canvas: Canvas, steps: int) -> None:
        if game.mode == "box":
            name = game.names[game.player]
            draw_notice(canvas, Notice(text=f"{name}, shake!", pictures=(art("shake"),)))
            canvas.footer(f"{game.scores[game.player]} of {game.goal} butts", "OK: roll")
        else:
            _look_around(canvas, game, steps)

    choice = Choice("Roll!", None, picture=art("shake"))
    return Prompt("Shake the popper", (choice,), paint=paint)


def _look_around(canvas: Canvas, game: NewButt, steps: int) -> None:
    """Before the roll, Left and Right go round everyone's cards and the spare ones."""
    seats = game.clockwise_from(game.player)
    place = steps % (len(seats) + 1)
    if place == 0:
        draw_board(canvas, game, "Shake! or OK", ("shake",))
    elif place < len(seats):
        draw_ring(canvas, game.view(None).ring)
        draw_cards(canvas, game, seats[place])
        canvas.centred(TOP + 29, "◀▶ more   OK: roll")
    else:
        canvas.header("Spare cards")
        for n, design in enumerate(game.view(None).spare):
            canvas.picture(18 + n % 4 * 25, 14 + n // 4 * 20, small_butt(design))
        canvas.footer("◀▶ more", "OK: roll")


def _on_board(
    game: NewButt,
    title: str,
    choices: list[Choice],
    inside: Callable[[Choice], Inside],
    also: tuple[int, ...] = (),
) -> Prompt:
    """A choice made on the board. `inside` gives the hint and the pictures for each."""

    def paint(canvas: Canvas, steps: int) -> None:
        choice = choices[steps % len(choices)]
        marked = also if choice.space is None else (*also, choice.space)
        draw_board(canvas, game, *inside(choice), marked)

    return Prompt(title, tuple(choices), paint=paint)


def _colour(game: NewButt) -> str:
    assert game.roll
    return game.roll.colour


def direction(game: NewButt) -> Prompt:
    def way(name: str) -> Choice:
        move = Direction(game.player, name == "clockwise")
        end = game.view(None).ring.path(game.player, _colour(game), move.clockwise)[-1]
        return Choice(name.capitalize(), move, picture=art(name), space=end)

    def inside(choice: Choice) -> Inside:
        return "◀▶ which way?  OK", (choice.label.lower(), _colour(game))

    choices = [way("clockwise"), way("anticlockwise")]
    return _on_board(game, f"Which way to {_colour(game)}?", choices, inside)


def _tiles(
    game: NewButt, then: Callable[[int], Move | Callable[[], Prompt]], start: int
) -> list[Choice]:
    """Every tile, clockwise from a space."""
    ring = game.view(None).ring
    return [
        Choice(f"Tile {space + 1}, {ring.colour_at(space)}", then(space), space=space)
        for space in sorted(ring.tiled, key=lambda space: space < start)
    ]


def _heading_for(game: NewButt) -> int:
    """Where the roll will take the mover: the place that a player thinks about first."""
    path = game.view(None).ring.path(game.player, _colour(game))
    return path[-1] if path else 0


def swap(game: NewButt) -> Prompt:
    pictures = "swap", _colour(game)

    def second(first: int) -> Prompt:
        choices = _tiles(game, lambda space: Swap(game.player, (first, space)), first)[1:]
        inside = "◀▶ with which?  OK", pictures
        return _on_board(game, "Swap it with which tile?", choices, lambda _: inside, (first,))

    choices = _tiles(game, lambda space: partial(second, space), _heading_for(game))
    return _on_board(game, "Swap: pick a tile", choices, lambda _: ("◀▶ swap which?  OK", pictures))


def peek(game: NewButt) -> Prompt:
    def inside(choice: Choice) -> Inside:
        if choice.space is None:
            return "◀▶ no peek?  OK", ("no-peek", _colour(game))
        return "◀▶ peek where?  OK", ("peek", _colour(game))

    decline = Choice("No peek", Peek(game.player, None), picture=art("no-peek-small"))
    # From the tile after that one, which is about to be turned up anyway.
    choices = [*_tiles(game, partial(Peek, game.player), _heading_for(game) + 1), decline]
    return _on_board(game, "Peek at which tile?", choices, inside)


def wild(game: NewButt) -> Prompt:
    ring = game.view(None).ring
    choices = [
        Choice(
            colour.capitalize(),
            Wild(game.player, colour),
            picture=art(colour),
            space=ring.path(game.player, colour)[-1],
        )
        for colour in ring.open_colours(game.player)
    ]

    def inside(choice: Choice) -> Inside:
        return "Wild! ◀▶ colour  OK", ("wild", choice.label.lower())

    return _on_board(game, "Wild! Pick any colour", choices, inside)


def turn(game: NewButt) -> Prompt:
    """With the box: the roll stays up while the player moves on the real board."""

    def paint(canvas: Canvas, steps: int) -> None:
        assert game.roll
        if steps % 2 == 0:
            draw_roll(canvas, game, game.roll)
            canvas.footer("▶ finished a butt?", "OK: done")
        else:
            name = game.names[game.player]
            draw_notice(canvas, Notice(name, "Finished a butt?", pictures=(art("logo"),)))
            canvas.footer("◀ no", "OK: yes!")

    choices = (
        Choice("End my turn", Turn(game.player, False)),
        Choice("I finished a butt!", Turn(game.player, True), picture=art("logo")),
    )
    return Prompt("Make your move on the board", choices, paint=paint)


PROMPTS = {ask.__name__: ask for ask in (roll, direction, swap, peek, wild, turn)}
