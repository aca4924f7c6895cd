"""The commands of play: answering a prompt, also in secret on the stage, and following a reveal."""

from firmware_host.core.commands.game import match_of, taking_back
from firmware_host.core.core import Command, Confirm, Core
from firmware_host.core.match import Match
from firmware_host.core.prompts import TOO_LATE, Progress
from firmware_host.core.seats import BOX, STAGE, Controller
from games.errors import Illegal
from games.rules import Move, require


def _running(core: Core) -> Match:
    require(not core.paused, "The game is paused")
    return match_of(core)


def _progress(core: Core, by: Controller, number: int | None) -> tuple[int, Progress]:
    seat = core.seat_of(by)
    if seat is None:
        raise Illegal("You have no seat")
    progress = core.progress(seat)
    require(number == progress.number, TOO_LATE)
    return seat, progress


def may_move_on(core: Core, seat: int) -> bool:
    """Whether this seat sets the pace of the beat. Anyone may, if its actor is away or slow."""
    match = match_of(core)
    if not (beat := match.beat) or beat.seconds:
        return False
    return beat.actor in (seat, None, *match.away) or core.patience.overdue


class Answer(Command, frozen=True):
    """A whole answer. The box may give any person's; None rolls the dice."""

    SENDER = "device"
    seat: int
    move: Move | None
    openly: bool = False  # the table watched it being made, so the reveal need not tell of it

    def run(self, core: Core, by: Controller) -> None:
        match = _running(core)
        for_a_person = by == BOX and self.seat not in core.robots
        require(for_a_person or core.seat_of(by) == self.seat, "That is not your seat")
        prompt = match.prompts.get(self.seat) if by == BOX else core.progress(self.seat).first
        if prompt is None:
            raise Illegal("It is not your turn")
        legal = self.move in match.shown.moves(self.seat) if self.move else prompt.rolls
        require(legal, "That is no choice")
        again = match.standing_answer(self.seat) is not None and not self.openly
        if match.ask and not match.ask.changeable:
            core.answering.finish(self.seat)
        match.answer(self.move, self.openly)
        if again:  # or a stray press would go unnoticed
            core.cue("changed", words=f"{match.shown.names[self.seat]} voted again", aside=True)


class ChooseAnswer(Command, frozen=True):
    """One step of an answer, by its place in the prompt."""

    SENDER = "device"
    number: int  # of the question that the controller was showing
    index: int

    def run(self, core: Core, by: Controller) -> None:
        seat, _ = _progress(core, by, self.number)
        _take_choice(core, by, seat, self.index)


def _take_choice(core: Core, by: Controller, seat: int, index: int) -> None:
    progress = core.progress(seat)
    choices = progress.prompt.choices if progress.prompt else ()
    require(0 <= index < len(choices), "That is no choice")
    choice = choices[index]
    if callable(choice.then):
        core.answering.step_on(seat, choice, choice.then())
        core.patience.wait_for(seat)
    else:
        Answer(seat, choice.then).run(core, by)


class AnswerFor(Command, frozen=True):
    """One step of the open question's answer, by its place in the prompt. -1 takes a step back."""

    SENDER = "host"
    number: int
    index: int

    def run(self, core: Core, by: Controller) -> None:
        answer_for(core, core.open_seat, self.number, self.index)


def answer_for(core: Core, seat: int | None, number: int, index: int) -> None:
    """Take one step of a seat's answer on its behalf. An `index` of -1 takes a step back."""
    if seat is None or (progress := core.progress(seat)).number != number:
        raise Illegal(TOO_LATE)
    if index == -1 and progress.picked:
        core.answering.step_back(seat)
    else:
        _take_choice(core, BOX, seat, index)


class UndoChoice(Command, frozen=True):
    SENDER = "device"
    number: int

    def run(self, core: Core, by: Controller) -> None:
        seat, progress = _progress(core, by, self.number)
        require(progress.picked, "Nothing is picked")
        core.answering.step_back(seat)


