"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from games.decks.lines import holds_no_card, under
from games.decks.shape import Fields
from games.decks.source import MAX_FIELD, Row, Source, plain
from games.text import quoted

_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 100  # lines


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]
    columns: list[str | None]

    @property
    def known(self) -> int:
        return len(set(self.columns) - {None})


def find_header(text: str, source: Source, is_table: bool) -> Header | None:
    """The early line that names the most columns. It tells the delimiter too."""
    found = (
        Header(number, delimiter, titles, [source.column(title) for title in titles])
        for number, line in enumerate(_first_lines(text), 1)
        for delimiter in _delimiters(line)
        if (titles := _cells(line, delimiter))
    )
    headers = (header for header in found if _is_header(header, source, is_table))
    return max(headers, key=lambda header: header.known, default=None)


def _is_header(header: Header, source: Source, is_table: bool) -> bool:
    """One title is weak evidence: a gift may well be called "Title"."""
    exact = is_table and any(plain(title) in source.shape.columns for title in header.titles)
    return header.known > 1 or exact


def _first_lines(text: str) -> list[str]:
    return [line[:MAX_FIELD] for line in text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]]


def _delimiters(line: str) -> list[str]:
    # Where a lone title shows no delimiter, a tab leaves the commas in the cards alone.
    return [delimiter for delimiter in _DELIMITERS if delimiter in line] or ["\t"]


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def table_rows(text: str, header: Header, source: Source) -> Iterator[Row]:
    _check_header(header, source)
    *above, _, body = f"{text}\n".split("\n", header.line)
    for number, line in enumerate(above, 1):
        if sum(bool(cell.strip()) for cell in _cells(line[:MAX_FIELD], header.delimiter)) > 1:
            source.note(f"line {number}", "skipped, because it is above the header")
    unread: set[int] = set()
    group: Fields = {}
    for place, cells in _records(body, header.delimiter, header.line, source):
        if heading := source.group("".join(cells)):
            group = heading
        elif not _repeats(cells, header, source):
            yield Row(place, under(group, _titled(place, cells, header, source, unread)))


def _check_header(header: Header, source: Source) -> None:
    place = f"line {header.line}"
    for column in source.columns:
        if header.columns.count(column) > 1:
            raise source.error(place, f"more than one column could be the {column}")
        if column not in header.columns and (title := source.misspelt(column, header.titles)):
            raise source.error(place, f"unknown column {quoted(title)}; the nearest is {column}")
    if source.shape.key not in header.columns:
        wanted = f"{source.shape.game} takes {', '.join(source.shape.columns)}"
        raise source.error(place, f"the header has no {source.shape.key} column; {wanted}")


def _repeats(cells: list[str], header: Header, source: Source) -> bool:
    """Files joined end to end have their header again."""
    pairs = zip(cells, header.columns, strict=False)
    return header.known > 1 and len(cells) > 1 and all(source.column(a) == b for a, b in pairs)


def _titled(
    place: str, cells: list[str], header: Header, source: Source, unread: set[int]
) -> Fields:
    if any(cell.strip() for cell in cells[len(header.columns) :]):
        mark = "a tab" if header.delimiter == "\t" else f'"{header.delimiter}"'
        cause = f"{len(cells)} fields, but the header has {len(header.columns)}"
        raise source.error(place, f"{cause}; put text that holds {mark} in double quotes")
    fields = {}
    for index, (column, cell) in enumerate(zip(header.columns, cells, strict=False)):
        if column:
            fields[column] = cell
        elif index not in unread and cell.strip():
            unread.add(index)
            source.note(place, f"column {index + 1}, {quoted(header.titles[index])}, is not used")
    return fields


def headless_rows(text: str, source: Source) -> Iterator[Row]:
    lines = _first_lines(text)
    delimiter = max(_DELIMITERS, key=lambda mark: sum(len(_cells(x, mark)) > 1 for x in lines))
    records = _records(text, delimiter, 0, source)
    cards = (record for record in records if record[1][0].lower() != "sep=")  # a hint for Excel
    for index, (place, cells) in enumerate(cards):
        if index == 0:
            _check_first_card(place, cells, source)
        yield Row(place, source.in_order(place, cells))


def _check_first_card(place: str, cells: list[str], source: Source) -> None:
    """A row of single words is more likely a header for something else than a card."""
    order = ", ".join(source.columns)
    words = [cell.strip() for cell in cells if cell.strip()]
    if len(words) > 1 and all(word.isidentifier() for word in words):
        raise source.error(place, f"no known column; {source.shape.game} takes the header {order}")
    source.note(place, f"no header row, so this is a card, with its columns in the order {order}")


def _records(
    text: str, delimiter: str, lines_above: int, source: Source
) -> Iterator[tuple[str, list[str]]]:
    """Strictly, because a lenient reader lets one stray quote swallow the cards after it."""
    lines = io.StringIO(_mend_quotes(text, delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"line {lines_above + 1}"
    try:
        for cells in reader:
            if not holds_no_card("".join(cells)):
                yield place, cells
            place = f"line {lines_above + reader.line_num + 1}"
    except csv.Error:
        cause = "a double quote is not closed, or a field is far too long"
        raise source.error(place, f'{cause}; inside quotes, write a quote as ""') from None


def _mend_quotes(text: str, delimiter: str) -> str:
    """Allows for spaces after a closing quote, and for a field typed as: "Lucky" socks."""
    mark = re.escape(delimiter)
    sound = rf'("(?:[^"]++|"")*+")[ \xa0]*+(?![^{mark}\n])'  # taken whole, to leave its inside be
    typed = rf'("[^"{mark}\n]++"[^"{mark}\n][^{mark}\n]*+)'
    return re.sub(rf"(?<![^{mark}\n]) *+(?:{sound}|{typed})", _in_quotes, text)


def _in_quotes(field: re.Match[str]) -> str:
    return field[1] or '"' + field[2].replace('"', '""') + '"'
