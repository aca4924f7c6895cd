"""A game in progress. It follows the match, and puts up the scene that each moment needs."""

import math
from functools import partial

from msgspec.structs import replace

from firmware_host.core import Ask, Prompt
from firmware_host.core.commands.away import ComeBack
from firmware_host.core.commands.play import Answer, GoBack, MoveOn
from firmware_host.core.commands.popper import Pop
from firmware_host.drawing.canvas import Canvas
from firmware_host.panel.console import Console, Taps
from firmware_host.panel.layouts import draw_notice
from firmware_host.panel.scenes.ballot import Ballot
from firmware_host.panel.scenes.menus import ActionMenu, Place
from firmware_host.panel.scenes.picker import Picker, Pointing
from firmware_host.panel.scenes.reveal import BeatScene
from firmware_host.panel.scenes.scene import Message, Scene, Wrapper

NUDGES_S = (10.0, 30.0, 60.0)
LASTS_S = 2.0
FRAME_S = 0.25


class Nudge:
    def __init__(self, now: float) -> None:
        self.restart(now)

    def restart(self, now: float) -> None:
        self._starts = [now + wait for wait in NUDGES_S]
        self._frame = -1

    @property
    def part(self) -> float | None:
        """How far through a nudge is, 0 to 1. None between them."""
        return None if self._frame < 0 else self._frame * FRAME_S / LASTS_S

    def deadline(self) -> float:
        return self._starts[0] + (self._frame + 1) * FRAME_S if self._starts else math.inf

    def tick(self) -> None:
        self._frame += 1
        if self._frame * FRAME_S >= LASTS_S:
            self._starts, self._frame = self._starts[1:], -1


class _RobotsTurn(Scene):
    """No button answers for a robot."""

    def __init__(self, ask: Ask, prompt: Prompt) -> None:
        self._notice = ask.notice
        self._paint = prompt.paint

    def draw(self, canvas: Canvas) -> None:
        if self._paint:
            self._paint(canvas, 0)
        else:
            draw_notice(canvas, self._notice)


class _TheEnd(ActionMenu):
    def __init__(self, console: Console) -> None:
        winner, *others = console.play.winners
        title = "A shared win" if others else f"★ {winner} won ★"
        super().__init__(console, Place("actions"), partial(console.do, GoBack()), title)


class Play(Wrapper):
    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console
        self._moment: int | None = None
        self._nudge = Nudge(console.clock())
        self._refused = Taps()  # counts that began while no ballot was open
        self._changed_at = -math.inf
        self.follow()

    def take(self, scene: Scene | None) -> Scene | None:
        """A step that pauses the game leads out of it."""
        return super().take(scene) if self._console.view.phase == "play" else scene

    def follow(self) -> None:
        if (moment := self._console.play.moment) != self._moment:
            self._changed_at = self._console.clock() if self._moment else -math.inf
            self._moment = moment
            self._stir()
            self.inner.interrupt()
            self.inner = self._scene_for_now()
        super().follow()

    def _scene_for_now(self) -> Scene:
        console, play = self._console, self._console.play
        if play.ask and play.ask.secret:
            return Ballot(console, self._hint)
        if play.beat:
            return BeatScene(console, self._hint)
        if not play.ask:
            return _TheEnd(console)
        if play.stalled:
            menu = ActionMenu(console, Place("actions"), self._scene_for_now, "Who is back?")
            return Message([play.ask.notice], lambda: menu, self._hint, ("", "OK: who is back?"))
        if not play.ask.prompts:
            return Message([play.ask.notice], self._hint, hints=("", "Hold Back: read them"))
        (seat,) = play.ask.prompts
        prompt = console.gateway.secrets(seat).prompt or play.ask.prompts[seat]
        if seat in play.robots:
            return _RobotsTurn(play.ask, play.ask.prompts[seat])
        if console.view.pointing:
            return Pointing(console, seat, self._hint)
        if play.names[seat] not in prompt.title:
            prompt = replace(prompt, title=f"{play.names[seat]}: {prompt.title}")
        return Picker(console, seat, prompt, lambda m: console.do(Answer(seat, m)), self._hint)

    def _hint(self) -> None:
        self._console.say("Hold Back to pause or undo")

    def _stir(self) -> None:
        self._nudge.restart(self._console.clock())

    def pop(self, how: str) -> Scene | None:
        """The next player's shake need not wait for someone to press OK on the last turn."""
        if (beat := self._console.play.beat) and beat.roll_follows:
            self._console.do(MoveOn())
            self.follow()
        if not self._console.play.in_pictures:
            return self.inner.pop(how)
        self._stir()
        self._console.do(Pop())
        return None

    def press(self, button: str) -> Scene | None:
        self._stir()
        return super().press(button)

    def seat(self, seat: int) -> Scene | None:
        """Where votes are tapped, a seat's button is never OK, so a press has only one meaning."""
        self._stir()
        now, revealing = self._console.clock(), isinstance(self.inner, BeatScene)
        self._refused.ended(now)
        self._console.still_here(seat)
        if seat in self._console.play.away and not self._names_a_player():
            self._console.do(ComeBack(seat))
            self._refused.tap(seat, now)  # the rest of a count would be a vote for someone else
            return None
        early = seat in self._refused or self._console.gateway.guard.surprised(self._changed_at)
        if self._console.play.ballot == "tap" and (revealing or early):
            self._refused.tap(seat, now)
            self._console.say("No vote now. OK goes on" if revealing else "Wait, then tap again")
            return None
        return super().seat(seat)

    def _names_a_player(self) -> bool:
        """Whether a seat's button picks its player from an open list, whoever presses it."""
        play = self._console.play
        if not play.ask or (play.ask.secret and play.ballot != "cards"):
            return False
        return any(prompt.of_players for prompt in play.ask.prompts.values())

    def key(self, seat: int, key: str) -> Scene | None:
        self._stir()
        return super().key(seat, key)

    def tick(self, now: float) -> Scene | None:
        if now >= self.inner.deadline():
            return super().tick(now)
        self._nudge.tick()
        return None

    def deadline(self) -> float:
        nudge = self._nudge.deadline() if self._console.play.nudged else math.inf
        return min(self.inner.deadline(), nudge)

    def draw(self, canvas: Canvas) -> None:
        play = self._console.play
        if self._nudge.part is not None and play.nudged and play.paint_nudge:
            play.paint_nudge(canvas, play.nudged, self._nudge.part)
        else:
            self.inner.draw(canvas)
        if play.countdown:
            canvas.banner(play.countdown)
