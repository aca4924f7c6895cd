"""One game in progress: its moves, and how far the table has been told of them.

The state is always the replay of the moves. Only the players' answers, the passing of a beat and
undo change it, and each of them hands the journal a new `Saved`.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from firmware_host.core.beats import Beat
from firmware_host.core.chance import Chance
from firmware_host.core.prompts import Ask, Prompt
from firmware_host.core.show import Show
from firmware_host.panel.drawing.notice import page_count
from firmware_host.store.saved import Result, Saved
from games.record import read_move
from games.rules import Events, Game, Join, Leave, Move, PlayerMove


class Step(NamedTuple):
    before: Game
    move: Move
    events: Events
    after: Game


class Match:
    def __init__(
        self, show: Show[Any], saved: Saved, luck: Chance, save: Callable[[Saved], None]
    ) -> None:
        self.show = show
        self.saved = saved
        self.moment = 0  # rises whenever what was being asked or shown no longer stands
        self.ask: Ask | None = None
        self.answers: Counter[int] = Counter()  # how many each seat has given, to notice a new one
        self._luck = luck
        self._spoilt = False  # undo has gone back into answers that the table has seen
        self._save = save
        self._start: Game = show.rules.start(saved.header.setup)
        self._steps: list[Step] = []
        self._written = list(saved.moves)
        for written in saved.moves:
            self._steps.append(self._step(read_move(show.rules, written)))
        self._beats = self._last_beats(saved.unseen)
        self.page = min(saved.page, page_count(self.beat.notice) - 1) if self.beat else 0
        self._settle()

    @property
    def game(self) -> Game:
        """The whole truth, which may be ahead of the table. Displays use `shown`."""
        return self._steps[-1].after if self._steps else self._start

    @property
    def shown(self) -> Game:
        return self.beat.game if self.beat else self.game

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def all_in(self) -> bool:
        """Every answer is in, and scored, but any of them can still be changed."""
        return bool(self.beat and self.beat.closes_ballot)

    @property
    def prompts(self) -> Mapping[int, Prompt]:
        return self.ask.prompts if self.ask else {}

    @property
    def owing(self) -> tuple[int, ...]:
        """The seats whose answer is still wanted."""
        if self.beat or not self.ask:
            return ()
        waiting = self.game.waiting()
        return tuple(seat for seat in self.ask.prompts if seat in waiting or not waiting)

    @property
    def roll_follows(self) -> int | None:
        """The seat that rolls next, if only this beat stands before that and it is just waiting."""
        beat = self.beat
        if not beat or self._beats[1:] or beat.seconds or beat.secret or self.game.over:
            return None
        ask = self.show.ask(self.game)
        return next((seat for seat, p in ask.prompts.items() if p.rolls), None) if ask else None

    def standing_answer(self, seat: int) -> Move | None:
        """A seat's answer to the open ballot, which it may still change."""
        return next((move for move in reversed(self._ballot()) if move.seat == seat), None)

    def _ballot(self) -> list[PlayerMove]:
        """The answers so far to a ballot that is still open, in the order given."""
        answers: list[PlayerMove] = []
        for step in reversed(self._steps if self.ask and self.ask.changeable else ()):
            closing = self.all_in and not answers  # the others make nothing happen
            if not isinstance(step.move, PlayerMove) or (step.events and not closing):
                break
            answers.insert(0, step.move)
        return answers

    def answer(self, move: Move | None) -> None:
        """Make the move that a choice stands for; None rolls the dice."""
        ask, all_in = self.ask, self.all_in
        if all_in:
            self._change(move)
        else:
            self._push(move or self.show.chance(self.game, self._luck))
        if isinstance(move, PlayerMove):
            self.answers[move.seat] += 1
        still_open = ask and ask.secret and (not self.beat or self.all_in)
        self._settle(same_moment=bool(still_open and (self.all_in or self.game.waiting())))

    def _change(self, move: Move | None) -> None:
        """Cast the ballot again with this answer last, so that it closes it and undo finds it."""
        assert isinstance(move, PlayerMove)
        self.shown.apply(move)  # a refusal must leave the ballot as it is
        answers = self._ballot()
        self._take_back(len(answers))
        for answer in (*(other for other in answers if other.seat != move.seat), move):
            self._push(answer)

    def turn_page(self, step: int) -> None:
        """On to the next page or beat, or back a page."""
        assert self.beat
        self.page = max(self.page + step, 0)
        if self.page < page_count(self.beat.notice):
            self._store()
        else:
            self.pass_beat()

    def pass_beat(self) -> None:
        self._beats.pop(0)
        self.page = 0
        self._settle()

    def check(self, move: Leave | Join) -> None:
        """Raise Illegal if this is not the time."""
        if isinstance(move, Join) and move.seat not in self.shown.seats:
            self.shown.apply(move)  # first, so that the reason gives away nothing still to come
        (self.shown if self.all_in else self.game).apply(move)

    def come_or_go(self, move: Leave | Join) -> None:
        self.check(move)
        self._reopen()
        if self._steps and not isinstance(self._steps[-1].move, PlayerMove):
            self._beats, self.page = [], 0  # gifts that go back to their hands are not unwrapped
        self._push(move)
        self._settle()

    def skip(self) -> None:
        """Drop the open card and its votes."""
        self._reopen()
        if self.game.mode == "full":
            self._push(self.show.chance(self.game, self._luck))
        else:  # the table draws the next card itself
            while self.ask and len(self.game.waiting()) < len(self.ask.prompts):
                self._take_back(1)
        self._settle()

    def undoable(self) -> list[Step]:
        """The last player's move and the chance after it."""
        for start in reversed(range(len(self._steps))):
            if isinstance(self._steps[start].move, PlayerMove):
                return self._steps[start:]
        return []

    def undo_spoils(self) -> bool:
        """Whether the table has already seen something that undo would hide again."""
        beats = [beat for step in self.undoable() for beat in self._beats_of(step)]
        shown = len(beats) - len(self._beats[1:])
        return any(beat.spoils for beat in beats[: max(shown, 0)]) if beats else self._spoilt

    def undo(self) -> None:
        self._spoilt = self.undo_spoils()
        self._take_back(len(self.undoable()))
        self._settle()

    def close(self) -> None:
        self.saved = replace(self.saved, closed=True)
        self._store()

    def _reopen(self) -> None:
        if self.all_in:
            self._take_back(1)

    def _step(self, move: Move) -> Step:
        after, events = self.game.apply(move)
        return Step(self.game, move, events, after)

    def _beats_of(self, step: Step) -> list[Beat]:
        return self.show.beats(step.before, step.events, step.after)

    def _last_beats(self, count: int) -> list[Beat]:
        beats: list[Beat] = []
        for step in reversed(self._steps):
            if len(beats) >= count:
                break
            beats[:0] = self._beats_of(step)
        return beats[-count:] if count > 0 else []

    def _push(self, move: Move) -> None:
        step = self._step(move)
        self._spoilt = False
        self._beats += self._beats_of(step)
        self._steps.append(step)
        self._written.append(msgspec.to_builtins(move, str_keys=True))

    def _take_back(self, count: int) -> None:
        kept = len(self._steps) - count
        theirs = sum(len(self._beats_of(step)) for step in self._steps[kept:])
        del self._steps[kept:], self._written[kept:]
        del self._beats[max(len(self._beats) - theirs, 0) :]  # an earlier reveal goes on
        self.page = self.page if self._beats else 0

    def _settle(self, *, same_moment: bool = False) -> None:
        """Let chance move, but only once the table has caught up: the next card waits."""
        self.ask = self.show.ask(self.shown) if self.all_in else None
        while not (self.beat or self.game.over):
            if ask := self.show.ask(self.game):
                self.ask = ask
                break
            self._push(self.show.chance(self.game, self._luck))
        self.moment += not same_moment
        self._store()

    def _store(self) -> None:
        # No result before the table has seen it: the hall of fame would give it away.
        game, over = self.game, self.shown.over or (self.game.over and self.saved.closed)
        results = (Result(game.names[s], game.scores[s], s in game.winners) for s in game.scores)
        events = ((step.before.names, event) for step in self._steps for event in step.events)
        saved = replace(
            self.saved,
            moves=tuple(self._written),
            unseen=len(self._beats),
            page=self.page,
            results=tuple(results) if over else (),
            readings=tuple(self.show.readings(events)) if over else (),
        )
        self.saved = saved
        self._save(saved)
