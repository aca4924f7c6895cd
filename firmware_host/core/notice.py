"""A notice is what a display says. Each display lays it out in its own way."""

from msgspec import Struct

from games.art import Picture


class Notice(Struct, frozen=True):
    title: str = ""
    text: str = ""  # as large as will fit
    note: str = ""  # always small
    pictures: tuple[Picture, ...] = ()  # beside the text, or alone in a row
    rows: tuple[tuple[str, str], ...] = ()  # a table in place of all the above
    colour: str = ""  # for displays that have colour
    seats: tuple[int, ...] = ()  # whose characters go with it: in a table, one for each row

    @property
    def words(self) -> str:
        """One line for each part."""
        rows = (f"{name}: {value}" for name, value in self.rows)
        return "\n".join(filter(None, (self.title, self.text, self.note, *rows)))
