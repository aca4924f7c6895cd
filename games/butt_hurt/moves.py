"""Butt Hurt's moves, and what they make happen."""

from msgspec import Struct, field

from games.rules import Event, Move, Names, PlayerMove, listed

Votes = tuple[tuple[int, int], ...]  # (voter, the seat named), in the order shown


class Question(Struct, frozen=True):
    question: str
    story: str


class Draw(Move, frozen=True):
    card: Question


class Vote(PlayerMove, frozen=True):
    NOUN = "vote"
    choice: int = field(name="for")


class Award(PlayerMove, frozen=True):
    NOUN = "award"
    to: int


class Drawn(Event, frozen=True):
    reader: int
    card: Question

    def tell(self, names: Names) -> str:
        return f"{names[self.reader]} reads: {self.card.question}"


class Counted(Event, frozen=True):
    """All votes on a question are in. The Reader's stands last."""

    reader: int
    votes: Votes
    gains: dict[int, int]

    def tell(self, names: Names) -> str:
        gains = listed(f"{names[seat]} {gain:+}" for seat, gain in self.gains.items())
        return f"{names[self.reader]} is the Reader. {_told(self.votes, names)}. {gains}."


class Kept(Event, frozen=True):
    seat: int

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} keeps the card."


class TieBroken(Event, frozen=True):
    votes: Votes

    def tell(self, names: Names) -> str:
        return f"Who took it all the worst? {_told(self.votes, names)}."


def _told(votes: Votes, names: Names) -> str:
    return listed(f"{names[voter]} says {names[choice]}" for voter, choice in votes)
