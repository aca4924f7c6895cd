"""How far each seat has got with its prompt, for controllers that answer away from the box.

Every step has a number, and an answer must quote it. So a press that was meant for an earlier
question, or that arrives twice, is refused.
"""

from collections.abc import Iterator

from msgspec import Struct

from firmware_host.core.prompts import Choice, Prompt


class Progress(Struct):
    number: int
    about: tuple[object, ...]  # it stands for as long as this does
    steps: list[Prompt]  # the last is the one to answer; none when nothing is asked
    picked: list[Choice] = []  # what led from each step to the next

    @property
    def prompt(self) -> Prompt | None:
        return self.steps[-1] if self.steps else None


class Answering:
    def __init__(self, numbers: Iterator[int]) -> None:
        self._numbers = numbers
        self._seats: dict[int, Progress] = {}

    def of(self, seat: int, moment: int, prompt: Prompt | None) -> Progress:
        about = moment, prompt and prompt.title
        if seat not in self._seats or self._seats[seat].about != about:
            self._seats[seat] = Progress(next(self._numbers), about, [prompt] if prompt else [])
        return self._seats[seat]

    def step_on(self, progress: Progress, choice: Choice, prompt: Prompt) -> None:
        progress.steps.append(prompt)
        progress.picked.append(choice)
        progress.number = next(self._numbers)

    def step_back(self, progress: Progress) -> None:
        progress.steps.pop()
        progress.picked.pop()
        progress.number = next(self._numbers)
