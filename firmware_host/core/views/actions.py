"""What whoever is in charge can do now, as a tree of actions.

The panel's menus and the host's page draw this tree, so an action added here appears on both. An
action that would do nothing in this game, mode or room is left out.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.core.beats import Notice, standings
from firmware_host.core.children import HasLadder
from firmware_host.core.commands import audience, away, box, cards, game, guests, seats
from firmware_host.core.commands.children import PlayRobot, SetHelp, childrens_games, may_be_helped
from firmware_host.core.commands.handsets import FreeHandsets, kind_of_handset
from firmware_host.core.commands.opening import ShowOpening, can_open
from firmware_host.core.commands.play import AnswerFor, GoBack, MoveOn, SkipOpening, UndoAnswer
from firmware_host.core.core import Command, Confirm, Core
from firmware_host.core.game_options import GameOptions
from firmware_host.core.match import Match
from firmware_host.core.options import (
    NARRATOR,
    OPENING,
    PACE,
    SENSITIVITY,
    SOUND,
    TOUCH,
    VOLUME,
    MultiOption,
    Option,
    OptionStore,
)
from firmware_host.core.roster import default_name
from firmware_host.core.seats import BOX, STAGE, Controller, PhoneRequest, phone
from firmware_host.core.show import HasTrophies, Show
from games.art import Picture, icon
from games.errors import Illegal
from games.rules import SEATS, Join, Leave, listed, without

MOST_LISTED = 100  # cards in one menu


class Action(Struct, frozen=True):
    """One thing to do. A display takes these steps in order, and skips those that are empty:

    ask `confirm`, show `pages`, get `asks`, send `command`, open `actions`, `screen` or `after`.
    """

    label: str
    command: Command | None = None
    actions: Sequence["Action"] = ()
    title: str = ""  # over `actions`, in place of the label
    confirm: Confirm | None = None  # filled in from the command
    pages: Sequence[Notice] = ()
    # What the user must enter. It goes in the command's field of that name; a new PIN, in `pin`.
    asks: Literal["", "name", "sound", "character", "pin", "new pin"] = ""
    screen: str = ""  # one that each display draws in its own way, such as "invite" or "fame"
    after: Sequence[Notice] = ()
    key: str = ""  # it stays the same when the label changes; by default, the label
    # Its actions are the values of an option, of which one, or several, can be `chosen`.
    choose: Literal["", "one", "several"] = ""
    chosen: bool = False
    seat: int = 0  # the player that it is about
    note: str = ""
    picture: Picture = ()
    by_popper: bool = False  # the popper picks it, as OK does
    emoji: str = ""  # a card's picture


Offered = Iterator[Action]


def actions(core: Core, by: Controller) -> list[Action]:
    """The menu for this moment."""
    if core.match:
        menu = (_paused if core.paused else _playing)(core, core.match, by)
    else:
        menu = _lobby(core, core.lobby, by) if core.lobby else _main_menu(core, by)
    return _completed(core, by, menu)


def waiting_actions(core: Core, by: Controller) -> list[Action]:
    """The questions and warnings that wait for an answer."""
    return _completed(core, by, _waiting(core, by))


def setup_actions(core: Core, by: Controller) -> list[Action]:
    """The box's own settings, which can be changed at any time."""
    return _completed(core, by, _setup(core, by))


def _completed(core: Core, by: Controller, offered: Iterable[Action]) -> list[Action]:
    """Fill in keys and questions, and leave out what this controller has no right to do."""
    allowed = (a for a in offered if not a.command or core.may_send(a.command.SENDER, by))
    return [
        replace(
            action,
            key=action.key or action.label,
            confirm=action.command.confirm(core) if action.command else None,
            actions=_completed(core, by, action.actions),
        )
        for action in allowed
    ]


def _menu(label: str, offered: Iterable[Action], **fields: Any) -> Offered:
    """A submenu, unless it would be empty."""
    if inside := list(offered):
        yield Action(label, actions=inside, **fields)


# Whatever waits for an answer


