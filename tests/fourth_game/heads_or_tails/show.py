from msgspec.structs import replace

from firmware_host.core import Ask, Beat, Choice, Notice, Prompt, Show
from heads_or_tails.rules import HeadsOrTails, Toss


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

        if prompts := {seat: prompt(seat) for seat in game.waiting()}:
            notice, done = Notice(text="Call it!"), tuple(game.calls)
            return Ask(notice, prompts, secret=True, skippable=True, done=done)
        return None

    def chance(self, game, luck):
        return Toss(luck.dice("toss", game.tosses).random() < 0.5)

    def present(self, before, event, after):
        notice, game = Notice(text=event.tell(after.names)), replace(after, winners=())
        yield Beat(notice, game, sound="clink", spoils=True, name="toss")

    def board(self, game):
        return {"tosses": game.tosses}

    def story(self, game, seat):
        return f"I called {game.scores[seat]} tosses."
