"""The board on the panel: 24 spaces round the edge, and the player's own things inside."""

from collections.abc import Collection

from msgspec.structs import replace

from firmware_host.panel.drawing.canvas import DARK, LIT, Canvas
from firmware_host.panel.drawing.font import SMALL
from firmware_host.shows.new_butt.pictures import art, small_butt
from games.art import Picture
from games.new_butt.ring import SPACES, Ring
from games.new_butt.rules import NewButt

COLUMNS, ROWS = 9, 5
WIDE, TALL = 13, 12  # one space; a dark line runs between neighbours
LEFT, RIGHT, TOP = 17, 111, 13  # the inside
SMALL_SIZE = 16
CELLS = (
    *((column, 0) for column in range(COLUMNS)),
    *((COLUMNS - 1, row) for row in range(1, ROWS - 1)),
    *((column, ROWS - 1) for column in reversed(range(COLUMNS))),
    *((0, row) for row in reversed(range(1, ROWS - 1))),
)
MOVER: Picture = ("..#######..", ".#########.", *["###########"] * 6, ".#########.", "..#######..")


def draw_board(
    canvas: Canvas,
    game: NewButt,
    hint: str,
    pictures: tuple[str, ...] = (),
    marked: Collection[int] = (),
    ring: Ring | None = None,
) -> None:
    """`pictures` stand beside the player's cards, and the `marked` spaces are lit."""
    view = game.view(None)
    draw_ring(canvas, ring or view.ring, marked)
    draw_cards(canvas, game, game.player)
    for place, name in enumerate(reversed(pictures), 1):
        canvas.picture(RIGHT - place * (SMALL_SIZE + 2) + 2, TOP + 11, art(f"{name}-small"))
    canvas.centred(TOP + 29, hint)


def draw_hop(canvas: Canvas, game: NewButt, path: tuple[int, ...], part: float) -> None:
    """The mover on its way, bobbing between spaces."""
    ring = game.view(None).ring
    hops, within = divmod(min(part * 1.15, 1) * len(path), 1)  # it rests on the last space
    space = path[min(int(hops), len(path) - 1)]
    others = replace(ring, movers={s: at for s, at in ring.movers.items() if s != game.player})
    draw_board(canvas, game, "", (ring.colour_at(path[-1]),), ring=others)
    x, y = _corner(space)
    canvas.fill(x, y, WIDE, TALL, DARK)
    _draw_mover(canvas, x + 1, y + (0 if 0 < within < 0.5 else 1), game.player)


def draw_ring(canvas: Canvas, ring: Ring, marked: Collection[int] = ()) -> None:
    """A framed space holds a tile. A mover is a disc with its player's number."""
    movers = {space: seat for seat, space in ring.movers.items()}
    for space in range(SPACES):
        x, y = _corner(space)
        ink = DARK if space in marked else LIT
        if space in marked:
            canvas.fill(x, y, WIDE, TALL)
        elif space in ring.tiled:
            canvas.outline(x, y, WIDE, TALL)
        if space in movers:
            _draw_mover(canvas, x + 1, y + 1, movers[space], ink)
        elif space in ring.tiled:
            canvas.picture(x + 3, y + 2, art(f"{ring.colour_at(space)}-tiny"), ink)
        else:
            canvas.fill(x + WIDE // 2, y + TALL // 2, 1, 1)


def draw_cards(canvas: Canvas, game: NewButt, seat: int) -> None:
    """A player's name and cards. A bar lights under each half that they have found."""
    _draw_mover(canvas, LEFT, TOP, seat)
    canvas.text(LEFT + WIDE, TOP + 1, game.names[seat])
    for place, (design, halves) in enumerate(game.view(None).cards[seat].items()):
        x = LEFT + place * (SMALL_SIZE + 3)
        canvas.picture(x, TOP + 11, small_butt(design))
        for half in range(2):
            bar = "#######" if half < halves else "#..#..#"
            canvas.picture(x + half * 9, TOP + 28, (bar,))


def _draw_mover(canvas: Canvas, x: int, y: int, seat: int, ink: int = LIT) -> None:
    canvas.picture(x, y, MOVER, ink)
    number = SMALL.render(str(seat))
    canvas.image.paste(LIT - ink, (x + (len(MOVER[0]) - number.width + 1) // 2, y), number)


def _corner(space: int) -> tuple[int, int]:
    column, row = CELLS[space]
    return 1 + column * (WIDE + 1), row * (TALL + 1)
