"""Butt Hurt at the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from firmware_host.core.beats import Beat, standings
from firmware_host.core.chance import Chance
from firmware_host.core.notice import Notice
from firmware_host.core.prompts import Ask, Prompt, pick_player
from firmware_host.core.show import Option, Show
from firmware_host.store.saved import Reading
from games.art import icon
from games.butt_hurt.deck import SHAPE, Card
from games.butt_hurt.moves import Award, Counted, Draw, Kept, Question, TieBroken, Vote, Votes
from games.butt_hurt.rules import COLOURS, ButtHurt
from games.butt_hurt.story import story
from games.rules import Event, Move, Names, listed

LENGTH = Option("rounds", "Length", ((4, "4 rounds"), (2, "2 rounds")))
CROWD = 6


class ButtHurtShow(Show[ButtHurt]):
    rules = ButtHurt
    who_starts = "Who is oldest?"
    warning = "Only for friends who can take an uncomfortable truth."
    welcome = "The Reader picks who fits the card. The others guess the pick."
    adult = votes = True
    options = (LENGTH,)
    deck = SHAPE

    def how_to_play(self) -> Sequence[Notice]:
        return (
            Notice(
                "The Reader",
                note="Read the card aloud. In secret, pick who it fits best, but not yourself.",
            ),
            Notice(
                "Everyone else",
                note="In secret, guess who the Reader picked. You may name anyone, even yourself.",
            ),
            Notice(
                "Points",
                note="Match the Reader: +1.\nAll match: Reader +2.\nNone match: Reader -1.",
            ),
            Notice(
                "The card",
                note="Whoever was named most keeps it. Red ones sting, blue ones flatter.",
            ),
            Notice(
                "The end", note="The top score wins. Then each player reads their cards as a story."
            ),
        )

    def ask(self, game: ButtHurt) -> Ask | None:
        match game.phase:
            case "vote":
                prompts = {seat: _ballot(game, seat) for seat in game.voters()}
                return Ask(_card(game), prompts, secret=True, changeable=True, skippable=True)
            case "tie":
                prompts = {seat: _ballot(game, seat) for seat in game.voters()}
                return Ask(_tie(game), prompts, secret=True, changeable=True)
            case "award":
                title = f"{game.names[game.reader]}: who keeps it?"
                awards = ((seat, Award(game.reader, seat)) for seat in game.tied)
                notice = replace(_card(game), title=title)
                return Ask(notice, {game.reader: pick_player(title, game.names, awards)})
        return None

    def chance(self, game: ButtHurt, luck: Chance) -> Move:
        def of_colour(cards: list[Card]) -> list[Card]:
            return [card for card in cards if card.colour == game.colour]

        def pile(shuffles: int) -> list[Card]:
            return of_colour(luck.pile(shuffles)) or of_colour(luck.reserve)

        shuffles, place = divmod(game.drawn.get(game.colour, 0), len(pile(0)))
        card = pile(shuffles)[place]
        return Draw(Question(card.question, card.story))

    def present(self, before: ButtHurt, event: Event, after: ButtHurt) -> Iterator[Beat]:
        # Until the winner's own beat, nothing may show that the game is over.
        scored = replace(before, scores=after.scores, votes={})
        match event:
            case Counted(reader, votes):
                yield from _reveal(before, votes, _card(before), reader)
                yield _points(scored, event)
                if after.phase == "award":
                    tied = listed(after.names[seat] for seat in after.tied)
                    note = f"{after.names[reader]} decides who keeps the card."
                    yield Beat(Notice("A tie for the card", tied, note), scored, reader)
            case Kept(seat):
                yield Beat(_keeps(before, seat), scored, before.reader)
                if not after.over:
                    yield Beat(standings(scored), scored, before.reader)
            case TieBroken(votes):
                yield from _reveal(before, votes, _tie(before), None)

    def epilogue(self, game: ButtHurt) -> Iterator[Beat]:
        if game.mode == "box":
            note = 'Each of you, read your cards: "I am", the red ones, "but", the blue ones.'
            yield Beat(Notice("Story time", note=note), game)
            return
        for seat in game.seats:
            told = self.story(game, seat).replace(", but ", ",\nbut ")  # the turn gets a new line
            yield Beat(Notice(f"{game.names[seat]}, read aloud:", told), game, seat)

    def story(self, game: ButtHurt, seat: int) -> str:
        if game.mode == "box":
            return "I heard what my friends really think of me, and lived."
        return story(game.stories(seat, "red"), game.stories(seat, "blue"))

    def hand(self, game: ButtHurt, seat: int) -> Sequence[Notice]:
        return [Notice(text=f"I am {story}", colour=colour) for colour, story in game.kept[seat]]

    def readings(self, events: Iterable[tuple[Names, Event]]) -> Iterable[Reading]:
        asked: Counter[tuple[str, str]] = Counter()
        matched: Counter[tuple[str, str]] = Counter()
        for names, event in events:
            if isinstance(event, Counted):
                *guesses, (reader, choice) = event.votes
                for guesser, guess in guesses:
                    pair = names[guesser], names[reader]
                    asked[pair] += 1
                    matched[pair] += guess == choice
        return (Reading(*pair, matched[pair], count) for pair, count in asked.items())

    def suggestion(self, players: int, ballot: str, options: dict[str, Any]) -> Option | None:
        return LENGTH if ballot == "pass" and players >= CROWD and options["rounds"] > 2 else None

    def card_notice(self, card: Card) -> Notice:
        return Notice("Reader", card.question)

    def shortage(self, game: ButtHurt, cards: Sequence[Card]) -> str | None:
        missing = [colour for colour in COLOURS if all(card.colour != colour for card in cards)]
        return f"These decks have no {' or '.join(missing)} cards." if missing else None

    def cards_seen(self, moves: Iterable[Move]) -> Iterable[str]:
        return (move.card.question for move in moves if isinstance(move, Draw))


def _card(game: ButtHurt) -> Notice:
    reader, round_ = game.names[game.reader], f"{game.round + 1}/{game.rounds}"
    if game.card:
        return Notice(f"{reader} reads · round {round_}", game.card.question, colour=game.colour)
    text = f"{reader}, read out a {game.colour.upper()} card"
    return Notice(f"Round {round_}", text, colour=game.colour)


def _tie(game: ButtHurt) -> Notice:
    tied = listed(game.names[seat] for seat in game.tied)
    return Notice("A tie! The others vote", "Who took it all the worst?", f"Tied: {tied}")


def _ballot(game: ButtHurt, seat: int) -> Prompt:
    if game.phase == "tie":
        title = "Who took it the worst?"
    elif seat == game.reader:
        title = "Who does it fit best?"
    else:
        title = f"Who did {game.names[game.reader]} pick?"
    votes = ((vote.choice, vote) for vote in game.moves(seat) if isinstance(vote, Vote))
    return pick_player(title, game.names, votes)


def _reveal(game: ButtHurt, votes: Votes, question: Notice, reader: int | None) -> Iterator[Beat]:
    voters = tuple(voter for voter, _ in votes)
    all_in = Notice(text="All in: OK to reveal", pictures=(icon("ballot"),))
    yield Beat(all_in, game, reader, "ready", "reveal", closes_ballot=True, tells=voters)
    if game.card:
        yield Beat(replace(question, title="Once more, aloud:"), game, reader, tells=voters)
    for place, (voter, choice) in enumerate(votes, 1):
        named = "me" if voter == choice else game.names[choice]
        if voter == reader:
            notice = Notice("And the Reader…", f"{game.names[voter]} picked:\n{named}!")
        else:
            notice = Notice(f"Vote {place} of {len(votes)}", f"{game.names[voter]} says:\n{named}")
        sound = "drum" if voter == reader else "step"
        yield Beat(notice, game, reader, sound, tells=(voter,), spoils=True)


def _points(game: ButtHurt, counted: Counted) -> Beat:
    reader, sound = game.names[counted.reader], "point"
    match counted.gains.get(counted.reader):
        case None:
            guessers = listed(game.names[seat] for seat in counted.gains)
            each = " each" if len(counted.gains) > 1 else ""
            notice = Notice(f"Guessed {reader}'s pick", f"{guessers}\n+1{each}")
        case gain if gain > 0:
            notice = Notice("Everyone matched!", f"{reader} +{gain}", "+1 for all the others")
        case gain:
            notice, sound = Notice("Nobody matched!", f"{reader} {gain}"), "miss"
    return Beat(notice, game, counted.reader, sound, spoils=True)


def _keeps(game: ButtHurt, seat: int) -> Notice:
    keeps = f"{game.names[seat]} keeps the card"
    if game.card:
        return Notice(keeps, f'"I am {game.card.story}."', colour=game.colour)
    return Notice("Named most", keeps, colour=game.colour)
