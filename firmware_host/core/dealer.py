"""Opens sittings: new games, and the stored one."""

from collections.abc import Callable, Mapping
from typing import Any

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
        family: bool,
    ) -> None:
        self.shows = {name: show for name, show in shows.items() if not (family and show.adult)}
        self.library = library
        self._journal = journal
        self._seed = seed
        self._family = family

    def unfinished(self) -> Saved | None:
        saved = self._journal.latest
        return saved if saved and saved.unfinished and saved.header.game in self.shows else None

    def begin(self, show: Show[Any], setup: Setup, ballot: Voting, decks: tuple[str, ...]) -> Match:
        """Raises Illegal if the decks are too small."""
        if show.deck and setup.mode == "full":
            cards = self._cards(show, decks)
            if shortage := show.shortage(show.rules.start(setup), cards):
                raise Illegal(shortage)
        self._mark_seen()
        header = Header(show.id, setup, self._seed(), ballot, decks)
        return self.open(Saved(self._journal.next_id(), header))

    def open(self, saved: Saved) -> Match:
        show = self.shows[saved.header.game]
        luck = Chance(
            saved.header.seed,
            chosen=lambda: self._cards(show, saved.header.decks),
            own=lambda: self._cards(show, (OWN,)),
            seen=self._journal.seen(show.id),
        )
        return Match(show, saved, luck, self._journal.save)

    def deck_problems(self) -> list[str]:
        """Slow: it reads every deck that the players added."""
        decks = (show.deck for show in self.shows.values() if show.deck)
        problems = [problem for deck in decks for problem in self.library.problems(deck)]
        if (saved := self.unfinished()) and (deck := self.shows[saved.header.game].deck):
            problems += self.library.cards(deck, saved.header.decks, self._family)[1]  # gone since
        return list(dict.fromkeys(problems))

    def _cards(self, show: Show[Any], decks: tuple[str, ...]) -> list[Any]:
        return self.library.cards(show.deck, decks, self._family)[0] if show.deck else []

    def _mark_seen(self) -> None:
        """Only as the next game begins, so that a game's own piles never shift under undo."""
        last = self._journal.latest
        if last and (show := self.shows.get(last.header.game)):
            try:
                moves = [read_move(show.rules, move) for move in last.moves]
            except Illegal:
                return  # a damaged game must not stand in the way of the next
            self._journal.mark_seen(show.id, show.cards_seen(moves), last.id)
