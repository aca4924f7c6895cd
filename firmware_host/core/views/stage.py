"""What the stage has beyond the host's tree of actions: the secret turns of those with no phone."""

from firmware_host.core.commands.play import AnswerInSecret, TakeTheStage, holder, owing_secrets
from firmware_host.core.core import Core
from firmware_host.core.views.actions import Action


def secret_turns(core: Core) -> list[Action]:
    """A way in for each such player. While one of them has the stage, only their choices."""
    names = core.names()
    if seat := holder(core):
        return [_choices(core, seat, f"For {names[seat]} alone")]
    turns = ((TakeTheStage(seat), names[seat]) for seat in owing_secrets(core))
    return [
        Action(f"{name}: answer here", take, confirm=take.confirm(core), key=f"secret {take.seat}")
        for take, name in turns
    ]


def _choices(core: Core, seat: int, label: str) -> Action:
    progress = core.progress(seat)
    prompt, number = progress.prompt, progress.number
    assert prompt
    steps = [
        Action(each.label, AnswerInSecret(number, n), note=each.detail, emoji=each.emoji)
        for n, each in enumerate(prompt.choices)
    ]
    back = Action("Back a step", AnswerInSecret(number, -1))
    steps.append(back if progress.picked else Action("Not now", TakeTheStage(0)))
    return Action(label, actions=steps, title=prompt.title, key=str(number), seat=seat)