def _waiting(core: Core, by: Controller) -> Offered:
    for asker, request in core.requests.waiting.items():
        if guests.may_answer(core, by, asker, request):
            yield _request(request)
    yield from _approvals(core, by)
    if core.status.wifi and core.status.wifi.stuck and core.is_owner(by):
        yield _stuck_hotspot()
    for key, warning in core.warnings.items():
        if not warning.standing:
            page = Notice(note=warning.text, pictures=(icon("warning"),))
            read = Action("A warning", box.DismissWarning(key), pages=[page], key=f"warning {key}")
            if core.status.tv and by == STAGE:  # there may be no remote to open it with
                read = replace(read, label=warning.text, pages=())
            moved = key == "wifi moved" and by == BOX  # phones need the new address
            yield replace(read, screen="invite" if moved else "")


def _request(request: PhoneRequest) -> Action:
    """Ask about a phone by the number that it shows, so that the right one gets the yes."""
    name, tag = request.name, request.tag
    question = Notice("Is it the owner's?", f"Does your phone show {tag}?")
    if name:
        question = Notice(f"A new phone for {name}", f"Does their phone show {tag}?")
    answers = [Action("Yes", guests.Admit(tag)), Action("No", guests.Admit(tag, False))]
    label = f"Phone {tag}: {name or 'the owner'}?"
    return Action(label, actions=answers, pages=[question], screen="yes or no")


def _stuck_hotspot() -> Action:
    note = "Phones join it, and get no address. Some Zero 2 W chips work only with no password."
    answers = [Action("Keep the password", box.ChangeWifi("keep password")), _open_hotspot()]
    label = "The hotspot is stuck"
    return Action(label, actions=answers, pages=[Notice(label, note=note)])


def _approvals(core: Core, by: Controller) -> Offered:
    """The first of the written cards that the family lock holds back."""
    show, waiting = core.show, cards.unapproved(core)
    if not (show and waiting):
        return
    offer = Action(f"Cards to approve: {len(waiting)}", key="approve")
    if not core.lock.trusts(by):
        yield replace(offer, command=game.GivePin(""), asks="pin")
        return
    card = waiting[0]
    verdicts = [
        Action("Yes", cards.ApproveCard(card.key, True), key=f"yes {card.key}"),
        Action("No, drop it", cards.ApproveCard(card.key, False), key=f"no {card.key}"),
    ]
    page = show.card_rules.notice(card)
    yield replace(offer, pages=[page], title="Fit for the family?", actions=verdicts)


# The main menu


def _main_menu(core: Core, by: Controller) -> Offered:
    shows = core.matches.shows
    for saved in core.matches.resumable():
        show, players = shows[saved.header.game], saved.playing
        who = listed(players) if len(players) == 2 else f"{len(players)} players"
        resume = Action("Resume?", game.Resume(saved.id), key=f"resume {show.id} {saved.id}")
        resume = replace(resume, by_popper=show.in_pictures)
        yield replace(resume, title=show.title, note=who, picture=show.logo())
    for show in shows.values():
        note = f"{show.rules.FEWEST} to {show.rules.MOST} players{', 18+' * show.adult}"
        yield Action(
            show.title, game.OpenLobby(show.id), key=show.id, note=note, picture=show.logo()
        )
    for show in childrens_games(core):
        play = Action("Play a robot", PlayRobot(show.id), key=f"robot {show.id}")
        yield replace(play, note="or a friend", picture=show.popper)
    if collecting := [show for show in shows.values() if core.matches.albums.of(show.id)]:
        yield Action("Albums", screen="albums", picture=collecting[0].logo())
    menu = Action("", actions=[*_phones(core)], title="Phones")
    phones = menu if core.guests.present else _invitation()
    note = f"{core.guests.host} is the host" if core.guests.host else "Scan, and you are in"
    yield replace(phones, label="Phones", note=note, picture=icon("phone"), key="phones")
    yield from _tonight(core)
    yield Action("Hall of fame", screen="fame", picture=icon("trophy"))
    if by == BOX or (core.status.tv and by == STAGE):  # the host's page has a tab for it
        yield from _menu("Setup", _setup(core, by), picture=icon("gear"))


def _tonight(core: Core) -> Offered:
    if table := core.tonight.standings():
        rows = tuple((each.name, str(each.points)) for each in table)
        pages, note = [Notice("Tonight", rows=rows)], "A win is 3 points, then 2 and 1"
        yield Action("Tonight's scores", pages=pages, note=note, picture=icon("trophy"))


