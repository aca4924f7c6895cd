"""Shows the holders of USB handsets what their keys do."""

from collections.abc import Sequence

from msgspec import Struct

from firmware_host.core.views.box import BoxView
from firmware_host.drawing.canvas import DARK, FOOTER, WIDTH, Canvas
from firmware_host.drawing.font import SMALL
from firmware_host.panel.console import Console
from firmware_host.panel.scenes.scene import Go, Scene
from games.characters import portrait

# The panel has one colour, so a Buzz! button goes by its initial, and by its place in the picture.
SIGNS = {"blue": "B", "orange": "O", "green": "G", "yellow": "Y"}
SIGNS |= {"up": "▲", "right": "▶", "down": "▼", "left": "◀"}
ROW = SMALL.height
CAP, FACE, GAP = 9, 12, 2
ROWS = FOOTER // ROW
BESIDE = 46  # where the words beside a picture begin


class ChartRow(Struct, frozen=True):
    code: Sequence[str]
    label: str
    character: str = ""

    def width(self, faces: bool) -> int:
        return len(self.code) * (CAP + 1) + 1 + FACE * faces + SMALL.width(self.label) + GAP


class Chart(Struct, frozen=True):
    kind: str
    columns: list[Sequence[ChartRow]]
    faces: bool

    def widths(self) -> list[int]:
        return [max(line.width(self.faces) for line in column) for column in self.columns]


