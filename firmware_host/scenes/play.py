"""A game in progress. It follows the sitting, and puts up the step that each moment needs."""

from collections.abc import Callable

from msgspec.structs import replace

from firmware_host.drawing.canvas import Canvas
from firmware_host.scenes.ballot import Ballot
from firmware_host.scenes.picker import Picker
from firmware_host.scenes.reveal import Reveal
from firmware_host.scenes.scene import Item, Menu, Scene
from firmware_host.table.beats import Beat
from firmware_host.table.sitting import Sitting
from firmware_host.table.table import DOUBLE_PRESS_S, Table
from games.rules import Player

Home = Callable[[], Scene]


class Play(Scene):
    def __init__(self, table: Table, sitting: Sitting, home: Home) -> None:
        self.sitting = table.sitting = sitting
        table.lobby = None
        table.party.seats = set(sitting.game.seats)
        self._table = table
        self._home = home
        self._moment: int | None = None
        self._deaf_until: dict[int, float] = {}
        self._step = Scene()
        self.follow()

    def follow(self) -> None:
        sitting = self.sitting
        while sitting.beat and self._already_seen(sitting.beat):
            sitting.pass_beat()
        if sitting.moment != self._moment:
            self._moment = sitting.moment
            self._table.guard()
            self._step = self._step_for_now()
        elif isinstance(self._step, Ballot):
            self._step.follow()

    def _already_seen(self, beat: Beat) -> bool:
        """Votes cast with cards were keyed in as they were turned up."""
        if self.sitting.saved.header.ballot != "cards" or not beat.tells or beat.closes_ballot:
            return False
        return not any(self._table.remote(seat) for seat in beat.tells)

    def _step_for_now(self) -> Scene:
        table, sitting, ask = self._table, self.sitting, self.sitting.ask
        if ask and ask.secret:
            return Ballot(table, sitting, self._hint)
        if sitting.beat:
            return Reveal(table, sitting, sitting.beat, self._hint)
        if ask:
            ((seat, prompt),) = ask.prompts.items()
            return Picker(table, seat, prompt, sitting.answer, self._hint)
        return self._what_next()

    def _what_next(self) -> Scene:
        game = self.sitting.game
        again: list[Item] = [("Play again", self._again)] if len(game.seats) >= game.FEWEST else []
        items = [*again, ("Main menu", self._home)]
        winner, *others = (game.names[seat] for seat in game.winners)
        return Menu("A shared win" if others else f"★ {winner} won ★", lambda: items, self._hint)

    def _hint(self) -> None:
        self._table.say("Hold Back to pause or undo")

    def _again(self) -> Scene:
        game, header = self.sitting.game, self.sitting.saved.header
        players = tuple(Player(seat, game.names[seat]) for seat in game.seats)
        setup = replace(header.setup, players=players, first=game.left_of(header.setup.first))
        sitting = self._table.dealer.begin(self.sitting.show, setup, header.ballot, header.decks)
        return Play(self._table, sitting, self._home)

    def _after(self, scene: Scene | None) -> Scene | None:
        if scene is None:
            self.follow()
        return scene

    def move_on(self) -> None:
        """What OK does to a beat, asked for from a phone."""
        if self._table.guarded:
            return
        if isinstance(self._step, Ballot):
            self._step.close()
        else:
            self._step.press("ok")
        self.follow()

    def press(self, button: str) -> Scene | None:
        if button == "ok" and self._table.guarded and isinstance(self._step, Menu):
            return None
        return self._after(self._step.press(button))

    def seat(self, seat: int) -> Scene | None:
        """A button that moved the game on must not, pressed twice, answer what comes next."""
        now, moment = self._table.clock(), self._moment
        if now < self._deaf_until.get(seat, now):
            return None
        scene = self._after(self._step.seat(seat))
        if self._moment != moment:
            self._deaf_until[seat] = now + DOUBLE_PRESS_S
        return scene

    def pop(self, how: str) -> Scene | None:
        """The next player's shake need not wait for someone to press OK on the last turn."""
        if self.sitting.roll_follows and not self._table.guarded:
            self.sitting.pass_beat()
            self.follow()
        return self._after(self._step.pop(how))

    def key(self, seat: int, key: str) -> Scene | None:
        return self._after(self._step.key(seat, key))

    def tick(self, now: float) -> Scene | None:
        return self._after(self._step.tick(now))

    def deadline(self) -> float:
        return self._step.deadline()

    def draw(self, canvas: Canvas) -> None:
        self._step.draw(canvas)