def _setup(core: Core, by: Controller) -> Offered:
    yield from _sound(core)
    if by == BOX:
        yield Action("Popper", screen="popper")
    elif core.status.panel:
        note = "Raise it if shakes are missed. Lower it if knocks roll the dice."
        yield replace(_option(core.options, SENSITIVITY), title="Popper's sensitivity", note=note)
    yield from _wifi(core, by)
    on = core.lock.on
    label, lock = f"Family lock: {'on' if on else 'off'}", game.SetFamilyLock(not on, "")
    yield Action(label, lock, asks="pin" if on else "new pin", key="family")
    if by == BOX:
        yield Action("Check parts", screen="parts")
    if core.owner:
        label = "Lock the owner's phone out" if core.is_box(by) else "Lock these tabs"
        yield Action(label, guests.DropOwner())
    if version := core.status.version:
        yield Action(f"Version {version}", pages=[Notice("Tablepop", version)], key="version")
    yield from _power(core)


# The lobby


def _lobby(core: Core, show: Show[Any], by: Controller) -> Offered:
    yield from _start(core, show)
    if not seats.no_robot(core):
        yield Action("Add a robot", seats.AddRobot(), key="robot")
    label = "Seats and names" if by == BOX else "Players"
    yield from _menu(label, _seats(core, show, by), key="seats")
    yield from _menu("Options", _lobby_options(core, show, by), key="options")
    yield Action("Pick another game", game.GoHome(), key="home")


def _start(core: Core, show: Show[Any]) -> Offered:
    roster = core.roster
    if roster.missing(show.rules) or len(roster.seats) > show.rules.MOST:
        return
    welcome = show.welcome if core.status.panel else ""  # a stage has been showing it
    notes = (note for note in (show.warning, welcome) if note)
    pages = [Notice(show.title, note=note, pictures=(show.logo(),)) for note in notes]
    if pages and (length := GameOptions(core, show).length()):
        pages[-1] = replace(pages[-1], title=length)
    starters = [
        Action(roster.name(seat), game.Start(seat), pages=pages, seat=seat)
        for seat in sorted(roster.people)
    ]
    start = Action("Start the game", actions=starters, title=show.who_starts, key="start")
    if len(starters) == 1:
        start = replace(starters[0], label=start.label, key="start")
    yield start


def _seats(core: Core, show: Show[Any], by: Controller) -> Offered:
    roster = core.roster
    has_room, numbered = len(roster.people) < show.rules.MOST, by == BOX or core.numbered
    if by == BOX and seats.to_be_called(core):
        yield Action("Played before?", screen="roll call")
    for seat in SEATS:
        key = f"seat {seat}"
        if seat in roster.seats:
            name, own = roster.name(seat), [*_seat(core, seat)]
            label, title = (f"{seat} {name}", f"Seat {seat}: {name}") if numbered else (name, name)
            yield Action(label, None, own, title, key=key, seat=seat)
        elif by == BOX and has_room:
            yield Action(f"{seat} (join)", seats.Sit(seat, has_button=False), key=key)
    watchers = core.guests.audience(None)
    yield from _menu(f"Audience: {len(watchers)}", _guests(core, watchers), key="audience")
    if by != BOX and has_room:
        yield Action("Add a player", seats.SeatByName(""), asks="name")


def _seat(core: Core, seat: int) -> Offered:
    if seat not in core.robots:
        yield Action("Change name", seats.Rename(seat, ""), asks="name", seat=seat)
        yield from _name_sound(core, seat, "How it sounds")
        yield Action("Character", seats.ChooseCharacter(seat, ""), asks="character", seat=seat)
    if above := max((other for other in core.roster.seats if other < seat), default=0):
        yield Action("Move up", seats.SwapSeats(seat, above))
    label = "Sit out" if seats.guest_at(core, seat) else "Leave"
    yield Action(label, seats.StandUp(seat), key="leave")


