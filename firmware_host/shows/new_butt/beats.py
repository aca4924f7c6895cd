"""What the table sees happen in I Need a New Butt!."""

from collections.abc import Iterator

from msgspec.structs import replace

from firmware_host.core.beats import Beat, standings
from firmware_host.core.notice import Notice
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.shows.new_butt.board import draw_board, draw_hop
from firmware_host.shows.new_butt.dice import MEANING, draw_roll, draw_tumble
from firmware_host.shows.new_butt.pictures import art, butt
from games.art import icon
from games.new_butt.moves import DESIGNS, Completed, Dealt, Landed, Peeked, Roll, Rolled, Swapped
from games.new_butt.rules import NewButt
from games.rules import Event

TUMBLE_S, RESULT_S, SWAP_S = 0.7, 1.0, 0.6
HOP_S, LONGEST_TRIP_S = 0.16, 1.6


def beats(before: NewButt, event: Event, after: NewButt) -> Iterator[Beat]:
    match event:
        case Dealt():
            yield from (_cards(after, seat) for seat in after.clockwise_from(after.player))
        case Rolled(_, roll):
            yield from _roll(before, roll, after)
        case Swapped():
            yield _swap(before, event)
        case Peeked():
            yield _peek(before, event)
        case Landed():
            yield from _land(before, event, after)
        case Completed(seat):
            game = replace(after, winners=())
            notice = Notice(after.names[seat], "A NEW BUTT!", pictures=(art("logo"),))
            yield Beat(notice, game, seat, "fanfare")
            if not after.over:
                yield Beat(standings(game), game, seat)


def rolled(game: NewButt, roll: Roll) -> Notice:
    text = f"{MEANING[roll.action].capitalize()}, then go to {roll.colour}"
    pictures = art(roll.action), art(roll.colour)
    return Notice(f"{game.names[game.player]} rolled", text, "", pictures, colour=roll.colour)


def _cards(game: NewButt, seat: int) -> Beat:
    pictures = tuple(butt(design) for design in game.view(None).cards[seat])
    return Beat(Notice(f"{game.names[seat]}, find these!", pictures=pictures), game, seat)


def _roll(before: NewButt, roll: Roll, after: NewButt) -> Iterator[Beat]:
    def tumble(canvas: Canvas, part: float) -> None:
        draw_tumble(canvas, before, part)

    def rest(canvas: Canvas, _part: float) -> None:
        draw_roll(canvas, after, roll)

    rolling = Notice(text=f"{before.names[before.player]} rolls…", pictures=(art("shake"),))
    yield Beat(rolling, before, sound="rattle", seconds=TUMBLE_S, paint=tumble)
    if after.mode == "full":  # with the box, the prompt that follows shows the roll
        yield Beat(rolled(after, roll), after, seconds=RESULT_S, paint=rest)


def _swap(game: NewButt, swapped: Swapped) -> Beat:
    def blink(canvas: Canvas, part: float) -> None:
        draw_board(canvas, game, "Swapped!", ("swap",), (swapped.spaces[int(part * 6) % 2],))

    one, other = (space + 1 for space in swapped.spaces)
    notice = Notice(game.names[swapped.seat], f"Tiles {one} and {other} swap", "", (art("swap"),))
    return Beat(notice, game, sound="hop", seconds=SWAP_S, paint=blink)


def _peek(game: NewButt, peeked: Peeked) -> Beat:
    name = game.names[peeked.seat]
    if peeked.spare:
        return Beat(_spare(f"{name} peeked", peeked.design), game, peeked.seat, spoils=True)
    owner = next(seat for seat, cards in game.cards.items() if peeked.design in cards)
    mine = owner == peeked.seat
    pictures = butt(peeked.design), art("happy-small" if mine else "sad-small")
    whose = "Yours!" if mine else "Not yours"
    secret = Notice(f"Shh! The {DESIGNS[peeked.design]} butt", whose, pictures=pictures)
    cover = Notice("A secret peek", f"Only {name} looks!", "", (icon("secret"),))
    return Beat(cover, game, peeked.seat, secret=secret, spoils=True)


def _spare(title: str, design: int) -> Notice:
    pictures = butt(design), art("bin-small")
    return Notice(title, "Spare!", "Off it goes", pictures)


def _land(before: NewButt, landed: Landed, after: NewButt) -> Iterator[Beat]:
    seat, end = landed.seat, landed.path[-1]
    # A peek in the same move may have taken a tile away, but this one is not turned up yet.
    tiles = tuple(landed.design if at == end else tile for at, tile in enumerate(after.tiles))
    moving = replace(before, tiles=tiles)

    def hop(canvas: Canvas, part: float) -> None:
        draw_hop(canvas, moving, landed.path, part)

    colour = before.ring.colour_at(end)
    notice = Notice(before.names[seat], f"Off to {colour}", "", (art(colour),), colour=colour)
    seconds = min(0.3 + HOP_S * len(landed.path), LONGEST_TRIP_S)
    yield Beat(notice, moving, sound="hop", seconds=seconds, paint=hop)
    notice, sound = _turned_up(before.names[seat], landed)
    yield Beat(notice, replace(after, winners=()), seat, sound, spoils=True)


def _turned_up(name: str, landed: Landed) -> tuple[Notice, str]:
    title, whole = f"{name} found {DESIGNS[landed.design]}", butt(landed.design)
    match landed.fate:
        case "whole":
            return Notice(title, "A NEW BUTT!", pictures=(whole, art("happy-small"))), "fanfare"
        case "half":
            pictures = butt(landed.design, halves=1), art("happy-small")
            return Notice(title, "Half a butt!", pictures=pictures), "point"
        case "spare":
            return _spare(title, landed.design), "step"
    return Notice(title, "Not yours", pictures=(whole, art("sad-small"))), "toot"
