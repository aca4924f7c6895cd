"""Gives pads their seats, and turns their keys into answers."""

from drivers.pad_protocol import Light
from drivers.pads import PadFound, PadKey, PadLost, Pads
from firmware_host.core.answering import Turns
from firmware_host.panel.director import Director
from firmware_host.panel.scenes.lobby import Lobby, sit_down
from firmware_host.panel.scenes.picker import pad_number
from games.rules import require


class PadClient:
    def __init__(self, stage: Director, turns: Turns, pads: Pads) -> None:
        self._stage = stage
        self._table = stage.table
        self._turns = turns
        self._pads = pads
        self._seats = self._table.journal.recall("pads", dict[str, int], {})
        self._plugged: set[str] = set()
        self._flashes: dict[str, bool] = {}  # held back until the answer is stored

    def answers_for(self, seat: int, private: bool) -> bool:
        return not private and any(self._seats.get(pad) == seat for pad in self._plugged)

    def handle(self, event: object) -> bool:
        match event:
            case PadFound(pad):
                self._plugged.add(pad)
            case PadLost(pad):
                self._plugged.discard(pad)
            case PadKey(pad, key, number):
                self._flashes[pad] = self._key(pad, key, number)
                return True
        return False

    def _key(self, pad: str, key: str, number: int) -> bool:
        stage, seat = self._stage, self._seats.get(pad)
        if self._table.lobby:
            if seat in self._table.party.seats and not isinstance(stage.scene, Lobby):
                return stage.act(lambda: stage.scene.key(seat, key))
            return key.isdigit() and stage.act(lambda: self._claim(pad, pad_number(key)))
        if seat is None or not stage.play or number != self._turns.of(seat).number:
            return False
        ask, prompt = stage.play.match.ask, self._turns.of(seat).prompt
        if key.isdigit() and ask and ask.secret and prompt and not prompt.private:
            choice = prompt.numbered(pad_number(key))
            return bool(choice and self._turns.pick(seat, number, prompt.choices.index(choice)))
        # Anything else needs a screen, so the pad works the box's.
        before = stage.draw().image
        return stage.act(lambda: stage.scene.key(seat, key)) and stage.draw().image != before

    def _claim(self, pad: str, seat: int) -> None:
        held = any(self._seats.get(other) == seat for other in self._plugged - {pad})
        require(not held, f"Seat {seat} has a pad")
        sit_down(self._table, seat)
        others = {other: at for other, at in self._seats.items() if at != seat}
        self._seats = others | {pad: seat}
        self._table.journal.remember("pads", self._seats)

    def publish(self) -> None:
        for pad in self._plugged:
            seat = self._seats.get(pad)
            number = 0 if seat is None else self._turns.of(seat).number
            self._pads.ask(pad, number, self._light(seat))
        for pad, taken in self._flashes.items():
            self._pads.flash(pad, "yes" if taken else "no")
        self._flashes.clear()

    def _light(self, seat: int | None) -> Light:
        if self._table.lobby:
            return "done" if seat in self._table.party.seats else "waiting"
        match = self._stage.play and self._stage.play.match
        if not match or not match.ask or seat not in match.ask.answering:
            return "off"
        return "waiting" if seat in match.owing else "done"