def _lobby_options(core: Core, show: Show[Any], by: Controller) -> Offered:
    options = GameOptions(core, show)
    for option in options.offered():
        yield _option(options.store, option)
    if options.mode == "full":
        yield from _menu("Help for each player", _help(core, show), title="Help", key="help")
    if by == BOX:  # the host's page has a tab for decks
        yield from _menu("Decks for all ages", _unrated(core, show), title="Which suits children?")
    put_away = cards.may_be_brought_back(core, show) if options.mode == "full" else []
    back = (Action(card, cards.BringBack(card)) for card in put_away[:MOST_LISTED])
    yield from _menu(f"Cards put away: {len(put_away)}", back, title="Bring one back", key="back")
    if by == BOX and not seats.no_robot(core):
        yield Action("Add a robot", seats.AddRobot(), screen="lobby")
    yield from _table_options(core, show, by)
    if core.status.voice_heard:
        yield from _sound(core)
    if by == BOX and show.votes and core.roster.seats and options.ballot == "tap":
        yield Action("Practice vote", screen="practice")
    yield Action("How to play", pages=show.how_to_play())
    yield _option(core.options, OPENING)


def _help(core: Core, show: Show[Any]) -> Offered:
    levels = {"": "off", **show.help_levels} if isinstance(show, HasLadder) else {}
    for name in may_be_helped(core, show) if levels else ():
        now = core.children.one(show.id, name).help
        values = [Action(levels[each], SetHelp(name, each), chosen=each == now) for each in levels]
        yield Action(f"{name}: {levels[now]}", None, values, name, key=name, choose="one")


def _unrated(core: Core, show: Show[Any]) -> Offered:
    for deck in cards.unrated_decks(core, show):
        yield Action(deck, cards.MarkAllAges(deck), asks="pin" if core.lock.on else "")


# A game


def _playing(core: Core, match: Match, by: Controller) -> Offered:
    if match.shown.over and not match.beat:
        if core.guests.queue(match) or core.roster.leaving:
            yield Action("Next game, new line-up", game.OpenLobby(match.show.id))
        if match.by_faces:
            yield Action("Play again", PlayRobot(match.show.id))
        elif game.enough_to_play_again(match) and not core.roster.leaving:
            yield Action("Play again", game.PlayAgain())
        yield from _tonight(core)
        yield Action("See the end again", GoBack())
        for each in audience.award(core):
            page = Notice(each.title, each.name, each.reason, (icon("trophy"),))
            yield Action("Best guesser", pages=[page])
        yield Action("Main menu", game.GoHome())
    elif match.opening:
        yield Action("Skip the opening", SkipOpening())
    elif match.beat and core.beat_waits():
        yield Action(match.beat.ok[:1].upper() + match.beat.ok[1:], MoveOn(), key="next")
    if match.beat and match.can_go_back:
        yield Action("Show the last step again", GoBack())
    yield from _comings_and_goings(core, match)
    if match.stalled:
        yield Action("Wrap it up", away.WrapItUp())
    if by != BOX:
        yield from _answers(core, match)
        yield Action("Pause", game.Pause())


def _comings_and_goings(core: Core, match: Match) -> Offered:
    if (slow := core.patience.slow) and not core.patience.counted:
        label = f"Go on without {away.few_names(match, slow)}"
        yield Action(label, away.GoOnWithout(slow), key="without")
    for seat in () if match.shown.over else match.away:
        if seat not in match.saved.leaving:
            yield Action(f"{match.game.names[seat]} is back", away.ComeBack(seat), seat=seat)


def _answers(core: Core, match: Match) -> Offered:
    """The open choice of a player who has no phone, which the box would otherwise ask for."""
    seat = core.open_seat
    if seat is None or core.remote(seat, private=True):
        return
    progress = core.progress(seat)
    if prompt := progress.prompt:
        labels = [*enumerate(choice.label for choice in prompt.choices)]
        labels += [(-1, "Back a step")] if progress.picked else []
        answers = (Action(label, AnswerFor(progress.number, n), key=str(n)) for n, label in labels)
        label = f"Answer for {match.shown.names[seat]}"
        yield from _menu(label, answers, title=prompt.title, key="answer", seat=seat)


def _paused(core: Core, match: Match, by: Controller) -> Offered:
    show = match.show
    trophies = show.trophies(match.shown) if isinstance(show, HasTrophies) else ()
    yield Action("Carry on", game.CarryOn())
    yield from _comings_and_goings(core, match)
    yield Action("Scores", pages=[standings(match.shown), *trophies])
    if match.undoable():
        yield Action("Undo", game.Undo())
    if match.ask and match.ask.skippable:
        yield Action(game.skipping(match.ask), game.Skip())
    if not match.shown.over:
        yield Action("Wrap it up", away.WrapItUp())
    if core.phones_code:
        yield replace(_invitation(), label="Let someone scan in")
    yield from _menu("More", _more(core, match, by))


