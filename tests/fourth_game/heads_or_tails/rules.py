from msgspec.structs import replace

from games.rules import Event, Game, Move, PlayerMove, require


class Call(PlayerMove, frozen=True):
    NOUN = "call"
    heads: bool


class Toss(Move, frozen=True):
    heads: bool


class Tossed(Event, frozen=True):
    heads: bool

    def tell(self, names):
        return "Heads!" if self.heads else "Tails!"


class HeadsOrTails(Game, frozen=True, kw_only=True):
    ID, TITLE, FEWEST, MOST, MOVES = "heads", "Heads or Tails", 2, 10, (Call, Toss)
    calls: dict[int, bool] = {}
    tosses: int = 0

    @classmethod
    def _begin(cls, setup, **common):
        return cls(**common)

    def view(self, seat):
        return self.calls.get(seat)

    def _waiting(self):
        return tuple(seat for seat in self.seats if seat not in self.calls)

    def _moves(self, seat):
        return [Call(seat, True), Call(seat, False)] if seat in self.waiting() else []

    def _apply(self, move):
        if isinstance(move, Call):
            require(move.seat in self.waiting(), "You have called already")
            return replace(self, calls=self.calls | {move.seat: move.heads}), ()
        require(not self.waiting(), "Calls are still due")
        game = self.scored({seat: call == move.heads for seat, call in self.calls.items()})
        winners = tuple(seat for seat in self.seats if game.scores[seat] == 2)
        game = replace(game, calls={}, tosses=self.tosses + 1, winners=winners)
        return game, (Tossed(move.heads),)

    def _left(self, seat):
        return replace(self, calls={})
