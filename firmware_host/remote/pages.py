"""The one gate for all that a phone or the big screen is sent.

A page is plain data, built from the game as far as the panel has revealed it and from what that
seat may know. It never holds a frame, a move or a record.
"""

from typing import Any

import msgspec

from firmware_host.drawing.notice import Notice
from firmware_host.remote.turns import Turns
from firmware_host.stage import Stage
from firmware_host.table.beats import standings
from firmware_host.table.prompts import Choice
from firmware_host.table.sitting import Sitting
from firmware_host.table.table import Table

Page = dict[str, Any]


def public_page(stage: Stage) -> Page:
    """What anyone in the room may see."""
    table, sitting = stage.table, stage.table.sitting
    if sitting is None:
        return _gathering(table)
    game = sitting.shown
    players = [
        {
            "seat": seat,
            "name": game.names[seat],
            "score": game.scores[seat],
            "left": seat not in game.seats,
            "won": seat in game.winners,
            "waiting": seat in sitting.owing,
            "answered": bool(sitting.ask and seat in sitting.ask.answering)
            and seat not in sitting.owing,
        }
        for seat in sorted(game.names)
    ]
    return {
        "phase": "play" if stage.play else "paused",
        "game": sitting.show.title,
        "players": players,
        "screen": _plain(_screen(sitting) if stage.play else Notice(text="Paused")),
        "board": sitting.show.board(game),
    }


def seat_page(stage: Stage, turns: Turns, seat: int) -> Page:
    """What one seat may see beyond the public page."""
    turn, sitting = turns.of(seat), stage.play and stage.play.sitting
    page: Page = {"seat": seat, "number": turn.number}
    page |= {"prompt": None, "move_on": None, "secret": None, "hand": [], "keepsake": None}
    if not sitting or seat not in sitting.shown.seats:
        return page
    game, beat = sitting.shown, sitting.beat
    page["hand"] = _plain(sitting.show.hand(game, seat))
    if turn.prompt:
        own = sitting.standing_answer(seat)
        page["prompt"] = {
            "title": turn.prompt.title,
            "choices": [_choice(c, own is not None and c.then == own) for c in turn.prompt.choices],
            "back": len(turn.steps) > 1,
        }
    if beat and turns.may_move_on(seat):
        page["move_on"] = beat.ok
    if beat and beat.actor == seat:
        page["secret"] = _plain(beat.secret)
    if game.over:
        page["keepsake"] = {"story": sitting.show.story(game, seat), "logo": sitting.show.logo()}
    return page


def _gathering(table: Table) -> Page:
    show = table.lobby
    screen = Notice(text="Pick a game on the box")
    if show:
        screen = Notice("Sit in number order, clockwise", show.title, show.welcome, (show.logo(),))
    return {
        "phase": "lobby" if show else "menu",
        "game": show.title if show else "",
        "players": _plain(table.party.players()) if show else [],
        "screen": _plain(screen),
        "board": None,
    }


def _screen(sitting: Sitting) -> Notice:
    if sitting.beat:
        return sitting.beat.notice
    return sitting.ask.notice if sitting.ask else standings(sitting.shown)


def _choice(choice: Choice, chosen: bool) -> Page:
    return {
        "label": choice.label,
        "detail": choice.detail,
        "picture": choice.picture,
        "space": choice.space,
        "chosen": chosen,
    }


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value)