def _more(core: Core, match: Match, by: Controller) -> Offered:
    yield Action("How to play", pages=match.show.how_to_play())
    if can_open(match):
        yield Action("Show the opening", ShowOpening())
    if len(answered := sorted(match.secret_answers())) > 1:
        undos = (Action(f"{s} {match.game.names[s]}", UndoAnswer(s), seat=s) for s in answered)
        yield from _menu("Undo for one player", undos, title="Take back whose?")
    gone = (
        Action(f"{seat} {match.game.names[seat]}", away.GoOnWithout((seat,)), seat=seat)
        for seat in core.owing_people()
    )
    yield from _menu("A player is away", gone, title="Go on without whom?")
    if not match.shown.over:
        yield _leaving(match)
        yield from _joining(core, match)
    turned_up = (Action(card, cards.PutAway(card)) for card in cards.may_be_put_away(core, match))
    yield from _menu("Put a card away", turned_up, title="Which card?")
    if core.playing:
        yield Action("End game", game.EndGame(), after=[standings(match.shown)])
    yield from _table_options(core, match.show, by)
    yield from _sound(core)
    yield from _power(core)


def _refusal(match: Match, move: Leave | Join) -> str:
    """Why this is not the time for the move. Empty if it is."""
    try:
        match.check(move)
    except Illegal as refusal:
        return str(refusal)
    return ""


def _not_now(label: str, why: str) -> Action:
    """An item that only says when it can be done, since people will look for it."""
    return Action(label, pages=[Notice(label, why)])


def _leaving(match: Match) -> Action:
    names = match.game.names
    refusals = {seat: _refusal(match, Leave(seat)) for seat in match.game.seats}
    leavers = [
        Action(f"{seat} {names[seat]}", seats.LeaveGame(seat), seat=seat)
        for seat, why in refusals.items()
        if not why
    ]
    if not leavers:
        return _not_now("A player leaves", next(iter(refusals.values())))
    return Action("A player leaves", actions=leavers, title="Who leaves?")


def _joining(core: Core, match: Match) -> Offered:
    free = [seat for seat in SEATS if seat not in match.game.seats]
    if free and (why := _refusal(match, Join(free[0], ""))):
        yield _not_now("A player joins", why)
    else:
        joiners = (_joiner(core, match, seat) for seat in free)
        yield from _menu("A player joins", joiners, title="In which seat?")


def _joiner(core: Core, match: Match, seat: int) -> Action:
    """The names for one seat. A newcomer comes first, so that no slip takes a leaver's score."""
    state = match.game
    newcomer = core.roster.newcomer(seat, state)
    gone = (name for at, name in state.names.items() if at not in state.seats)
    names = [
        Action(f"New: {newcomer}", seats.JoinGame(seat, newcomer)),
        *(Action(f"{name} is back", seats.JoinGame(seat, name)) for name in gone),
        Action("Another name", seats.JoinGame(seat), asks="name", seat=seat),
    ]
    return Action(f"Seat {seat}", actions=names, title=f"Name for seat {seat}", seat=seat)


# What the lobby's options and the pause menu share


def _option(store: OptionStore, option: Option | MultiOption) -> Action:
    key = option.key
    if isinstance(option, Option):
        now = store.get(option)
        values = [
            Action(words, game.SetOption(key, value), chosen=value == now)
            for value, words in option.values
        ]
        label = f"{option.label}: {next(each.label for each in values if each.chosen)}"
        return Action(label, None, values, option.label, key=key, choose="one")
    picked = store.names(option)
    values = [
        Action(name, game.SetOption(key, without(picked, name)), chosen=True)
        if name in picked
        else Action(name, game.SetOption(key, (*picked, name)))
        for name in option.names
    ]
    label = f"{option.label}: {len(picked)}"
    return Action(label, None, values, option.label, key=key, choose="several")


