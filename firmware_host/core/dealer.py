"""Opens matches, new and stored. It is the one place that knows what the family lock hides."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from firmware_host.core.chance import Chance
from firmware_host.core.match import Match
from firmware_host.core.show import Show
from firmware_host.decks.library import OWN, DeckLibrary
from firmware_host.store.journal import Journal
from firmware_host.store.saved import Header, Saved, Voting
from games.errors import Illegal
from games.record import read_move
from games.rules import Setup


class Dealer:
    def __init__(
        self,
        shows: Mapping[str, Show[Any]],
        journal: Journal,
        library: DeckLibrary,
        seed: Callable[[], str],
        family: Callable[[], bool],
    ) -> None:
        self.library = library
        self._shows = shows
        self._journal = journal
        self._seed = seed
        self._family = family

    @property
    def shows(self) -> dict[str, Show[Any]]:
        """The games that may be shown."""
        return {name: show for name, show in self._shows.items() if self.allows(show.adult)}

    def allows(self, adult: bool) -> bool:
        return not (adult and self._family())

    def hides(self, saved: Saved) -> bool:
        if saved.header.game not in self.shows:
            return True
        return not self.allows(True) and self._dealt_adult(saved)

    def resumable(self) -> list[Saved]:
        """The newest first."""
        return [saved for saved in self._journal.unfinished() if not self.hides(saved)]

    def unfinished(self) -> Saved | None:
        return next(iter(self.resumable()), None)

    def begin(self, show: Show[Any], setup: Setup, ballot: Voting, decks: tuple[str, ...]) -> Match:
        """Raises Illegal if the decks are too small."""
        if show.deck and setup.mode == "full":
            cards = self._cards(show, decks)
            if shortage := show.shortage(show.rules.start(setup), cards):
                raise Illegal(shortage)
        self._mark_seen()
        for saved in self._journal.unfinished():  # nobody was asked whether a hidden one may end
            if saved.kept != self.hides(saved):
                self._journal.save(replace(saved, kept=not saved.kept))
        header = Header(show.id, setup, self._seed(), ballot, decks)
        return self.open(Saved(self._journal.next_id(), header, adult=False))

    def open(self, saved: Saved) -> Match:
        header, show = saved.header, self.shows[saved.header.game]
        chance = Chance(
            header.seed,
            chosen=lambda: self._cards(show, header.decks),
            own=lambda: self._cards(show, (OWN,)),
            seen=self._journal.seen(show.id),
        )
        adult = self._dealt_adult(saved) or any(card.adult for card in self._added(saved))
        return Match(show, replace(saved, adult=adult), chance, self._journal.save)

    def deck_problems(self) -> list[str]:
        """Slow: it reads every deck that the players added."""
        decks = (show.deck for show in self.shows.values() if show.deck)
        problems = [problem for deck in decks for problem in self.library.problems(deck)]
        if (saved := self.unfinished()) and (deck := self.shows[saved.header.game].deck):
            problems += self.library.cards(deck, saved.header.decks, True)[1]  # gone since
        return list(dict.fromkeys(problems))

    def _cards(self, show: Show[Any], decks: tuple[str, ...]) -> list[Any]:
        return self.library.cards(show.deck, decks, not self.allows(True))[0] if show.deck else []

    def _added(self, saved: Saved) -> list[Any]:
        """The cards that it may deal, beyond the deck that comes with the game."""
        header = saved.header
        decks = tuple(deck for deck in header.decks if deck != OWN and header.setup.mode == "full")
        return self._cards(self._shows[header.game], decks)

    def _dealt_adult(self, saved: Saved) -> bool:
        """Store format 1 does not say, so its cards are looked up. A lost deck counts."""
        header, show = saved.header, self._shows[saved.header.game]
        if saved.adult is not None or not show.deck or header.setup.mode == "box":
            return bool(saved.adult)
        cards, lost = self.library.cards(show.deck, set(header.decks) - {OWN}, False)
        dealt = set(self._seen_in(saved))
        return bool(lost) or any(card.adult and card.key in dealt for card in cards)

    def _seen_in(self, saved: Saved) -> list[str]:
        show = self._shows[saved.header.game]
        try:
            return list(show.cards_seen([read_move(show.rules, move) for move in saved.moves]))
        except Illegal:
            return []  # a damaged game must not stand in the way of the next

    def _mark_seen(self) -> None:
        """Only as the next game begins, so that a game's own piles never shift under undo."""
        last = self._journal.latest
        if last and last.header.game in self._shows:
            self._journal.mark_seen(last.header.game, self._seen_in(last), last.id)
