"""I Need a New Butt! at the table."""

from collections.abc import Iterable, Sequence
from typing import Any

from firmware_host.core.beats import Beat
from firmware_host.core.chance import Chance
from firmware_host.core.notice import Notice
from firmware_host.core.options import Several
from firmware_host.core.prompts import Ask
from firmware_host.core.show import Show
from firmware_host.shows.new_butt.asks import PROMPTS
from firmware_host.shows.new_butt.beats import beats, rolled
from firmware_host.shows.new_butt.pictures import PALETTE, art, butt
from games.new_butt.moves import ACTIONS, DESIGNS, Deal, Roll
from games.new_butt.ring import SPACES
from games.new_butt.rules import COLOURS, FEWEST_COLOURS, MOST_COLOURS, TILES, NewButt
from games.rules import Event, Move, listed


class NewButtShow(Show[NewButt]):
    rules = NewButt
    who_starts = 'Who last said "butt"?'
    welcome = "Shake, hop, and find both halves of each of your butts."
    age = 5
    published = True
    options = (Several("colours", "Die colours", PALETTE, COLOURS, FEWEST_COLOURS, MOST_COLOURS),)

    def how_to_play(self) -> Sequence[Notice]:
        def page(title: str, note: str, picture: str) -> Notice:
            return Notice(title, note=note, pictures=(art(picture),))

        return (
            page("Your cards", "Find both halves of each butt on your cards.", "bunny"),
            page("Shake", "Roll an action and a colour. Do the action first.", "shake"),
            page("Direction", "Pick which way round you go.", "direction"),
            page("Swap", "Two tiles change places, face down.", "swap"),
            page("Peek", "Look at one tile in secret. A spare one leaves the board.", "peek"),
            page("Hop", "Go to the next free tile of your colour. Yours? Keep it!", "red"),
            page("Wild", "No free tile of that colour? Pick any other colour.", "wild"),
            page("Win", "Be first to finish all of your butts.", "king"),
        )

    def ask(self, game: NewButt) -> Ask | None:
        if game.phase == "deal":
            return None
        shake = Notice(text=f"{game.names[game.player]}, shake!", pictures=(art("shake"),))
        notice = rolled(game, game.roll) if game.roll else shake
        if game.phase == "wild":
            notice = Notice(game.names[game.player], "Wild! Pick any colour", "", (art("wild"),))
        return Ask(notice, {game.player: PROMPTS[game.phase](game)})

    def chance(self, game: NewButt, luck: Chance) -> Move:
        if game.phase == "roll":
            dice = luck.dice("roll", game.rolls)
            return Roll(dice.choice(ACTIONS), dice.choice(game.colours))
        dice = luck.dice("deal", 0)
        tiles = dice.sample(TILES, len(TILES))
        cards = iter(dice.sample(range(len(DESIGNS)), len(DESIGNS)))
        hands = {seat: tuple(next(cards) for _ in range(game.goal)) for seat in game.seats}
        return Deal(tuple(tiles), hands)

    def present(self, before: NewButt, event: Event, after: NewButt) -> Iterable[Beat]:
        return beats(before, event, after)

    def story(self, game: NewButt, seat: int) -> str:
        cards = game.cards.get(seat, {})
        if found := [DESIGNS[design] for design, halves in cards.items() if halves == 2]:
            return f"I needed a new butt, and I found {listed(f'the {n} butt' for n in found)}."
        if count := game.scores[seat]:
            return f"I needed a new butt, and I found {count}."
        return "I still need a new butt."

    def hand(self, game: NewButt, seat: int) -> Sequence[Notice]:
        return [
            Notice("", DESIGNS[design].capitalize(), f"{halves} of 2 halves", (butt(design),))
            for design, halves in game.view(seat).cards.get(seat, {}).items()
        ]

    def board(self, game: NewButt) -> dict[str, Any] | None:
        if not game.tiles:
            return None
        view = game.view(None)
        movers = {space: seat for seat, space in view.ring.movers.items()}

        def space(at: int) -> dict[str, Any]:
            colour = view.ring.colour_at(at)
            symbol, tile = art(f"{colour}-small"), at in view.ring.tiled
            return {"colour": colour, "symbol": symbol, "tile": tile, "mover": movers.get(at)}

        def card(design: int, halves: int = 0) -> dict[str, Any]:
            return {"name": DESIGNS[design], "picture": art(DESIGNS[design]), "halves": halves}

        return {
            "spaces": [space(at) for at in range(SPACES)],
            "cards": {
                seat: [card(*c) for c in cards.items()] for seat, cards in view.cards.items()
            },
            "spare": [card(design) for design in view.spare],
        }
