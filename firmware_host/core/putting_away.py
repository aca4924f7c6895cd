"""The commands that put a card away for good, and bring it back."""

from typing import Any

from firmware_host.core.controller import Controller
from firmware_host.core.disliked import Disliked
from firmware_host.core.evening import Command, Core
from firmware_host.core.hosting import Skip, lobby_of, match_of
from firmware_host.core.match import Match
from firmware_host.core.show import Show
from games.rules import Leave, require

MOST_OFFERED = 16


def may_be_put_away(core: Core, match: Match) -> list[str]:
    """The cards that the whole table has seen, the latest first. Never one from a hand."""
    # A leaving sends what lay on the table back to its hands, perhaps before anyone has seen it.
    earlier = (p.before for p in reversed(match.played) if not isinstance(p.move, Leave))
    states = (match.shown, *earlier)
    keys = dict.fromkeys(key for game in states for key in match.show.face_up(game))
    disliked = core.dealer.disliked(match.show)
    return [key for key in keys if key not in disliked][:MOST_OFFERED]


def may_be_brought_back(core: Core, show: Show[Any]) -> list[str]:
    cards = core.dealer.disliked(show).cards
    return [card.key for card in cards if core.dealer.allows(card.adult)]


class PutAway(Command, frozen=True):
    """If it is the card being asked about, another takes its place."""

    card: str

    def run(self, core: Core, by: Controller) -> None:
        match = match_of(core)
        require(self.card in may_be_put_away(core, match), "That card has not been turned up")
        core.dealer.disliked(match.show).add(Disliked(self.card, bool(match.saved.adult)))
        if match.ask and match.ask.skippable and self.card in match.show.face_up(match.shown):
            Skip().run(core, by)
        core.cue("put-away", words="Put away", aside=True)


class BringBack(Command, frozen=True):
    card: str

    def run(self, core: Core, by: Controller) -> None:
        show = lobby_of(core)
        require(self.card in may_be_brought_back(core, show), "That card is not put away")
        core.dealer.disliked(show).remove(self.card)
