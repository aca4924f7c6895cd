"""The panel's screens away from the board: cards, the cover of a peek, the end, and lessons."""

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from firmware_host.core import FOOTER, WIDTH, Canvas
from firmware_host.shows.new_butt.board import owners
from firmware_host.shows.new_butt.pictures import (
    POPPER,
    STRIP,
    WIDE,
    Caption,
    art,
    butt,
    doubled,
    draw_card,
    draw_centred,
    draw_die,
    draw_frame,
    draw_halves,
    draw_highlight,
    draw_hump,
    draw_popper,
    draw_strip,
    draw_tile,
    face,
    faded,
    fitting,
    small_butt,
)
from games.art import Picture, icon
from games.new_butt.moves import DESIGNS, Direction
from games.new_butt.rules import NewButt

ROW, STEP = 18, 16  # the y and spacing of a lesson's row of tiles
PLACES = range(34, 128, STEP)


def draw_wanted(canvas: Canvas, game: NewButt, seat: int) -> None:
    """After the deal: draw the butts that a player must find, in a thought bubble."""
    draw_frame(canvas, 0, 0, WIDTH, 38)
    canvas.picture(4, 39, ("..###", "..###", "..###", ".....", "##...", "##..."))
    cards = map(butt, game.view(None).cards[seat])
    draw_centred(canvas, WIDTH // 2, 19, art("search"), *cards, gap=3)
    draw_strip(canvas, game.names, Caption(seat, "Find these!", seat in game.people, mood="happy"))


def draw_cards(canvas: Canvas, game: NewButt, seat: int) -> None:
    """Another player's cards, for the player whose turn it is."""
    cards = game.view(None).cards[seat]
    _draw_page(canvas, game, "looks at cards")
    draw_centred(canvas, 32, 19, face(canvas, seat), art("search"), gap=1)
    for place, card in enumerate(cards.items()):
        draw_card(canvas, 53 + place * 20, 8, *card)


def draw_spares(canvas: Canvas, game: NewButt) -> None:
    _draw_page(canvas, game, "looks at spares")
    draw_centred(canvas, 26, 10, art("search"), art("no"), gap=-2)
    canvas.picture(18, 19, art("bin-small"))
    for place, design in enumerate(game.view(None).spare):
        canvas.picture(41 + place % 4 * 18, 2 + place // 4 * 18, small_butt(design))


def _draw_page(canvas: Canvas, game: NewButt, words: str) -> None:
    draw_frame(canvas, 12, 0, WIDTH - 24, 38)
    draw_centred(canvas, WIDTH // 2, 19, art("left"), art("right"), gap=WIDTH - 18)
    draw_strip(canvas, game.names, Caption(game.player, words))


def draw_shortlist(
    canvas: Canvas, game: NewButt, spaces: Sequence[int], at: int, words: str
) -> None:
    """Draw the action, and the tiles on offer large. A tile that was seen has its owner's face."""
    draw_centred(canvas, 12, 14, art(game.phase))
    whose, moves = owners(game), game.shortlist()
    for place, space in enumerate(spaces):
        x, owner = 77 - len(spaces) * 16 + place * 32, whose.get(space)
        draw_frame(canvas, x + 3, 2, 26, 24)
        shape = art(f"{game.ring.colour_at(space)}-small")
        if isinstance(way := moves[space], Direction):  # both ways lead to the same shape
            shape = art("clockwise-small" if way.clockwise else "anticlockwise-small")
        draw_centred(canvas, x + 16, 14, face(canvas, owner) if owner else shape)
        if place == at:
            draw_highlight(canvas, x + 1, 0, 30, 28)
        if place == 0 and game.help[game.player] == "shown":
            canvas.picture(x + 1, 30, art("bulb"))
    draw_strip(canvas, game.names, Caption(game.player, words))


def draw_cover(canvas: Canvas, game: NewButt, seat: int) -> None:
    """Before a peek: show who may look at the tile, and who may not."""
    others = [face(canvas, other, "tiny") for other in game.clockwise_from(seat)[1:]]
    draw_frame(canvas, 0, 0, 64, 38)
    draw_centred(canvas, 24, 19, face(canvas, seat, mood="happy"), art("peek"))
    draw_tile(canvas, 49, 13, art("unknown"), lit=True)
    canvas.picture(WIDTH - 32, 3, icon("secret"))
    if len(others) == 1:
        others = [face(canvas, game.left_of(seat))]
    draw_centred(canvas, 80, 10, *others, gap=1)
    draw_centred(canvas, 80, 28, art("no-peek-small"))
    draw_strip(canvas, game.names, Caption(seat, "peeks in secret"))


def draw_shake(canvas: Canvas, game: NewButt) -> None:
    """With the real game: show whose turn it is to roll, and their butts so far."""
    name, score = game.names[game.player], game.scores[game.player]
    draw_centred(canvas, 40, 16, face(canvas, game.player, "large"))
    draw_centred(canvas, 40, 43, *_finished(game, game.player))
    canvas.picture(84, 2, doubled(art("popper")))
    shake = f"{name}, shake!"
    canvas.centred(FOOTER, fitting(WIDTH, f"{shake} {score} of {game.goal}", shake))


def draw_offer(canvas: Canvas) -> None:
    """With the real game, beside the roll: Right leads to claiming a butt."""
    draw_frame(canvas, 101, 0, 27, 38)
    draw_centred(canvas, 114, 11, art("plus"), art("plain-small"), gap=0)
    draw_centred(canvas, 114, 28, art("right"))


def draw_claim(canvas: Canvas, game: NewButt) -> None:
    draw_centred(canvas, 5, 19, art("left"))
    draw_centred(canvas, 5, 31, art("no"))
    draw_halves(canvas, 17, art("logo"))
    draw_centred(canvas, 88, 19, art("arrow"), art("plain-small"))
    draw_centred(canvas, 110, 15, art("unknown-large"))
    draw_centred(canvas, WIDTH - POPPER // 2, STRIP - 7, art("yes"))
    draw_strip(canvas, game.names, Caption(game.player, "Finished a butt?"))


def draw_claimed(canvas: Canvas, game: NewButt, seat: int) -> None:
    draw_centred(canvas, 30, 19, art("plus"), art("logo"), art("yes"))
    draw_centred(canvas, 96, 19, *_finished(game, seat))
    draw_strip(canvas, game.names, Caption(seat, "A NEW BUTT!", mood="happy"))


def draw_winner(canvas: Canvas, game: NewButt) -> None:
    seat, *others = game.winners
    faces = [face(canvas, one, "small" if others else "large", "happy") for one in game.winners]
    draw_centred(canvas, WIDTH // 2, 19, *faces, icon("trophy"), gap=4)
    _draw_sparkles(canvas)
    words = "and more win!" if others else "wins!"
    draw_strip(canvas, game.names, Caption(seat, words, mood="happy"))


def draw_found(canvas: Canvas, game: NewButt, seat: int) -> None:
    """For a child who did not win: the butts that they found, or the one that they are given."""
    given = game.present_for(seat)
    found = [*map(butt, game.whole_butts(seat))] or [doubled(art("gift")), butt(given or 0)]
    draw_centred(canvas, WIDTH // 2, 19, *found, gap=6)
    _draw_sparkles(canvas)
    words = "Look, all yours!" if given is None else "A present!"
    draw_strip(canvas, game.names, Caption(seat, words, mood="happy"))


def _draw_sparkles(canvas: Canvas) -> None:
    for x, y in ((2, 3), (12, 16), (3, 29), (121, 3), (111, 16), (120, 29)):
        canvas.picture(x, y, art("sparkle"))


def draw_scores(canvas: Canvas, game: NewButt) -> None:
    """Draw a row for each player, with finished butts solid and the rest faded."""
    seats = sorted(game.seats, key=lambda seat: -game.scores[seat])
    for row, seat in enumerate(seats):
        y = row * 16 + (4 - len(seats)) * (8 + (row * 2 - len(seats) + 1) * 2)
        canvas.picture(0, y, face(canvas, seat, mood="happy" if seat in game.winners else "plain"))
        canvas.text(19, y + 3, str(game.scores[seat]))
        draw_centred(canvas, 28 + game.goal * 9, y + 8, *_finished(game, seat))
        if seat in game.winners:
            canvas.picture(32 + game.goal * 18, y, art("cup-small"))
    if not game.over:  # whose shake comes next
        draw_frame(canvas, 86, STRIP - 4, WIDTH - 86, 28)
        canvas.picture(88, STRIP + 3, face(canvas, game.player))
    draw_popper(canvas, WIDTH - POPPER - 2, STRIP - 2, waits=True)


def draw_album(canvas: Canvas, seat: int, name: str, found: Collection[str]) -> None:
    canvas.picture(0, 10, art("book"))
    for design in range(len(DESIGNS)):
        x, y = 20 + design % 6 * 18, 1 + design // 6 * 19
        if DESIGNS[design] in found:
            canvas.picture(x, y, small_butt(design))
        else:
            draw_frame(canvas, x, y, 16, 16)
            draw_centred(canvas, x + 8, y + 8, art("unknown"))
    draw_strip(canvas, {seat: name}, Caption(seat, f"Album: {len(found)} of {len(DESIGNS)}"))


def draw_nudge(canvas: Canvas, seat: int, part: float) -> None:
    """For a child who waits: the popper, twice its size, being pressed."""
    rows = doubled(art("popper"))
    canvas.picture(14, 16, face(canvas, seat, "large"))
    canvas.picture(72, 20, rows[20:])
    canvas.picture(72, 4 * (int(part * 8) % 2), rows[:18])
    canvas.centred(52, "Shake or push the popper!")


def _finished(game: NewButt, seat: int) -> list[Picture]:
    """A player's butts as small pictures, with unfound halves faded."""
    if game.cards:
        cards = [(small_butt(design), halves) for design, halves in game.cards[seat].items()]
    else:
        cards = [(art("plain-small"), 2 * (n < game.scores[seat])) for n in range(game.goal)]
    return [faded(picture, halves) for picture, halves in cards]


class Lesson(Struct, frozen=True):
    """One rule in a picture. The most help shows it when that rule first matters."""

    words: str  # few enough for the panel
    told: str  # for pages and the voice
    draw: Callable[[Canvas, NewButt], None]


def draw_lesson(canvas: Canvas, game: NewButt, name: str) -> None:
    LESSONS[name].draw(canvas, game)
    draw_strip(canvas, game.names, Caption(game.player, LESSONS[name].words))


def _halves(canvas: Canvas, game: NewButt) -> None:
    whole = butt(next(iter(game.cards[game.player])))
    draw_halves(canvas, 0, whole)
    draw_centred(canvas, 91, 19, art("arrow"), whole, art("yes"), gap=5)


def _row(canvas: Canvas, game: NewButt, die: str, mover: int | None, *lit: int) -> None:
    """The die that was rolled, and six spaces: one holds the mover, and some are lit."""
    draw_die(canvas, 0, 12, 20, f"{die}-small")
    others = [colour for colour in game.colours if colour != die]
    for place, x in enumerate(PLACES):
        colour = die if place in lit and die in game.colours else others[place % len(others)]
        if place == mover:
            canvas.picture(x + 1, ROW + 2, face(canvas, game.player, "tiny"))
        else:
            draw_tile(canvas, x, ROW, art(f"{colour}-tiny"), place in lit)


def _hump(canvas: Canvas, start: int, end: int, rise: int = 7) -> None:
    y = ROW - 3 if rise > 0 else ROW + 14
    lean = 2 if end > start else -2
    draw_hump(canvas, PLACES[start] + WIDE // 2 + lean, PLACES[end] + WIDE // 2 - lean, y, rise)


def _hop(canvas: Canvas, game: NewButt) -> None:
    assert game.roll
    _row(canvas, game, game.roll.colour, 0, 4)
    for place in range(4):
        _hump(canvas, place, place + 1)


def _direction(canvas: Canvas, game: NewButt) -> None:
    _row(canvas, game, "direction", 2)
    _hump(canvas, 2, 0)
    _hump(canvas, 2, 4)
    draw_centred(canvas, PLACES[2] + 6, 4, art("left"), art("unknown"), art("right"), gap=9)


def _swap(canvas: Canvas, game: NewButt) -> None:
    _row(canvas, game, "swap", None, 1, 4)
    _hump(canvas, 1, 4, 9)
    _hump(canvas, 4, 1, -6)


def _peek(canvas: Canvas, game: NewButt) -> None:
    _row(canvas, game, "peek", None, 3)
    looking = face(canvas, game.player), art("peek-small"), art("arrow-down"), art("plain-small")
    draw_centred(canvas, PLACES[3] - 4, 8, *looking)


def _wild(canvas: Canvas, game: NewButt) -> None:
    assert game.roll
    draw_die(canvas, 0, 12, 20, f"{game.roll.colour}-small")
    draw_centred(canvas, 39, 20, art("no"), art("arrow"), gap=5)
    draw_centred(canvas, 90, 11, art("left"), art("wild"), art("right"))
    open_colours = game.ring.open_colours(game.player)
    draw_centred(canvas, 90, 31, *(art(f"{colour}-tiny") for colour in open_colours))


def _marks(canvas: Canvas, game: NewButt) -> None:
    view = game.view(None)
    design = view.sightings[-1].design
    owner = view.owner(design) or game.player
    draw_centred(canvas, 31, 19, butt(design, 1), art("thought"), face(canvas, owner), gap=1)
    draw_centred(canvas, 72, 19, art("arrow"))
    for x, colour in zip((82, 114), game.colours, strict=False):
        draw_tile(canvas, x, 16, art(f"{colour}-tiny"))
    canvas.picture(98, 16, art("marked"))
    canvas.picture(99, 18, face(canvas, owner, "tiny"))
    draw_centred(canvas, 103, 8, art("arrow-down"))


def _hint(canvas: Canvas, game: NewButt) -> None:
    draw_centred(canvas, 22, 19, doubled(art("bulb")), art("arrow"), gap=6)
    for place, x in enumerate(range(48, 96, STEP)):
        draw_tile(canvas, x, ROW, art(f"{game.colours[place % 2]}-tiny"), place == 1)
    draw_centred(canvas, 69, 9, art("bulb"))
    draw_centred(canvas, 112, 21, art("yes"))


LESSONS = {
    "marks": Lesson("A face marks it", "A face marks whose tile lies there.", _marks),
    "hint": Lesson("Bulb: a good pick", "The bulb shows a good tile to pick.", _hint),
    "halves": Lesson("2 halves, 1 butt", "Find both halves of each of your butts.", _halves),
    "hop": Lesson("Hop to your shape", "Hop to the next tile of the colour you rolled.", _hop),
    "direction": Lesson("Go either way", "The arrows let you pick which way to go.", _direction),
    "swap": Lesson("2 tiles swap", "A swap brings the tile that you want to you.", _swap),
    "peek": Lesson("Peek at a tile", "The eye lets you look at one tile in secret.", _peek),
    "wild": Lesson("None left: pick!", "No tile of that colour is free, so pick another.", _wild),
}
