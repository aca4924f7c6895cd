"""The one gate for all that a phone or the big screen is sent.

A page is plain data, built from the game as far as the panel has revealed it and from what that
seat may know. It never holds a frame, a move or a record.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from firmware_host.drawing.notice import Notice, page_count
from firmware_host.remote.turns import Turn, Turns
from firmware_host.stage import Stage
from firmware_host.table.beats import Beat, standings
from firmware_host.table.prompts import Choice, Prompt
from firmware_host.table.sitting import Sitting
from firmware_host.table.table import Table

Page = dict[str, Any]


class Refusal(Struct, frozen=True):
    number: int  # so that the same reason, given twice, is news twice
    reason: str


class Edition(Struct, frozen=True):
    """Everyone's page at one instant. Nothing in it changes, so any thread may read it."""

    public: Page = {}
    seats: Mapping[str, Page] = {}  # by phone
    on_offer: Sequence[Page] = ()
    refusals: Mapping[str, Refusal] = {}

    def page(self, phone: str | None) -> Page:
        """With no phone, the big screen's."""
        if phone is None:
            return self.public
        own = self.seats.get(phone)
        on_offer = () if own else self.on_offer
        return self.public | {"you": own, "on_offer": on_offer, "refusal": self.refusals.get(phone)}


def edition(
    stage: Stage,
    turns: Turns,
    seats: Mapping[str, int],
    on_offer: Sequence[int],
    refusals: Mapping[str, Refusal],
) -> Edition:
    own = {phone: seat_page(stage, turns, seat) for phone, seat in seats.items()}
    offers = [_offer(stage.table, seat) for seat in on_offer]
    return Edition(public_page(stage), own, offers, dict(refusals))


def public_page(stage: Stage) -> Page:
    """What anyone in the room may see."""
    table, sitting = stage.table, stage.table.sitting
    if sitting is None:
        return _gathering(table)
    game = sitting.shown
    screen = _screen(sitting) if stage.play else Notice(text="Paused")
    return {
        "phase": "play" if stage.play else "paused",
        "game": sitting.show.title,
        "players": [_player(sitting, seat) for seat in sorted(game.names)],
        "screen": _plain(screen),
        "standings": screen == standings(game),
        "board": sitting.show.board(game),
        # Stories are read out last. After that, any phone can make the card of a player with none.
        "keepsakes": _keepsakes(sitting, game.seats) if game.over and not sitting.beat else None,
    }


def seat_page(stage: Stage, turns: Turns, seat: int) -> Page:
    """What one seat may see beyond the public page."""
    turn, sitting = turns.of(seat), stage.play and stage.play.sitting
    page: Page = {"seat": seat, "number": turn.number}
    page |= {"prompt": None, "move_on": None, "secret": None, "hand": [], "keepsakes": None}
    if not sitting or not _on_show(sitting, seat):
        return page
    game, beat = sitting.shown, sitting.beat
    page["hand"] = _plain(sitting.show.hand(game, seat))
    if turn.prompt:
        page["prompt"] = _prompt(sitting, seat, turn, turn.prompt)
    if beat and turns.may_move_on(seat):
        page["move_on"] = _way_on(beat, sitting.page)
    if beat and beat.actor == seat:
        page["secret"] = _plain(beat.secret)
    if game.over:
        page["keepsakes"] = _keepsakes(sitting, [seat])
    return page


def _keepsakes(sitting: Sitting, seats: Sequence[int]) -> Page:
    stories = {seat: sitting.show.story(sitting.shown, seat) for seat in seats}
    return {"logo": sitting.show.logo(), "stories": stories}


def _on_show(sitting: Sitting, seat: int) -> bool:
    """A reveal can still be showing whoever had this seat before."""
    shown = sitting.shown
    return seat in shown.seats and shown.names[seat] == sitting.game.names.get(seat)


def _gathering(table: Table) -> Page:
    show = table.lobby
    screen = Notice(text="Pick a game on the box")
    if show:
        screen = Notice("Sit in number order, clockwise", show.title, show.welcome, (show.logo(),))
    elif table.dealer.unfinished():
        screen = Notice(text="Resume on the box", note="Or pick another game there.")
    return {
        "phase": "lobby" if show else "menu",
        "game": show.title if show else "",
        "players": _plain(table.party.players()) if show else [],
        "screen": _plain(screen),
        "standings": False,
        "board": None,
        "keepsakes": None,
    }


def _offer(table: Table, seat: int) -> Page:
    if table.sitting:
        return {"seat": seat, "name": table.sitting.game.names[seat], "joined": True}
    return {"seat": seat, "name": table.party.name(seat), "joined": seat in table.party.seats}


def _player(sitting: Sitting, seat: int) -> Page:
    game, ask = sitting.shown, sitting.ask
    return {
        "seat": seat,
        "name": game.names[seat],
        "score": game.scores[seat],
        "left": seat not in game.seats,
        "won": seat in game.winners,
        "waiting": seat in sitting.owing,
        "answered": bool(ask and seat in ask.answering) and seat not in sitting.owing,
    }


def _screen(sitting: Sitting) -> Notice:
    if sitting.beat:
        return sitting.beat.notice
    return sitting.ask.notice if sitting.ask else standings(sitting.shown)


def _way_on(beat: Beat, page: int) -> str:
    """A phone shows a notice whole, but it is the panel's pages that it turns."""
    pages = page_count(beat.notice)
    return beat.ok if beat.closes_ballot or page == pages - 1 else f"more ({page + 1}/{pages})"


def _prompt(sitting: Sitting, seat: int, turn: Turn, prompt: Prompt) -> Page:
    own = sitting.standing_answer(seat)
    changeable = bool(sitting.ask and sitting.ask.changeable)

    def choice(choice: Choice) -> Page:
        # A prompt with one choice is a roll, or is itself the last look.
        final = not (changeable or callable(choice.then) or len(prompt.choices) == 1)
        return _choice(choice) | {"chosen": own is not None and choice.then == own, "final": final}

    return {
        "title": prompt.title,
        "choices": [*map(choice, prompt.choices)],
        "picked": [*map(_choice, turn.picked)],
    }


def _choice(choice: Choice) -> Page:
    return {
        "label": choice.label,
        "detail": choice.detail,
        "picture": choice.picture,
        "space": choice.space,
    }


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value)
