"""What each seat is being asked, for controllers that answer away from the box.

Every question has a number, and an answer must quote it. So a press that was meant for an
earlier question, or that arrives twice, is refused.
"""

from collections.abc import Iterator

from msgspec import Struct

from firmware_host.core.match import Match
from firmware_host.core.prompts import Choice, Prompt
from firmware_host.panel.director import Director


class Turn(Struct):
    number: int
    about: tuple[object, ...]  # it stands for as long as this does
    steps: list[Prompt]  # the last is the one to answer; none when nothing is asked
    picked: list[Choice] = []  # what led from each step to the next

    @property
    def prompt(self) -> Prompt | None:
        return self.steps[-1] if self.steps else None


class Turns:
    def __init__(self, stage: Director, numbers: Iterator[int]) -> None:
        self._stage = stage
        self._numbers = numbers
        self._turns: dict[int, Turn] = {}

    def of(self, seat: int) -> Turn:
        play = self._stage.play
        match = play.match if play else None
        prompt = match.prompts.get(seat) if match and not self._cards_up(match) else None
        about = (play, match and (match.moment, match.page), prompt and prompt.title)
        if seat not in self._turns or self._turns[seat].about != about:
            self._turns[seat] = Turn(next(self._numbers), about, [prompt] if prompt else [])
        return self._turns[seat]

    def _cards_up(self, match: Match) -> bool:
        """Black cards are turned up once the votes from afar are in, so those are then final."""
        with_cards = match.saved.header.ballot == "cards" and match.ask and match.ask.changeable
        return bool(with_cards) and not any(map(self._stage.table.remote, match.owing))

    def pick(self, seat: int, number: int, index: int) -> bool:
        """Pick a choice by its place in the prompt. False if that is stale or no choice."""
        turn = self.of(seat)
        if number != turn.number or not turn.prompt or not 0 <= index < len(turn.prompt.choices):
            return False
        return self._take(turn, turn.prompt.choices[index])

    def back(self, seat: int, number: int) -> bool:
        turn = self.of(seat)
        if number != turn.number or len(turn.steps) < 2:
            return False
        turn.steps.pop()
        turn.picked.pop()
        turn.number = next(self._numbers)
        return True

    def may_move_on(self, seat: int) -> bool:
        """Whether this seat sets the pace of the beat that is up."""
        beat = self._stage.play and self._stage.play.match.beat
        return bool(beat and not beat.seconds and beat.actor in (seat, None))

    def move_on(self, seat: int, number: int) -> bool:
        play = self._stage.play
        if not play or number != self.of(seat).number or not self.may_move_on(seat):
            return False
        return self._stage.act(play.move_on)

    def _take(self, turn: Turn, choice: Choice) -> bool:
        play, then = self._stage.play, choice.then
        assert play
        if callable(then):
            turn.steps.append(then())
            turn.picked.append(choice)
            turn.number = next(self._numbers)
            return True

        def answer() -> None:
            play.match.answer(then)
            play.follow()

        return self._stage.act(answer)
