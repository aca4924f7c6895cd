"""The pause menu, opened by holding Back during a game."""

from functools import partial

from firmware_host.core.beats import standings
from firmware_host.core.match import Match
from firmware_host.core.notice import Notice
from firmware_host.panel.console import Console
from firmware_host.panel.scenes.names import pick_name
from firmware_host.panel.scenes.play import Home, Play
from firmware_host.panel.scenes.scene import Extras, Go, Item, Menu, Message, Scene, SeatMenu, YesNo
from firmware_host.panel.scenes.setup import power_item, sound_item
from games.errors import Illegal
from games.rules import SEATS, Join, Leave, PlayerMove


class Pause(Menu):
    def __init__(self, table: Console, match: Match, home: Home, extras: Extras) -> None:
        super().__init__("Paused", self._list, self._carry_on)
        self._table = table
        self._match = match
        self._home = home
        self._extras = extras

    def _list(self) -> list[Item]:
        match, ask = self._match, self._match.ask
        items: list[Item] = [("Carry on", self._carry_on), ("Scores", self._scores)]
        if match.undoable():
            items.append(("Undo", self._undo))
        if ask and ask.skippable:
            items.append(("Skip this card", self._doing(match.skip)))
        items.append(("How to play", lambda: Message(match.show.how_to_play(), self._stay)))
        if not match.shown.over:
            items += ("A player leaves", self._who_leaves), ("A player joins", self._who_joins)
        return [
            *items,
            *self._extras(self._stay),
            sound_item(self._table),
            ("End game", self._end),
            power_item(self._table, self._stay),
        ]

    def _stay(self) -> Scene:
        return self

    def _carry_on(self) -> Scene:
        return Play(self._table, self._match, self._home)

    def _doing(self, change: Go) -> Go:
        return lambda: change() or self._carry_on()

    def _scores(self) -> Scene:
        return Message([standings(self._match.shown)], self._stay)

    def _undo(self) -> Scene:
        match = self._match
        _, move, _, after = match.undoable()[0]
        assert isinstance(move, PlayerMove)
        note = "The table has already seen what came of it." if match.undo_spoils() else ""
        notice = Notice("Take back", f"{after.names[move.seat]}'s {move.NOUN}?", note)
        return YesNo(notice, self._doing(match.undo), self._stay)

    def _who_leaves(self) -> Scene:
        game = self._match.game
        seats = {s: (f"{s} {game.names[s]}", partial(self._leave, s)) for s in game.seats}
        return SeatMenu("Who leaves?", lambda: dict(seats), self._stay)

    def _leave(self, seat: int) -> Scene:
        game = self._match.game
        note = "That ends the game." if len(game.seats) == game.FEWEST else ""
        leave = self._doing(partial(self._match.come_or_go, Leave(seat)))
        return YesNo(Notice("", f"{game.names[seat]} leaves?", note), leave, self._stay)

    def _who_joins(self) -> Scene:
        game, party = self._match.game, self._table.party
        free = [seat for seat in SEATS if seat not in game.seats]
        if not free:
            raise Illegal("Every seat is taken")
        self._match.check(Join(free[0], ""))
        seats = {s: (f"{s} {party.name(s)}", partial(self._name_joiner, s)) for s in free}
        return SeatMenu("In which seat?", lambda: dict(seats), self._stay)

    def _name_joiner(self, seat: int) -> Scene:
        def join() -> None:
            self._match.come_or_go(Join(seat, self._table.party.name(seat)))

        return pick_name(self._table, seat, self._doing(join), self._stay)

    def _end(self) -> Scene:
        def end() -> Scene:
            self._match.close()
            self._table.match = None
            game = self._match.game if self._match.game.over else self._match.shown
            return Message([standings(game)], self._home)

        return YesNo(Notice("", "End this game?", "It stays in the history."), end, self._stay)
