"""The show of I Need a New Butt!, which is told in pictures for children who cannot read."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from firmware_host.core import Ask, Beat, Chance, MultiOption, Notice, Option, Show
from firmware_host.shows.new_butt import ladder
from firmware_host.shows.new_butt.asks import prompt_for
from firmware_host.shows.new_butt.beats import (
    ButtFacts,
    album,
    beats,
    consolation,
    facts,
    lesson,
    rolled,
    still,
)
from firmware_host.shows.new_butt.board import draw_before_roll, draw_robot_choosing
from firmware_host.shows.new_butt.pictures import PALETTE, art, butt, doubled
from firmware_host.shows.new_butt.screens import draw_album, draw_nudge, draw_scores, draw_winner
from games.art import icon
from games.new_butt.children import LADDER
from games.new_butt.moves import ACTIONS, DESIGNS, Deal, Roll
from games.new_butt.rules import COLOURS, FEWEST_COLOURS, MOST_COLOURS, TILES, NewButt
from games.rules import Event, Events, Move, listed

MEMORIES = ((None, "short"), ("perfect", "perfect"), ("none", "none"))


class NewButtShow(Show[NewButt]):
    rules = NewButt
    who_starts = 'Who last said "butt"? They start.'
    welcome = "Shake, hop, and find both halves of each of your butts."
    age = 5
    published = True
    in_pictures = True
    help_levels = {"shown": "shown", "reminded": "reminded", "none": "unaided"}
    rungs = tuple((rung.robot, rung.help) for rung in LADDER)
    popper = doubled(art("popper"))
    ask_who_plays = staticmethod(ladder.ask_who_plays)
    beat_the_robot = staticmethod(ladder.beat_the_robot)
    paint_album = staticmethod(draw_album)
    paint_nudge = staticmethod(draw_nudge)
    web = Path(__file__).with_name("web")
    options = (
        Option("easy", "Easy play", ((None, "off"), (True, "on")), needs=("full",)),
        Option("memory", "Robot memory", MEMORIES, needs=("full", "robots")),
        MultiOption("colours", "Die colours", PALETTE, COLOURS, FEWEST_COLOURS, MOST_COLOURS),
    )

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

    def opening(self, game: NewButt, cast: Sequence[int]) -> Sequence[Notice]:
        mark = "colour" if game.mode == "box" else "shape"  # the panel has no colours
        rolling, hopping = (art("shake"), art("red")), (art("hop"), art("red"))
        return (
            Notice(text=f"Shake the popper to roll a {mark}.", pictures=rolling),
            Notice(text=f"Hop to that {mark}, and turn the tile over.", pictures=hopping),
            Notice(text="Two halves make a butt!", pictures=(butt(0, 1), butt(0))),
            Notice(text="Find all of your butts to win.", pictures=(art("king"), icon("trophy"))),
        )

    def ask(self, game: NewButt) -> Ask | None:
        if game.phase == "deal":
            return None
        name, prompt = game.names[game.player], prompt_for(game)
        shake = Notice(text=f"{name}, shake!", pictures=(art("shake"),))
        notice = rolled(game, game.roll) if game.roll else shake
        if game.phase == "wild":
            notice = Notice(text=f"{name}, pick any colour!", pictures=(art("wild"),))
        elif game.roll and game.player in game.help:
            notice = Notice(text=prompt.title, pictures=notice.pictures[:1])
        person = game.player in game.people
        if not person:
            draw = draw_before_roll if prompt.rolls else draw_robot_choosing
            prompt = replace(prompt, paint=still(draw, game))
        return Ask(notice, {game.player: prompt}, facts=facts(game, game.phase, waits=person))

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

    def beats(self, before: NewButt, events: Events, after: NewButt) -> list[Beat]:
        """Add pictures to the ending, and a lesson before the first choice of each kind."""
        told = super().beats(before, events, after)
        if after.over:
            return [*told[:-2], *_ending(after, *told[-2:])]
        due = after.player in after.waiting() and after.help.get(after.player) == "shown"
        if due and after.phase not in after.chosen:
            told += lesson(after, after.phase)
            told += () if after.chosen else lesson(after, "hint")
        return told

    def facts(self, game: NewButt) -> ButtFacts | None:
        return facts(game, "final") if game.over else None

    def collected(self, game: NewButt, seat: int) -> Collection[str]:
        designs = (*game.whole_butts(seat), game.present_for(seat) if game.over else None)
        return [DESIGNS[design] for design in designs if design is not None]

    def album(self, game: NewButt, seat: int, found: Collection[str]) -> Iterable[Beat]:
        return [album(game, seat, found), *ladder.next_robot(game, seat)] if game.cards else []

    def story(self, game: NewButt, seat: int) -> str:
        if found := [f"the {DESIGNS[design]} butt" for design in game.whole_butts(seat)]:
            return f"I needed a new butt, and I found {listed(found)}."
        if count := game.scores[seat]:
            return f"I needed a new butt, and I found {count}."
        return "I still need a new butt."

    def hand(self, game: NewButt, seat: int) -> Sequence[Notice]:
        return [
            Notice("", DESIGNS[design].capitalize(), f"{halves} of 2 halves", (butt(design),))
            for design, halves in game.view(seat).cards.get(seat, {}).items()
        ]

    def board(self, game: NewButt) -> dict[str, int]:
        return {"goal": game.goal}


def _ending(game: NewButt, winner: Beat, final: Beat) -> Iterable[Beat]:
    """The winner, and then the scores. Children get what they found instead, and no sad face."""
    won = facts(game, "winner", game.winners[0])
    winner = replace(winner, paint=still(draw_winner, game), facts=won)
    if not game.help:
        return winner, replace(final, paint=still(draw_scores, game))
    others = (seat for seat in game.people if seat not in game.winners)
    consolations = (beat for seat in others for beat in consolation(game, seat))
    return replace(winner, moods=dict.fromkeys(game.seats, "happy")), *consolations