def _table_options(core: Core, show: Show[Any], by: Controller) -> Offered:
    if not show.in_pictures:  # those games wait for the child at any pace
        yield _option(core.options, PACE)
    if (at := cards.destination(core)) and at.for_the_deck:
        keep = all(each.keep for each in at.cards)
        label = f"Keep written cards: {'yes' if keep else 'no'}"
        yield Action(label, cards.KeepCards(not keep), key="keep")
    if core.phones_code:
        yield from _menu("Phones: on", _phones(core), title="Phones", key="phones")
    else:
        yield replace(_invitation(), label="Phones: off", key="phones")
    yield from _wifi(core, by)
    yield from _menu("Handsets", _handsets(core, by))


def _invitation() -> Action:
    return Action("Show the code", box.TurnPhonesOn(), screen="invite")


def _phones(core: Core) -> Offered:
    yield _invitation()
    present, host = core.guests.present, core.guests.host
    yield from _menu(f"Guests: {len(present)}", _guests(core, present), key="guests")
    if host:
        yield Action(f"Host from {core.called} only", guests.HostAtTheBox())
    if core.show and core.show.in_pictures:
        yield _option(core.options, TOUCH)
    yield Action("Turn phones off" if core.status.panel else "Change the code", box.TurnPhonesOff())


def _guests(core: Core, names: Iterable[str]) -> Offered:
    host, here, seated = core.guests.host, core.guests.here, core.phones()
    for name in names:
        seat = seated.get(phone(core.guests.all[name].phone))
        own = _guest(core, name, seat, may_host=name in here and name != host)
        yield from _menu(f"{name} (host)" if name == host else name, own, key=name)


def _guest(core: Core, name: str, seat: int | None, may_host: bool) -> Offered:
    if may_host:
        yield Action("Make them the host", guests.MakeHost(name))
    if core.guests.all[name].watching and not seat:
        yield Action("Deal them in", guests.Watch(name, False))
    else:
        yield Action("Move to the audience", guests.Watch(name))
    if seat and core.status.panel:
        yield Action("Play on at the box", seats.FreeSeat(seat))
    yield Action("Has gone home", guests.LeaveParty(name))


def _wifi(core: Core, by: Controller) -> Offered:
    if not ((wifi := core.status.wifi) and core.is_owner(by)):
        return
    inside = [Action("Start the hotspot", box.ChangeWifi("start"), screen="invite")]
    if wifi.hotspot:
        inside = [
            replace(_invitation(), label="Show the hotspot"),
            Action("Back to known Wi-Fi", box.ChangeWifi("stop")),
            Action("New password", box.ChangeWifi("new password"), screen="invite"),
        ]
        inside += [_open_hotspot()] if wifi.hotspot.password else []
    inside.insert(1, Action("Join another network", screen="networks"))
    where = "hotspot" if wifi.hotspot else wifi.network or "none"
    yield Action(f"Wi-Fi: {where if wifi.on else 'off'}", None, inside, "Wi-Fi", key="wifi")


def _open_hotspot() -> Action:
    return Action("Use no password", box.ChangeWifi("no password"), screen="invite")


def _handsets(core: Core, by: Controller) -> Offered:
    if any(map(kind_of_handset, core.assignments.plugged)):
        if by == BOX:
            yield Action("Show the keys", screen="handset keys")
        yield Action("Free all handsets", FreeHandsets())


def _sound(core: Core) -> Offered:
    """All that can be heard is set in one place. With only the buzzer, that is one switch."""
    if not core.status.voice_heard:
        if core.status.panel:
            yield _option(core.options, SOUND)
        return
    inside = [_option(core.options, SOUND)]
    if core.options.get(SOUND):
        inside += [_option(core.options, NARRATOR), _option(core.options, VOLUME)]
    sounds = (each for seat in core.names() for each in _name_sound(core, seat))
    inside += _menu("How a name sounds", sounds, title="Whose name?")
    yield Action("Sound and voice", actions=inside)


def _name_sound(core: Core, seat: int, label: str = "") -> Offered:
    name = core.names()[seat]
    named = seat not in core.robots and name != default_name(seat)
    if core.speaks and named and not (core.running and core.playing):
        now = core.sounds.of(name)
        yield Action(label or name, seats.SoundName(seat, now), asks="sound", seat=seat, note=now)


def _power(core: Core) -> Offered:
    if core.status.can_power_off:
        unplug = f"Unplug 10 s after {core.called} goes dark."
        goodbye = Notice("", "Goodbye", unplug, (icon("power"),))
        yield Action("Power off", box.PowerOff(), after=[goodbye])
