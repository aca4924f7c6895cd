"""Released constructors and functions whose shape has changed, over what does their job today."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from types import SimpleNamespace
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from drivers.controls import Controls
from drivers.pads import Pads
from firmware_host.controllers.pads import PadClient
from firmware_host.core import Core, Cue, Match, Option, Show, dealer, playing, seating, views
from firmware_host.core.answering import Progress
from firmware_host.core.controller import phone
from firmware_host.core.game_options import GameOptions
from firmware_host.core.options import Given, Picks
from firmware_host.panel.console import Console
from firmware_host.panel.director import Director
from firmware_host.panel.scenes import home, lobby, names, phones, play
from firmware_host.panel.scenes.options import option_item
from firmware_host.panel.scenes.scene import Extras, Go, Item, Scene
from firmware_host.settings import Settings
from firmware_host.store.journal import Journal
from firmware_host.web import pages
from firmware_host.web.phones import PhoneClient
from firmware_host.web.service import WebService
from games.art import icon as icon

ANYONE = ""
Inside = tuple[str, tuple[str, str]]
MIND_READERS = 5
DONE, SLOT = "✓", 16
WHEEL = (
    DONE + "abcdefghijklmnopqrstuvwxyz -'áàâäãåąæçćčďéèêëęěğíîïłñńňóôöõøőřśşšťúùûüůűýźżž0123456789"
)
Put = Callable[[object], None]


class _StandsIn(type):
    """What the daemon makes of today's class counts as one of the old."""

    def __instancecheck__(cls, thing: object) -> bool:
        adapter = cls.__module__ == __name__
        return isinstance(thing, cls.__bases__[0]) if adapter else super().__instancecheck__(thing)


class Controller(Protocol):
    def answers_for(self, seat: int, private: bool) -> bool: ...


class Desk(Protocol):
    def handle(self, event: object) -> bool: ...

    def publish(self) -> None: ...


class Dealer(dealer.Dealer, metaclass=_StandsIn):
    def __init__(self, shows: Any, journal: Journal, shelf: Any, seed: Any, family: bool) -> None:
        super().__init__(shows, journal, shelf, seed, lambda: family)


class Table(Console, metaclass=_StandsIn):
    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], float],
        journal: Journal,
        dealer: Dealer,
        controls: Controls,
        power_off: Callable[[], bool],
        rng: Random,
    ) -> None:
        given = Given(msgspec.structs.asdict(settings) | msgspec.structs.asdict(settings.popper))
        buttons = range(1, len(settings.pins.seats) + 1)
        core = Core({}, journal, dealer.library, clock, rng, given, buttons, names.check_name)
        core.dealer = dealer
        super().__init__(core, settings, controls, power_off, rng)


class Choices(Picks):
    def __init__(self, journal: Journal, show: Show[Any], given: dict[str, Any]) -> None:
        flags = {key: value for key, value in given.items() if value is not None}
        super().__init__(journal, show.id, Given(flags=flags))
        self._show = show

    def for_rules(self) -> dict[str, Any]:
        return self.values(self._show.options)


class Options(GameOptions):
    def __init__(self, table: Console, show: Show[Any]) -> None:
        super().__init__(table.core, show)
        self._console = table

    def take(self, option: Option) -> None:
        self.picks.set(option.key, option.values[-1][0])

    def begin(self, first: int) -> Match:
        return self._core.dealer.begin(self._show, self.setup(first), self.ballot, self.decks)

    def items(self, back: Go) -> list[Item]:
        return [option_item(self._console, self.picks, option, back) for option in self.offered()]


class MainMenu(home.MainMenu, metaclass=_StandsIn):
    def __init__(self, table: Console, extras: Extras) -> None:
        super().__init__(table)


class Lobby(lobby.Lobby, metaclass=_StandsIn):
    def __init__(self, table: Console, show: Show[Any], home: Go, extras: Extras) -> None:
        table.core.leave_match()
        table.core.lobby = show
        super().__init__(table, show, extras)


class Play(play.Play, metaclass=_StandsIn):
    def __init__(self, table: Console, sitting: Match, home: Go) -> None:
        table.core.match, table.core.lobby, table.core.paused = sitting, None, False
        super().__init__(table, sitting)


def sit_down(table: Console, seat: int) -> None:
    table.do(seating.Sit(seat))


def pick_name(table: Console, seat: int, then: Go, back: Go) -> Scene:
    party = table.core.party

    def take(name: str) -> Scene | None:
        party.rename(seat, name)
        return then()

    now, known = party.name(seat), {name: name for name in party.known_names()}
    return names.pick_name(seat, {now: now}, known | {f"Player {seat}": ""}, take, back)


