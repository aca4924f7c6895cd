"""The canvas that a frame is drawn on. It also keeps its words, for tests and screen readers."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct
from PIL import Image

from firmware_host.drawing.font import LARGE, SHALLOW, SMALL, Font
from firmware_host.drawing.signs import SIGNS, STAND_IN, drawable, whose
from games.art import Picture
from games.characters import Mood, Size, portrait

WIDTH, HEIGHT = 128, 64
FOOTER = HEIGHT - SMALL.height
LIT, DARK = 255, 0
FACE = 11  # the width of a tiny portrait and the gap after it
UNACCENTED = {sign for sign in SIGNS if sign.isascii() or not sign.isalpha()}


class Run(Struct, frozen=True):
    """One line of text, and where it was drawn."""

    text: str
    x: int
    y: int
    font: Font
    ink: int
    characters: tuple[str, ...] = ()  # that stand in for what the font cannot draw


class Canvas:
    def __init__(self, characters_by_name: Callable[[], Mapping[str, str]] = dict) -> None:
        """`characters_by_name` is asked whose face stands in for a name that cannot be drawn."""
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.runs: list[Run] = []
        self.secret = False  # meant for one player's eyes
        self.characters: dict[int, str] = {}  # by seat
        self.moods: Mapping[int, Mood] = {}
        self.characters_by_name = characters_by_name

    @property
    def words(self) -> str:
        return " ".join(run.text for run in self.runs).replace("\xa0", " ")

    def text(self, x: int, y: int, text: str, font: Font = SMALL, ink: int = LIT) -> None:
        if text:
            cast = whose(text, self.characters_by_name()) if STAND_IN in drawable(text) else ()
            self.image.paste(ink, (x, y), font.render(text, cast))
            self.runs.append(Run(text, x, y, font, ink, cast))

    def centred(
        self, y: int, text: str, font: Font = SMALL, left: int = 0, right: int = WIDTH
    ) -> None:
        self.text((left + right - font.width(text)) // 2, y, text, font)

    def flush_right(self, y: int, text: str, font: Font = SMALL) -> None:
        self.text(WIDTH - font.width(text), y, text, font)

    def picture(self, x: int, y: int, picture: Picture, ink: int = LIT) -> None:
        self.image.paste(ink, (x, y), _mask(picture))

    def portrait(self, seat: int, size: Size) -> Picture:
        return portrait(self.characters[seat], size, self.moods.get(seat, "plain"))

    def face(self, x: int, y: int, seat: int | None, font: Font = SMALL) -> None:
        """Draw a seat's tiny character, level with a line of text at that height."""
        if seat is not None and seat in self.characters:
            self.picture(x, y + (font.height - 9) // 2, self.portrait(seat, "tiny"))

    def fill(self, x: int, y: int, width: int, height: int, ink: int = LIT) -> None:
        self.image.paste(ink, (x, y, x + width, y + height))

    def outline(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, height)
        self.fill(x + 1, y + 1, width - 2, height - 2, DARK)

    def header(self, title: str) -> int:
        """Draw the title over a rule, and give the first free row."""
        for line, text in enumerate(SMALL.wrap(title, WIDTH)):
            self.centred(line * SMALL.height, text)
        top = below_header(title)
        if top:
            self.picture(0, top - 1, ("#." * (WIDTH // 2),))
        return top

    def footer(self, left: str, right: str) -> None:
        """Say what the buttons do now, at the two ends of the last line.

        Plain letters are kept to the last eight rows, which the bus sends as one strip.
        """
        font = SHALLOW if UNACCENTED.issuperset(drawable(left + right)) else SMALL
        self.text(0, HEIGHT - font.height, left, font)
        self.flush_right(HEIGHT - font.height, right, font)

    def banner(self, text: str) -> None:
        """Dark words on a lit bar, in place of whatever was at the foot of the frame."""
        lines = SMALL.wrap(text, WIDTH - 2)
        top = HEIGHT - len(lines) * SMALL.height
        self.runs = [run for run in self.runs if run.y + run.font.height <= top]
        self.fill(0, top, WIDTH, HEIGHT - top)
        for n, line in enumerate(lines):
            self.text((WIDTH - SMALL.width(line)) // 2, top + n * SMALL.height, line, ink=DARK)


def below_header(title: str) -> int:
    """The first free row under a header with this title."""
    return len(SMALL.wrap(title, WIDTH)) * SMALL.height + 1 if title else 0


def largest(text: str, width: int) -> Font:
    """The large font if the text fits on one line in it, else the small one."""
    return LARGE if LARGE.width(text) <= width else SMALL


@lru_cache(maxsize=256)
def _mask(picture: Picture) -> Image.Image:
    pixels = "".join(picture).encode().replace(b".", b"\0")
    return Image.frombytes("1", (len(picture[0]), len(picture)), pixels, "raw", "1;8")
