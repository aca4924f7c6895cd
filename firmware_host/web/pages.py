"""The one gate for all that a phone or the big screen is sent.

A page is plain data, built from the game as far as the panel has revealed it and from what that
seat may know. It never holds a frame, a move or a record.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from firmware_host.core.answering import Turn, Turns
from firmware_host.core.beats import Beat, standings
from firmware_host.core.match import Match
from firmware_host.core.notice import Notice
from firmware_host.core.prompts import Choice, Prompt
from firmware_host.panel.console import Console
from firmware_host.panel.director import Director
from firmware_host.panel.drawing.notice import page_count

Page = dict[str, Any]


class Refusal(Struct, frozen=True):
    number: int  # so that the same reason, given twice, is news twice
    reason: str


class Pages(Struct, frozen=True):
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


def pages(
    stage: Director,
    turns: Turns,
    seats: Mapping[str, int],
    on_offer: Sequence[int],
    refusals: Mapping[str, Refusal],
) -> Pages:
    own = {phone: seat_page(stage, turns, seat) for phone, seat in seats.items()}
    offers = [_offer(stage.table, seat) for seat in on_offer]
    return Pages(public_page(stage), own, offers, dict(refusals))


def public_page(stage: Director) -> Page:
    """What anyone in the room may see."""
    table, match = stage.table, stage.table.match
    if match is None:
        return _gathering(table)
    game = match.shown
    screen = _screen(match) if stage.play else Notice(text="Paused")
    return {
        "phase": "play" if stage.play else "paused",
        "game": match.show.title,
        "players": [_player(match, seat) for seat in sorted(game.names)],
        "screen": _plain(screen),
        "standings": screen == standings(game),
        "board": match.show.board(game),
        # Stories are read out last. After that, any phone can make the card of a player with none.
        "keepsakes": _keepsakes(match, game.seats) if game.over and not match.beat else None,
    }


def seat_page(stage: Director, turns: Turns, seat: int) -> Page:
    """What one seat may see beyond the public page."""
    turn, match = turns.of(seat), stage.play and stage.play.match
    page: Page = {"seat": seat, "number": turn.number}
    page |= {"prompt": None, "move_on": None, "secret": None, "hand": [], "keepsakes": None}
    if not match or not _on_show(match, seat):
        return page
    game, beat = match.shown, match.beat
    page["hand"] = _plain(match.show.hand(game, seat))
    if turn.prompt:
        page["prompt"] = _prompt(match, seat, turn, turn.prompt)
    if beat and turns.may_move_on(seat):
        page["move_on"] = _way_on(beat, match.page)
    if beat and beat.actor == seat:
        page["secret"] = _plain(beat.secret)
    if game.over:
        page["keepsakes"] = _keepsakes(match, [seat])
    return page


def _keepsakes(match: Match, seats: Sequence[int]) -> Page:
    stories = {seat: match.show.story(match.shown, seat) for seat in seats}
    return {"logo": match.show.logo(), "stories": stories}


def _on_show(match: Match, seat: int) -> bool:
    """A reveal can still be showing whoever had this seat before."""
    shown = match.shown
    return seat in shown.seats and shown.names[seat] == match.game.names.get(seat)


def _gathering(table: Console) -> Page:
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


def _offer(table: Console, seat: int) -> Page:
    if table.match:
        return {"seat": seat, "name": table.match.game.names[seat], "joined": True}
    return {"seat": seat, "name": table.party.name(seat), "joined": seat in table.party.seats}


def _player(match: Match, seat: int) -> Page:
    game, ask = match.shown, match.ask
    return {
        "seat": seat,
        "name": game.names[seat],
        "score": game.scores[seat],
        "left": seat not in game.seats,
        "won": seat in game.winners,
        "waiting": seat in match.owing,
        "answered": bool(ask and seat in ask.answering) and seat not in match.owing,
    }


def _screen(match: Match) -> Notice:
    if match.beat:
        return match.beat.notice
    return match.ask.notice if match.ask else standings(match.shown)


def _way_on(beat: Beat, page: int) -> str:
    """A phone shows a notice whole, but it is the panel's pages that it turns."""
    pages = page_count(beat.notice)
    return beat.ok if beat.closes_ballot or page == pages - 1 else f"more ({page + 1}/{pages})"


def _prompt(match: Match, seat: int, turn: Turn, prompt: Prompt) -> Page:
    own = match.standing_answer(seat)
    changeable = bool(match.ask and match.ask.changeable)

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
