"""A show presents one game's rules to the table. docs/adding-a-game.md walks through one."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.core.beats import Beat, standings, winner
from firmware_host.core.chance import Chance
from firmware_host.core.notice import Notice
from firmware_host.core.prompts import Ask
from firmware_host.panel.drawing.notice import page_count
from firmware_host.store.saved import Reading
from games.art import Picture, picture
from games.decks import DeckShape
from games.rules import Event, Events, Game, Joined, Left, Move, Names

G = TypeVar("G", bound=Game)


class Option(Struct, frozen=True):
    """One value of several. The first is the default; None leaves it to the rules."""

    key: str
    label: str
    values: tuple[tuple[Any, str], ...]


class Several(Struct, frozen=True):
    """Some names out of many, in the order picked."""

    key: str
    label: str
    names: tuple[str, ...]
    default: tuple[str, ...]
    fewest: int
    most: int


class Show(Generic[G]):
    rules: type[G]
    who_starts: ClassVar[str]
    welcome: ClassVar[str]  # the gist, shown before the first move
    warning: ClassVar[str] = ""  # shown before that
    adult: ClassVar[bool] = False
    votes: ClassVar[bool] = False  # whether the option `ballot` applies
    options: ClassVar[tuple[Option | Several, ...]] = ()
    deck: ClassVar[DeckShape[Any] | None] = None

    @property
    def id(self) -> str:
        return self.rules.ID

    @property
    def title(self) -> str:
        return self.rules.TITLE

    def logo(self) -> Picture:
        return picture(self.id, "logo")

    def how_to_play(self) -> Sequence[Notice]:
        raise NotImplementedError

    def ask(self, game: G) -> Ask | None:
        """What the players are asked now, or None where chance is next."""
        raise NotImplementedError

    def chance(self, game: G, luck: Chance) -> Move:
        raise NotImplementedError

    def present(self, before: G, event: Event, after: G) -> Iterable[Beat]:
        """The beats that tell the table of one of this game's own events."""
        raise NotImplementedError

    def beats(self, before: G, events: Events, after: G) -> list[Beat]:
        beats: list[Beat] = []
        for event in events:
            if isinstance(event, Left | Joined):
                game = replace(after, winners=())  # the winner has a beat of their own
                beats.append(Beat(Notice(text=event.tell(after.names)), game))
            else:
                beats += self.present(before, event, after)
        if after.over:
            beats += (Beat(winner(after), after, sound="win"), Beat(standings(after), after))
            beats += self.epilogue(after)
        return beats

    def epilogue(self, game: G) -> Iterable[Beat]:
        return ()

    def story(self, game: G, seat: int) -> str:
        """A few words for a player's keepsake."""
        raise NotImplementedError

    def hand(self, game: G, seat: int) -> Sequence[Notice]:
        """What a player holds, for their phone."""
        return ()

    def board(self, game: G) -> dict[str, Any] | None:
        """The public board, for displays that have colour."""
        return None

    def readings(self, events: Iterable[tuple[Names, Event]]) -> Iterable[Reading]:
        """Who guessed whose mind, for the hall of fame."""
        return ()

    def suggestion(self, players: int, ballot: str, options: dict[str, Any]) -> Option | None:
        """An option whose last value would suit this table better."""
        return None

    def card_notice(self, card: Any) -> Notice:
        raise NotImplementedError

    def pages(self, card: Any) -> int:
        """How many pages of the panel a card from a deck takes."""
        return page_count(self.card_notice(card))

    def shortage(self, game: G, cards: Sequence[Any]) -> str | None:
        """Why these cards are too few to start with."""
        return None

    def cards_seen(self, moves: Iterable[Move]) -> Iterable[str]:
        return ()
