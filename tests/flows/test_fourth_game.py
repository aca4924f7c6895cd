"""A fourth game needs rules, a show and a line of registration: docs/adding-a-game.md."""

import json

from msgspec.structs import replace

from firmware_host.cli import main
from firmware_host.core.beats import Beat
from firmware_host.core.notice import Notice
from firmware_host.core.prompts import Ask, Choice, Prompt
from firmware_host.core.show import Show
from firmware_host.shows import SHOWS
from games.rules import Event, Game, Move, PlayerMove, require
from tests.players import read_scores
from tests.table import Box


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
    """Everyone calls in secret, and a right call scores. The first to two wins."""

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
        return replace(game, calls={}, tosses=self.tosses + 1, winners=winners), (
            Tossed(move.heads),
        )

    def _left(self, seat):
        return replace(self, calls={})


class HeadsOrTailsShow(Show):
    rules = HeadsOrTails
    who_starts = "Who has a coin?"
    welcome = "Call the toss."

    def how_to_play(self):
        return [Notice("Call", "Two right calls win.")]

    def ask(self, game):
        def prompt(seat):
            calls = zip(("Heads", "Tails"), game.moves(seat), (1, 2), strict=True)
            return Prompt("Your call", tuple(Choice(*call) for call in calls))

        prompts = {seat: prompt(seat) for seat in game.waiting()}
        return (
            Ask(Notice(text="Call it!"), prompts, True, done=tuple(game.calls)) if prompts else None
        )

    def chance(self, game, luck):
        return Toss(luck.dice("toss", game.tosses).random() < 0.5)

    def present(self, before, event, after):
        yield Beat(Notice(text=event.tell(after.names)), replace(after, winners=()), spoils=True)

    def story(self, game, seat):
        return f"I called {game.scores[seat]} tosses."


def test_it_plays_resumes_and_replays_with_no_other_change(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(SHOWS, "heads", HeadsOrTailsShow())
    scores = {1: 0, 2: 0}
    with Box(tmp_path) as box:
        box.open("Heads or Tails")
        box.press(1, 2)
        while max(scores.values()) < 2:
            for call in ("Heads", "Tails"):
                box.until("Your call")
                box.choose(call)
            box.restart()
            box.ok()
            scores[1 if "Heads!" in box.words else 2] += 1
        box.until("Final scores")
        assert read_scores(box) == scores
        (tmp_path / "game.json").write_text(json.dumps(box.record()))
    assert main(["replay", "--json", str(tmp_path / "game.json")]) == 0
    assert json.loads(capsys.readouterr().out)["winners"] == [max(scores, key=scores.get)]
