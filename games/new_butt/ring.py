"""The ring of spaces and the movers on it: all of the board that everyone can see."""

from msgspec import Struct

SPACES = 24


class Ring(Struct, frozen=True):
    colours: tuple[str, ...]
    tiled: tuple[int, ...]  # the spaces that hold a tile
    movers: dict[int, int | None]  # None until a mover has left its gate
    gates: dict[int, int]  # the space that each mover starts just before

    def colour_at(self, space: int) -> str:
        return self.colours[space % len(self.colours)]

    def path(self, seat: int, colour: str, clockwise: bool = True) -> tuple[int, ...]:
        """The spaces on the way to the next open one of a colour. Empty if none is open."""
        taken = {space for other, space in self.movers.items() if other != seat}
        lap = self._lap(seat, clockwise)
        for steps, space in enumerate(lap, 1):
            if self.colour_at(space) == colour and space in self.tiled and space not in taken:
                return lap[:steps]
        return ()

    def open_colours(self, seat: int) -> list[str]:
        return [colour for colour in self.colours if self.path(seat, colour)]

    def _lap(self, seat: int, clockwise: bool) -> tuple[int, ...]:
        start = self.movers[seat]
        if start is None:
            start = self.gates[seat] - 1 if clockwise else self.gates[seat]
        step = 1 if clockwise else -1
        return tuple((start + step * n) % SPACES for n in range(1, SPACES + 1))
