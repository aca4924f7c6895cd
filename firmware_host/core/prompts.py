"""How a game asks for a move, in terms that buttons, pads and phones can all answer."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from firmware_host.core.notice import Notice
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.drawing.notice import draw_notice
from games.art import Picture
from games.rules import Move, Names


class Choice(Struct, frozen=True):
    label: str
    then: "Move | Callable[[], Prompt] | None"  # the move, a further step, or None to roll
    number: int | None = None  # the key that picks it
    detail: str = ""
    picture: Picture = ()
    space: int | None = None  # where it points on the board


class Prompt(Struct, frozen=True):
    """One player picks one of these."""

    title: str
    choices: tuple[Choice, ...]
    private: bool = False  # the choices are themselves secret, as in a hand
    of_cards: bool = False  # a choice is shown whole, with its detail, before it is picked
    of_players: bool = False  # the numbers are seats
    # Draws the prompt in place of a list. It is given the steps to the right so far.
    paint: Callable[[Canvas, int], None] | None = None

    @property
    def rolls(self) -> bool:
        return self.choices[0].then is None

    def numbered(self, number: int) -> Choice | None:
        return next((choice for choice in self.choices if choice.number == number), None)


class Ask(Struct, frozen=True):
    """What the game wants now: these seats each answer their prompt."""

    notice: Notice  # what everyone may see meanwhile
    prompts: Mapping[int, Prompt]
    secret: bool = False
    changeable: bool = False  # an answer can be replaced until the ballot closes
    skippable: bool = False
    done: tuple[int, ...] = ()  # seats whose answer is in and final

    @property
    def answering(self) -> tuple[int, ...]:
        return (*self.prompts, *self.done)


def pick_player(
    title: str, names: Names, choices: Iterable[tuple[int, Move | Callable[[], Prompt]]]
) -> Prompt:
    listed = tuple(Choice(names[seat], then, number=seat) for seat, then in choices)
    return Prompt(title, listed, of_players=True)


def confirm(notice: Notice, label: str, move: Move) -> Prompt:
    """A last look before a move that took several steps."""

    def paint(canvas: Canvas, _steps: int) -> None:
        draw_notice(canvas, notice)
        canvas.footer("Back: no", "OK: yes")

    return Prompt(notice.title, (Choice(label, move),), paint=paint)
