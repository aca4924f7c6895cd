"""The commands that write, approve and keep cards, put them away, and choose or rate a deck."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.cards.library import StillReading
from firmware_host.cards.written import NEXT_GAME, PutAwayCard, Written, WrittenCard
from firmware_host.core.commands.game import Skip, lobby_of, match_of, require_unlocked
from firmware_host.core.core import Command, Confirm, Core
from firmware_host.core.game_options import GameOptions
from firmware_host.core.match import WAITING_FOR_AN_ADULT, Match
from firmware_host.core.prompts import TOO_LATE
from firmware_host.core.reveal import Played
from firmware_host.core.seats import Controller
from firmware_host.core.show import CardForm, Show
from games.decks import likeness
from games.decks.shape import PICTURE, as_picture
from games.errors import BadInput, Illegal
from games.rules import COMMON_MOVES, require, without

MOST_CARDS = 120


class Destination(NamedTuple):
    """Where cards go that are written now."""

    show: Show[Any]
    form: CardForm
    written: Written
    game: int

    @property
    def cards(self) -> list[WrittenCard]:
        return self.written.of(self.game)

    @property
    def for_the_deck(self) -> list[WrittenCard]:
        """The cards that may be counted in public. A count of the others would tell who gave."""
        return [each for each in self.cards if not each.given]


class WritingView(Struct, frozen=True):
    form: CardForm
    count: int
    unapproved: int | None  # None where no card needs approving
    keep: bool
    for_player: str  # for whom this seat may write a card and play it at once


def destination(core: Core) -> Destination | None:
    """Where a card written now would go. None if it could never be dealt."""
    match = core.match
    show = match.show if match else core.lobby
    if not (show and show.card_form and show.deck):
        return None
    if match and match.shown.over and not match.beat:
        return None
    if (match.game.mode if match else GameOptions(core, show).mode) != "full":
        return None
    written = Written(core.journal, show.deck)
    return Destination(show, show.card_form, written, match.saved.id if match else NEXT_GAME)


def unapproved(core: Core) -> list[Any]:
    """The cards that the family lock holds back, to be shown only after its PIN.

    One that was handed in as an answer is not among them until every answer is in. Any sooner,
    its arrival would tell who gave it.
    """
    at = destination(core) if core.lock.on else None
    if not at:
        return []
    handed_in = [card for card, _ in _handed_in(core)]
    waiting = (each for each in at.cards if each in handed_in or not (each.given or each.approved))
    return [each.card(at.written.shape) for each in waiting]


def _handed_in(core: Core) -> list[tuple[WrittenCard, Played]]:
    """The unread cards that the game is waiting for, each with the move that handed it in."""
    match = core.match
    if not match or match.ask is not WAITING_FOR_AN_ADULT:
        return []
    moves = match.hidden_answers()
    return [(c, move) for move in moves if (c := core.matches.unread_card(match.saved, move))]


def writing_view(core: Core, seat: int) -> WritingView | None:
    at, match = destination(core), core.match
    if not at or (match and match.shown.over):
        return None
    cards = at.cards
    return WritingView(
        form=at.show.card_rules.form_now(match.shown, at.form) if match else at.form,
        count=len(at.for_the_deck),
        unapproved=len(unapproved(core)) if core.lock.on else None,
        keep=all(each.keep for each in cards),
        for_player=_for_player(core.running, seat),
    )


def _for_player(match: Match | None, seat: int) -> str:
    if match and seat in match.owing:
        return match.show.card_rules.writes_for(match.game, seat)
    return ""


def _destination_of(core: Core) -> Destination:
    if at := destination(core):
        return at
    raise Illegal("No cards can be written now")


class WriteCard(Command, frozen=True):
    SENDER = "device"
    typed: dict[str, str]  # by column
    play: bool = False  # as this seat's answer, in place of a card from its hand

    def run(self, core: Core, by: Controller) -> None:
        at, seat, match = _destination_of(core), core.seat_of(by) or 0, core.match
        require(seat or core.guests.name_of(by), "Give your name first")
        require(not (match and match.shown.over), "The game is over")
        require(not self.play or _for_player(core.running, seat), TOO_LATE)
        written = self._checked(at)
        move = None
        if match and self.play:
            move = at.show.card_rules.written_move(match.game, seat, written.card(at.written.shape))
            match.game.apply(move)
        at.written.add(replace(written, given=self.play))
        if match and not core.lock.on:
            match.saved = replace(match.saved, adult=True)  # stored before the card can be dealt
        if match and move:
            match.answer(move)
        elif core.lock.on and core.status.panel:  # the stage shows the question itself
            where = "hold Back" if match else "see options"
            core.cue("written", "step", f"A card to approve: {where}", aside=True)

    def _checked(self, at: Destination) -> WrittenCard:
        shape, cards = at.written.shape, at.cards
        require(len(cards) < MOST_CARDS, f"{MOST_CARDS} written cards a game at most")
        texts = {
            each.column: each.filled(self.typed.get(each.column, "")) for each in at.form.blanks
        }
        if column := at.form.group:
            texts[column] = self.typed.get(column, "")
            require(texts[column] in dict(at.form.groups), f"The card needs a {column}")
        if shape.pictured and (picture := self.typed.get(PICTURE)):
            texts[PICTURE] = as_picture(picture)
            require(texts[PICTURE], "A picture is one to three emoji")
        taken = {likeness(at.written.key(each)) for each in cards}
        require(likeness(texts[shape.key]) not in taken, "That card has been written already")
        return WrittenCard(texts, at.game, keep=all(each.keep for each in cards))


class ApproveCard(Command, frozen=True):
    """The host's yes or no to a card that the family lock holds back."""

    SENDER = "host"
    card: str
    yes: bool = True

    def run(self, core: Core, by: Controller) -> None:
        at, match = _destination_of(core), core.match
        core.lock.require_pin(by)
        require(self.card in (card.key for card in unapproved(core)), "That card is not waiting")
        found = [each for each in at.cards if at.written.key(each) == self.card]
        played = next((played for card, played in _handed_in(core) if card in found), None)
        if self.yes:
            at.written.change(found, approved=True)
        else:
            at.written.remove(found)
        if match and played:
            match.release(refused=None if self.yes else played)


