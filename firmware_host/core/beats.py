"""A move takes effect at once, but the table learns of it one beat at a time."""

from collections.abc import Callable

from msgspec import Struct

from firmware_host.core.notice import Notice
from firmware_host.panel.drawing.canvas import Canvas
from games.art import icon
from games.rules import Game, listed


class Beat(Struct, frozen=True):
    notice: Notice
    game: Game  # as far as this beat has revealed it: every display takes its scores from here
    actor: int | None = None  # whose button or phone moves on, as OK does
    sound: str = "step"
    ok: str = "next"
    seconds: float = 0  # more than 0: an animation, which moves on by itself
    paint: Callable[[Canvas, float], None] | None = None  # is given how far through it is, 0 to 1
    secret: Notice | None = None  # for the actor's eyes only
    closes_ballot: bool = False  # answers can still be changed until this beat is passed
    tells: tuple[int, ...] = ()  # it does no more than show these seats' secret answers
    spoils: bool = False  # once shown, undo cannot make the table forget it


def standings(game: Game) -> Notice:
    """Winners first, then by score; those who left come last."""

    def place(seat: int) -> tuple[bool, bool, int, int]:
        return seat not in game.winners, seat not in game.seats, -game.scores[seat], seat

    def name(seat: int) -> str:
        if seat in game.winners:
            return f"★ {game.names[seat]}"
        return game.names[seat] if seat in game.seats else f"{game.names[seat]} (left)"

    rows = tuple((name(seat), str(game.scores[seat])) for seat in sorted(game.scores, key=place))
    return Notice("Final scores" if game.over else "Scores", rows=rows)


def winner(game: Game) -> Notice:
    names = listed(game.names[seat] for seat in game.winners)
    verb = "wins!" if len(game.winners) == 1 else "share the win!"
    return Notice(text=f"{names} {verb}", pictures=(icon("trophy"),))