class Turns:
    def __init__(self, stage: Director, numbers: Iterator[int]) -> None:
        self._director = stage
        self._core = stage.console.core

    def of(self, seat: int) -> Progress:
        return self._core.progress(seat)

    def pick(self, seat: int, number: int, index: int) -> bool:
        progress = self.of(seat)
        choices = progress.prompt.choices if progress.prompt and number == progress.number else ()
        if not 0 <= index < len(choices):
            return False
        if callable(then := choices[index].then):
            self._core.answering.step_on(progress, choices[index], then())
            return True
        return self._director.act(lambda: self._core.do(playing.Answer(seat, then)))

    def back(self, seat: int, number: int) -> bool:
        progress = self.of(seat)
        if goes := number == progress.number and bool(progress.picked):
            self._core.answering.step_back(progress)
        return goes

    def may_move_on(self, seat: int) -> bool:
        return bool(self._core.running and playing.may_move_on(self._core.running, seat))

    def move_on(self, seat: int, number: int) -> bool:
        may = number == self.of(seat).number and self.may_move_on(seat)
        return may and self._director.act(lambda: self._core.do(playing.MoveOn()))


class Hold(Struct, frozen=True):
    phone: str
    name: str
    since: int


class Holds:
    def __init__(self, table: Console) -> None:
        self._core = table.core

    def seats(self) -> dict[str, int]:
        return {each.id: at for each, at in self._core.claims.phones(self._core.match).items()}

    def names(self) -> dict[int, str]:
        held = {*self.seats().values(), *self._core.claims.opened}
        return {seat: name for seat, name in self._core.names().items() if seat in held}

    def on_offer(self) -> list[int]:
        return seating.on_offer(self._core)

    def give(self, seat: int, phone: str) -> None:
        _give(self._core, seat, phone)

    def free(self, seat: int) -> None:
        self._core.do(seating.FreeSeat(seat))

    def clear(self) -> None:
        self._core.do(seating.FreePhones())

    def drop_lapsed(self) -> bool:
        return False  # the core never keeps one


def _give(core: Core, seat: int, to: str) -> None:
    core.do(seating.FreeSeat(seat))
    if to == ANYONE:
        core.do(seating.OpenSeat(seat))
    elif core.match:
        core.claims.give(core.match, seat, phone(to))
    else:
        core.claims.lobby[phone(to)] = seat


class Switch(WebService, metaclass=_StandsIn):
    def __init__(self, table: Console, put: Put, threads: bool) -> None:
        super().__init__(table.core, table.settings.phones, put, threads)


class Invitation(phones.Invitation, metaclass=_StandsIn):
    def __init__(self, table: Console, switch: WebService, holds: Holds, done: Go) -> None:
        super().__init__(table, switch, done)


class PhonesMenu(phones.PhonesMenu, metaclass=_StandsIn):
    def __init__(self, table: Console, switch: WebService, holds: Holds, back: Go) -> None:
        super().__init__(table, switch, back)


class PhoneDesk(PhoneClient, metaclass=_StandsIn):
    def __init__(self, stage: Director, turns: Turns, put: Put, threads: bool) -> None:
        self._console = console = stage.console
        super().__init__(console.core, console.settings.phones, put, threads)

    def item(self, back: Go) -> Item:
        return phones.PhonesMenu(self._console, self.service, back).item()

    def publish(self, cues: Sequence[Cue] = ()) -> None:
        super().publish(cues)


class PadDesk(PadClient, metaclass=_StandsIn):
    def __init__(self, stage: Director, turns: Turns, pads: Pads) -> None:
        screen: Any = SimpleNamespace(stir=lambda: False, key=stage.key)
        super().__init__(stage.console.core, screen, pads)

    def publish(self, cues: Sequence[Cue] = ()) -> None:
        super().publish(cues)


def public_page(stage: Director) -> pages.Page:
    return pages.public_page(stage.console.core)


def seat_page(stage: Director, turns: Turns, seat: int) -> Any:
    return msgspec.to_builtins(views.seat_view(stage.console.core, seat))


def edition(
    stage: Director,
    turns: Turns,
    seats: Mapping[str, int],
    on_offer: Sequence[int],
    refusals: Mapping[str, pages.Refusal],
) -> pages.Pages:
    own = {id: seat_page(stage, turns, seat) for id, seat in seats.items()}
    seated = stage.console.core.names()
    offers = [
        {"seat": seat, "name": seated.get(seat, f"Player {seat}"), "joined": seat in seated}
        for seat in on_offer
    ]
    return pages.Pages(public_page(stage), own, offers, dict(refusals), known=frozenset(seats))
