"""Crappy Birthday's moves, and what they make happen."""

from msgspec import Struct

from games.rules import Event, Move, Names, PlayerMove, listed


class Present(Struct, frozen=True):
    """A gift as a record holds it, whichever deck it came from."""

    name: str
    text: str


class Deal(Move, frozen=True):
    seat: int
    card: Present


class Give(PlayerMove, frozen=True):
    NOUN = "gift"
    card: str


class Invent(PlayerMove, frozen=True):
    """A gift of the player's own making, given in place of one from the hand."""

    NOUN = "gift"
    card: Present


class Mix(Move, frozen=True):
    order: tuple[str, ...]


class Judge(PlayerMove, frozen=True):
    NOUN = "picks"
    best: str
    worst: str


class Score(PlayerMove, frozen=True):
    NOUN = "picks"
    best: int
    worst: int


class Mixed(Event, frozen=True):
    judge: int
    gifts: tuple[Present, ...]

    def tell(self, names: Names) -> str:
        return f"{names[self.judge]} unwraps {listed(gift.name for gift in self.gifts)}."


class Picked(Event, frozen=True):
    """The best gift or the worst. With the box, only its giver is known."""

    judge: int
    verdict: str
    giver: int
    gift: Present | None = None

    def tell(self, names: Names) -> str:
        gift = f" ({self.gift.name})" if self.gift else ""
        return f"{names[self.giver]} gave {names[self.judge]} the {self.verdict} gift{gift}: +1."