class KeepCards(Command, frozen=True):
    """Whether this game's written cards go into the deck of the house when it is over."""

    SENDER = "host"
    keep: bool

    def run(self, core: Core, by: Controller) -> None:
        at = _destination_of(core)
        require(at.cards, "No card has been written")
        at.written.change(at.cards, keep=self.keep)


MOST_OFFERED = 16


def may_be_put_away(core: Core, match: Match) -> list[str]:
    """The cards that the whole table has seen, the latest first. Never one from a hand."""
    # The common moves can come in the middle of a reveal, before all that lies there has been seen.
    earlier = (p.before for p in reversed(match.played) if not isinstance(p.move, COMMON_MOVES))
    states = (match.shown, *earlier)
    keys = dict.fromkeys(key for game in states for key in match.show.card_rules.face_up(game))
    put_away = core.matches.put_away(match.show)
    return [key for key in keys if key not in put_away][:MOST_OFFERED]


def may_be_brought_back(core: Core, show: Show[Any]) -> list[str]:
    cards = core.matches.put_away(show).cards
    return [card.key for card in cards if core.lock.allows(card.adult)]


class PutAway(Command, frozen=True):
    """Never deal this card again. If it is being asked about, another takes its place."""

    SENDER = "host"
    card: str

    def confirm(self, core: Core) -> Confirm:
        return Confirm("Never deal this again?", self.card)

    def run(self, core: Core, by: Controller) -> None:
        match = match_of(core)
        require(self.card in may_be_put_away(core, match), "That card has not been turned up")
        core.matches.put_away(match.show).add(PutAwayCard(self.card, bool(match.saved.adult)))
        face_up = match.show.card_rules.face_up(match.shown)
        if match.ask and match.ask.skippable and self.card in face_up:
            Skip().run(core, by)
        core.paused = False
        core.cue("put-away", words="Put away", aside=True)


class BringBack(Command, frozen=True):
    SENDER = "host"
    card: str

    def run(self, core: Core, by: Controller) -> None:
        show = lobby_of(core)
        require(self.card in may_be_brought_back(core, show), "That card is not put away")
        core.matches.put_away(show).remove(self.card)


def unrated_decks(core: Core, show: Show[Any]) -> list[str]:
    """The chosen decks of which no adult has said who they are for."""
    options = GameOptions(core, show)
    if not show.deck or options.mode != "full":
        return []
    try:
        stock, _ = core.matches.library.stock(show.deck, options.decks)
    except StillReading:
        return []
    return sorted({suit.deck for suit in stock.suits if suit.unrated})


class UseDeck(Command, frozen=True):
    """Tick a deck that has just been added, or untick a removed one, whichever game is open."""

    SENDER = "device"
    game: str
    name: str
    used: bool

    def run(self, core: Core, by: Controller) -> None:
        require(core.is_owner(by), f"That is done on {core.called}")
        require(self.game in core.matches.shows, "There is no such game")
        core.drop_warnings("decks")
        show = core.matches.shows[self.game]
        others = without(GameOptions(core, show).decks, self.name)
        core.options_of(show).set("decks", (*others, self.name) if self.used else others)


class MarkAllAges(Command, frozen=True):
    """Record an adult's word that a deck suits children, so that the family lock deals it."""

    deck: str
    pin: str = ""  # needed while the family lock is on

    def confirm(self, core: Core) -> Confirm:
        return Confirm("For all ages?", f"The family lock will deal {self.deck}.")

    def run(self, core: Core, by: Controller) -> None:
        show = lobby_of(core)
        if not (show.deck and self.deck in unrated_decks(core, show)):
            raise Illegal("That deck needs no rating")
        if core.lock.on:
            core.lock.check_pin(self.pin)
        else:
            require_unlocked(core)
        try:
            core.matches.library.set_all_ages(show.deck, self.deck, True)
        except BadInput as error:
            raise Illegal(str(error)) from None
        core.cue("rated", "join", "It is for all ages", aside=True)