def charts(kind: str, lines: Sequence[ChartRow]) -> list[Chart]:
    """One page if at all possible: turning to a page could give a vote away."""
    half = -(-len(lines) // 2)
    columns = [lines] if len(lines) < ROWS else [lines[:half], lines[half:]]
    for faces in (True, False):
        chart = Chart(kind, columns, faces)
        if half <= ROWS and sum(chart.widths()) <= WIDTH + GAP:
            return [chart]
    return [Chart(kind, [lines[at : at + ROWS]], True) for at in range(0, len(lines), ROWS)]


def draw_chart(canvas: Canvas, chart: Chart) -> None:
    first = chart.columns[0]
    single = len(first[0].code) == 1
    keys = "colour" if chart.kind == "buzz" else "arrow"
    title = f"Press their {keys}" if single else f"Press both their {keys}s"
    top = canvas.header(title if len(first) < ROWS else "") + 1
    spare = WIDTH - sum(chart.widths())
    x = 0
    if single and spare >= BESIDE // 2:
        x = min(spare, BESIDE)
        _draw_small(canvas, chart.kind, (x - 20) // 2, top)
    for column, width in zip(chart.columns, chart.widths(), strict=True):
        for row, line in enumerate(column):
            _draw_line(canvas, x, top + row * ROW, line, chart.faces)
        x += width + max(spare, 0) // 2


def _draw_line(canvas: Canvas, x: int, y: int, line: ChartRow, faces: bool) -> None:
    for key in line.code:
        _draw_cap(canvas, x, y, SIGNS[key])
        x += CAP + 1
    if faces and line.character:
        canvas.picture(x + 2, y, portrait(line.character, "tiny"))
    canvas.text(x + 1 + FACE * faces, y, line.label)


def _draw_cap(canvas: Canvas, x: int, y: int, sign: str, width: int = CAP) -> None:
    canvas.fill(x, y, width, ROW - 1)
    canvas.text(x + (width - SMALL.width(sign)) // 2, y, sign, ink=DARK)


def _draw_disc(canvas: Canvas, x: int, y: int, size: int) -> None:
    middle = (size - 1) / 2
    rows = (
        "".join(".#"[abs(complex(i - middle, j - middle)) < size / 2] for i in range(size))
        for j in range(size)
    )
    canvas.picture(x, y, tuple(rows))


def _draw_small(canvas: Canvas, kind: str, x: int, y: int) -> None:
    if kind == "buzz":
        canvas.outline(x, y, 19, 40)
        _draw_disc(canvas, x + 3, y + 2, 13)
        for n in range(4):
            canvas.fill(x + 4, y + 18 + 5 * n, 11, 3)
    else:
        canvas.fill(x, y + 16, 19, 7)
        canvas.fill(x + 6, y + 10, 7, 19)


def draw_keys(canvas: Canvas, kind: str, *, remote: bool) -> None:
    """The handset, with what each key does beside it. It leaves the footer's right half free."""
    back = "Back (hold: pause)" if remote else "Back"
    words: tuple[str, ...]
    if kind == "buzz":
        _draw_buzz(canvas)
        words = ("red: OK", "◀ left", "▶ right", back, "roll the dice")
    elif kind == "gamepad":
        _draw_gamepad(canvas)
        words = ("A, B, X, Y: OK", "Arrows: move", "Start: roll", "Select: Back")
        words += ("(hold it: pause)",) if remote else ()
    else:
        _draw_number_pad(canvas)
        words = ("Digits: pick", "Enter: OK", "- + : move", "* : roll", ". : Back")
    for row, text in enumerate(words):
        canvas.text(BESIDE, 2 + row * ROW + (kind == "buzz" and row > 0) * 3, text)


def _draw_buzz(canvas: Canvas) -> None:
    canvas.outline(0, 0, 42, 58)
    _draw_disc(canvas, 15, 2, 12)
    for row, colour in enumerate(("blue", "orange", "green", "yellow")):
        _draw_cap(canvas, 3, 15 + row * ROW, colour.upper(), 36)


def _draw_gamepad(canvas: Canvas) -> None:
    canvas.outline(0, 14, 43, 25)
    canvas.fill(3, 23, 13, 5)
    canvas.fill(7, 19, 5, 13)
    for x in (15, 22):
        canvas.fill(x, 33, 5, 2)
    for x, y in ((31, 17), (26, 23), (36, 23), (31, 29)):
        _draw_disc(canvas, x, y, 5)


def _draw_number_pad(canvas: Canvas) -> None:
    canvas.outline(0, 2, 43, 49)
    for row, signs in enumerate(("789-", "456+", "123*", "0.")):
        for column, sign in enumerate(signs):
            _draw_cap(canvas, 2 + column * (CAP + 1), 5 + row * (ROW + 1), sign)
    _draw_cap(canvas, 22, 38, "OK", 19)


class HandsetKeys(Scene):
    """A picture of each of these kinds of handset in turn. Anybody's OK goes on."""

    def __init__(self, kinds: Sequence[str], then: Go, *, remote: bool) -> None:
        """With `remote`, the keys are shown as they work the box."""
        self._kinds, self._then, self._remote = list(kinds), then, remote

    @classmethod
    def of_those_plugged_in(cls, console: Console, back: Go) -> Scene:
        return cls(console.view.handsets, back, remote=console.view.handset_works_box)

    @property
    def screen(self) -> object:
        return len(self._kinds)

    def press(self, button: str) -> Scene | None:
        if button == "ok" and len(self._kinds) > 1:
            del self._kinds[0]
            return None
        return self._then() if button in ("ok", "back") else None

    def takes(self, seat: int, key: str) -> bool:
        return key == "#"

    def draw(self, canvas: Canvas) -> None:
        draw_keys(canvas, self._kinds[0], remote=self._remote)
        canvas.footer("", "OK: got it")


def vote_charts(view: BoxView) -> list[Chart]:
    """Which keys name which choice, for each kind of handset that a voter holds."""
    if not (view.play and view.play.ask and view.play.codes):
        return []
    prompts = [prompt for prompt in view.play.ask.prompts.values() if not prompt.private]
    labels = {choice.number: choice.label for prompt in prompts for choice in prompt.choices}
    faces = view.characters if prompts[0].of_players else {}
    pages = []
    for kind, codes in view.play.codes.items():
        rows = [
            ChartRow(code, labels[n], faces.get(n, "")) for n, code in codes.items() if n in labels
        ]
        pages += charts(kind, rows) if rows else []
    return pages
