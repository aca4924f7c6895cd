"""The pause menu, opened by holding Back during a game."""

from functools import partial

from firmware_host.drawing.notice import Notice
from firmware_host.scenes.names import pick_name
from firmware_host.scenes.play import Home, Play
from firmware_host.scenes.scene import Extras, Go, Item, Menu, Message, Question, Scene, SeatMenu
from firmware_host.scenes.setup import power_item, sound_item
from firmware_host.table.beats import standings
from firmware_host.table.sitting import Sitting
from firmware_host.table.table import Table
from games.errors import Illegal
from games.rules import SEATS, Join, Leave, PlayerMove


class Pause(Menu):
    def __init__(self, table: Table, sitting: Sitting, home: Home, extras: Extras) -> None:
        super().__init__("Paused", self._list, self._carry_on)
        self._table = table
        self._sitting = sitting
        self._home = home
        self._extras = extras

    def _list(self) -> list[Item]:
        sitting, ask = self._sitting, self._sitting.ask
        items: list[Item] = [("Carry on", self._carry_on), ("Scores", self._scores)]
        if sitting.undoable():
            items.append(("Undo", self._undo))
        if ask and ask.skippable:
            items.append(("Skip this card", self._doing(sitting.skip)))
        items.append(("How to play", lambda: Message(sitting.show.how_to_play(), self._stay)))
        if not sitting.shown.over:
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
        return Play(self._table, self._sitting, self._home)

    def _doing(self, change: Go) -> Go:
        return lambda: change() or self._carry_on()

    def _scores(self) -> Scene:
        return Message([standings(self._sitting.shown)], self._stay)

    def _undo(self) -> Scene:
        sitting = self._sitting
        _, move, _, after = sitting.undoable()[0]
        assert isinstance(move, PlayerMove)
        note = "The table has already seen what came of it." if sitting.undo_spoils() else ""
        notice = Notice("Take back", f"{after.names[move.seat]}'s {move.NOUN}?", note)
        return Question(notice, self._doing(sitting.undo), self._stay)

    def _who_leaves(self) -> Scene:
        game = self._sitting.game
        seats = {s: (f"{s} {game.names[s]}", partial(self._leave, s)) for s in game.seats}
        return SeatMenu("Who leaves?", lambda: dict(seats), self._stay)

    def _leave(self, seat: int) -> Scene:
        game = self._sitting.game
        note = "That ends the game." if len(game.seats) == game.FEWEST else ""
        leave = self._doing(partial(self._sitting.come_or_go, Leave(seat)))
        return Question(Notice("", f"{game.names[seat]} leaves?", note), leave, self._stay)

    def _who_joins(self) -> Scene:
        game, party = self._sitting.game, self._table.party
        free = [seat for seat in SEATS if seat not in game.seats]
        if not free:
            raise Illegal("Every seat is taken")
        self._sitting.check(Join(free[0], ""))
        seats = {s: (f"{s} {party.name(s)}", partial(self._name_joiner, s)) for s in free}
        return SeatMenu("In which seat?", lambda: dict(seats), self._stay)

    def _name_joiner(self, seat: int) -> Scene:
        def join() -> None:
            self._sitting.come_or_go(Join(seat, self._table.party.name(seat)))

        return pick_name(self._table, seat, self._doing(join), self._stay)

    def _end(self) -> Scene:
        def end() -> Scene:
            self._sitting.close()
            self._table.sitting = None
            game = self._sitting.game if self._sitting.game.over else self._sitting.shown
            return Message([standings(game)], self._home)

        return Question(Notice("", "End this game?", "It stays in the history."), end, self._stay)