class UndoAnswer(Command, frozen=True):
    """Take back one person's secret answer. Those given after it stand."""

    SENDER = "host"
    seat: int

    def confirm(self, core: Core) -> Confirm | None:
        if core.match and (move := core.match.secret_answers().get(self.seat)):
            return taking_back(core.match, move, core.match.game.names)
        return None

    def run(self, core: Core, by: Controller) -> None:
        match = match_of(core)
        require(self.seat in match.secret_answers(), "There is nothing to take back")
        match.undo_answer(self.seat)
        core.paused = False
        core.cue("undone")


class MoveOn(Command, frozen=True):
    """Go to the next beat, or past the whole opening. Whoever is in charge needs no number."""

    SENDER = "anyone"
    number: int | None = None

    def run(self, core: Core, by: Controller) -> None:
        match = _running(core)
        require(match.beat, "There is nothing to move on from")
        _may_steer(core, by, self.number)
        # The panel has asked the guard already, for the very button that was pressed.
        require(by == BOX or not core.guard.stops("ok"), "Too soon")
        if match.opening:
            match.open_with(())
        else:
            match.pass_beat()


class SkipOpening(Command, frozen=True):
    """Skip the opening. Unlike `MoveOn` it needs no seat, and can never pass another beat."""

    SENDER = "anyone"

    def run(self, core: Core, by: Controller) -> None:
        match = _running(core)
        require(match.opening, "The opening is over")
        match.open_with(())


class GoBack(Command, frozen=True):
    """Go to the beat before, which then stays up until someone moves on."""

    SENDER = "anyone"
    number: int | None = None

    def run(self, core: Core, by: Controller) -> None:
        match = _running(core)
        require(match.can_go_back, "This is the first step")
        _may_steer(core, by, self.number)
        match.go_back()


def _may_steer(core: Core, by: Controller, number: int | None) -> None:
    if number is not None or not core.in_charge(by):
        match, (seat, _) = match_of(core), _progress(core, by, number)
        require(not match.beat or may_move_on(core, seat), "It is not your turn")


class KeepPage(Command, frozen=True):
    """Store the panel's place within a beat, so that a resumed game opens there."""

    page: int

    def run(self, core: Core, by: Controller) -> None:
        _running(core).keep_page(self.page)


class WaitForMe(Command, frozen=True):
    """Keep a timed beat up for at least so long from now. 0 lets it go."""

    seconds: float

    def run(self, core: Core, by: Controller) -> None:
        core.pace.wait(self.seconds)


def owing_secrets(core: Core) -> list[int]:
    """The people who owe a secret answer, and have nowhere but the stage to give it."""
    match = core.running
    if not (match and match.ask and match.ask.secret):
        return []
    return [s for s in match.owing if s in match.game.people and not core.remote(s, private=True)]


def holder(core: Core) -> int | None:
    """The seat whose secrets are showing. That ends with its answer, or when the game moves on."""
    moment, seat = core.stage_holder
    return seat if moment == core.moment and seat in owing_secrets(core) else None


class TakeTheStage(Command, frozen=True):
    """Show a player who has no phone their secret choices, while the others look away.

    Seat 0 hides them again.
    """

    SENDER = "owner"
    seat: int

    def confirm(self, core: Core) -> Confirm | None:
        name = core.names().get(self.seat)
        return Confirm(f"Is only {name} looking?", "Everyone else, look away.") if name else None

    def run(self, core: Core, by: Controller) -> None:
        require(by == STAGE, "That is done on the big screen")
        require(self.seat in (0, *owing_secrets(core)), TOO_LATE)
        core.stage_holder = core.moment, self.seat


class AnswerInSecret(Command, frozen=True):
    """One step of the holder's answer, by its place in the prompt. -1 takes a step back."""

    SENDER = "owner"
    number: int
    index: int

    def run(self, core: Core, by: Controller) -> None:
        require(by == STAGE, "That is done on the big screen")
        answer_for(core, holder(core), self.number, self.index)
        if holder(core) is None:  # or an undo of the answer would show the choices again
            core.stage_holder = core.moment, 0
