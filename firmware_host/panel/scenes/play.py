"""A game in progress. It follows the match, and puts up the step that each moment needs."""

from collections.abc import Callable

from msgspec.structs import replace

from firmware_host.core.beats import Beat
from firmware_host.core.match import Match
from firmware_host.panel.console import DOUBLE_PRESS_S, Console
from firmware_host.panel.drawing.canvas import Canvas
from firmware_host.panel.scenes.ballot import Ballot
from firmware_host.panel.scenes.picker import Picker
from firmware_host.panel.scenes.reveal import Reveal
from firmware_host.panel.scenes.scene import Item, Menu, Scene
from games.rules import Player

Home = Callable[[], Scene]


class Play(Scene):
    def __init__(self, table: Console, match: Match, home: Home) -> None:
        self.match = table.match = match
        table.lobby = None
        table.party.seats = set(match.game.seats)
        self._table = table
        self._home = home
        self._moment: int | None = None
        self._deaf_until: dict[int, float] = {}
        self._step = Scene()
        self.follow()

    def follow(self) -> None:
        match = self.match
        while match.beat and self._already_seen(match.beat):
            match.pass_beat()
        if match.moment != self._moment:
            self._moment = match.moment
            self._table.guard()
            self._step = self._step_for_now()
        elif isinstance(self._step, Ballot):
            self._step.follow()

    def _already_seen(self, beat: Beat) -> bool:
        """Votes cast with cards were keyed in as they were turned up."""
        if self.match.saved.header.ballot != "cards" or not beat.tells or beat.closes_ballot:
            return False
        return not any(self._table.remote(seat) for seat in beat.tells)

    def _step_for_now(self) -> Scene:
        table, match, ask = self._table, self.match, self.match.ask
        if ask and ask.secret:
            return Ballot(table, match, self._hint)
        if match.beat:
            return Reveal(table, match, match.beat, self._hint)
        if ask:
            ((seat, prompt),) = ask.prompts.items()
            return Picker(table, seat, prompt, match.answer, self._hint)
        return self._what_next()

    def _what_next(self) -> Scene:
        game = self.match.game
        again: list[Item] = [("Play again", self._again)] if len(game.seats) >= game.FEWEST else []
        items = [*again, ("Main menu", self._home)]
        winner, *others = (game.names[seat] for seat in game.winners)
        return Menu("A shared win" if others else f"★ {winner} won ★", lambda: items, self._hint)

    def _hint(self) -> None:
        self._table.say("Hold Back to pause or undo")

    def _again(self) -> Scene:
        game, header = self.match.game, self.match.saved.header
        players = tuple(Player(seat, game.names[seat]) for seat in game.seats)
        setup = replace(header.setup, players=players, first=game.left_of(header.setup.first))
        match = self._table.dealer.begin(self.match.show, setup, header.ballot, header.decks)
        return Play(self._table, match, self._home)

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
        if self.match.roll_follows and not self._table.guarded:
            self.match.pass_beat()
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
