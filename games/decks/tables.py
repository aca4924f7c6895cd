"""CSV and TSV, with a header or without, as spreadsheets save them and as people type them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from games.decks.shape import PICTURE, Fields, loose, plain
from games.decks.source import ADULT, MAX_FIELD, SAMPLE, SEEMS_ADULT, Lines, Row, Source
from games.decks.text_deck import could_be_title, holds_no_card, is_heading, under, without_html
from games.text import quoted

_TOTAL = re.compile(r" *+(?:total|sum)s?\W++\d[\W\d]*+", re.IGNORECASE)
_NOT_WORDS = re.compile(  # numbers, prices, links and pictures
    r"\s*(?:[$£€]? ?\d[\d.,]* ?[$£€]?|(?:https?://|www\.)\S+|\S+\.(?:jpe?g|png|gif|webp))\s*"
)
_SEP = re.compile(r"sep=.?", re.IGNORECASE)  # a hint for Excel
_SENTENCE = re.compile(r"[A-Z].*[.!]\s*")

Cells = list[str]


class HeaderRow(NamedTuple):
    line: int
    delimiter: str
    titles: Cells
    columns: list[str | None]

    @property
    def known(self) -> int:
        return len(set(self.columns) - {None})


def find_header(lines: Lines, source: Source, is_table: bool) -> HeaderRow | None:
    """The early line that names the most columns. It tells the delimiter too."""
    headers: list[HeaderRow] = []
    widest = 0  # of the lines above
    for number, line in enumerate(lines.head, 1):
        # Where a lone title shows no delimiter, a tab leaves the commas in the cards alone.
        marks = [mark for mark in source.delimiters if mark in line] or ["\t"]
        rows = {mark: _cells(line, mark) for mark in marks}
        for delimiter, titles in rows.items():
            opens_table = is_table and widest < min(2, len(titles))
            if widest < 2 or any(map(source.column, titles)):
                header = HeaderRow(number, delimiter, titles, source.titled(titles))
                if _is_header(header, source, is_table, opens_table):
                    headers.append(header)
        if not holds_no_card(line.replace(",", "").replace(";", "")):
            widest = max(widest, *(sum(map(bool, titles)) for titles in rows.values()))
    return max(headers, key=lambda header: header.known, default=None)


def _is_header(header: HeaderRow, source: Source, is_table: bool, opens_table: bool) -> bool:
    """Whether enough titles are known. One is seldom enough: a gift may be called "Title"."""
    if source.plan.titles:
        return source.shape.key in header.columns
    if is_table and any(plain(title) in source.shape.columns for title in header.titles):
        return True
    if len({source.column(title) for title in header.titles} - {None}) > 1:
        return True
    return header.known > (not opens_table) and all(map(could_be_title, header.titles))


def _cells(line: str, delimiter: str) -> Cells:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def table_rows(lines: Iterator[str], header: HeaderRow, source: Source) -> Iterator[Row]:
    _check_header(header, source)
    for number, line in enumerate(list(islice(lines, header.line))[:-1], 1):
        words = " ".join(_filled(_cells(line[:MAX_FIELD], header.delimiter)))
        if not (holds_no_card(words) or _SEP.fullmatch(words)):
            source.skipped(f"line {number}", words, "which is above the header")
    is_white = loose(header.titles[header.columns.index(source.shape.key)]) == "whitecard"
    unread: set[int] = set()
    group: Fields = {}
    for place, cells in _records(lines, header.delimiter, header.line, source):
        if heading := source.group("".join(cells)):
            group = heading
        elif _TOTAL.fullmatch(" ".join(cells)):
            source.skipped(place, " ".join(cells), "a row of totals")
        elif not _repeats(cells, header, source):
            fields = under(group, _titled(place, cells, header, source, unread))
            is_adult = is_white or source.is_rated_adult(zip(header.titles, cells, strict=False))
            yield Row(place, under({ADULT: SEEMS_ADULT}, fields) if is_adult else fields)


def _check_header(header: HeaderRow, source: Source) -> None:
    """Asks about a column that is there twice, misspelt or missing."""
    place, key = f"line {header.line}", source.shape.key
    pairs = [(title.strip(), its) for title, its in zip(header.titles, header.columns, strict=True)]
    unknown = [title for title, column in pairs if not column]
    key_title = next((title for title, its in pairs if its == key), "TITLE")
    for column in source.columns:
        example = f"{key}=" if column == key else f"{key}={key_title},{column}="
        if len(rivals := [title for title, its in pairs if its == column]) > 1:
            cause = f"more than one column could be the {column}"
            raise source.unclear(place, cause, example + rivals[0])
        if not rivals and (title := source.misspelt(column, unknown)):
            cause = f"unknown column {quoted(title)}; the nearest is {column}"
            raise source.unclear(place, cause, example + title)
    if key not in header.columns:
        wanted = f"{source.shape.game} takes {', '.join(source.shape.columns)}"
        raise source.unclear(place, f"the header has no {key} column; {wanted}", f"{key}=TITLE")


def _repeats(cells: Cells, header: HeaderRow, source: Source) -> bool:
    """Whether this row is the header again, as in files that were joined end to end."""
    alike = (source.column(cell) == its for cell, its in zip(cells, header.columns, strict=False))
    return len(cells) > 1 and (cells == header.titles or (header.known > 1 and all(alike)))


def _titled(
    place: str, cells: Cells, header: HeaderRow, source: Source, unread: set[int]
) -> Fields:
    if any(cell.strip() for cell in cells[len(header.columns) :]):
        mark = "a tab" if header.delimiter == "\t" else f'"{header.delimiter}"'
        cause = f"{len(cells)} fields, but the header has {len(header.columns)}"
        raise source.error(place, f"{cause}; put text that holds {mark} in double quotes")
    fields = {}
    for index, (column, cell) in enumerate(zip(header.columns, cells, strict=False)):
        if column:
            fields[column] = cell
        elif source.is_picture(cell, header.titles[index]):
            fields.setdefault(PICTURE, cell)
        elif index not in unread and cell.strip():
            unread.add(index)
            if not _NOT_WORDS.fullmatch(cell):
                source.check_for_people(f"line {header.line}", header.titles, header.titles[index])
            source.note(place, f"column {index + 1}, {quoted(header.titles[index])}, is not used")
    return fields


def _records(
    lines: Iterable[str], delimiter: str, lines_above: int, source: Source
) -> Iterator[tuple[str, Cells]]:
    """Each row's place and cells. Strict, or one stray quote would swallow the cards after it."""
    mended = _mend_quotes(lines, re.escape(delimiter))
    reader = csv.reader(mended, delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"line {lines_above + 1}"
    try:
        for cells in reader:
            if not holds_no_card("".join(cells)):
                yield place, cells
            place = f"line {lines_above + reader.line_num + 1}"
    except csv.Error:
        cause = "a double quote is not closed, or a field is far too long"
        raise source.error(place, f'{cause}; inside quotes, write a quote as ""') from None


def _mend_quotes(lines: Iterable[str], mark: str) -> Iterator[str]:
    """Allows for spaces after a closing quote, and for a field typed as: "Lucky" socks."""
    sound = rf'("(?:[^"]++|"")*+(?:"|(\Z)))[ \xa0]*+(?![^{mark}\n])'  # may go on in the next line
    typed = rf'("[^"{mark}\n]++"[^"{mark}\n][^{mark}\n]*+)'
    field = re.compile(rf"(?<![^{mark}\n]) *+(?:{sound}|{typed})")
    opening = ""  # stands for the start of a quoted field that a line above left open
    for line in lines:
        text = f"{opening}{line}\n"
        mended = field.sub(lambda found: found[1] or '"' + found[3].replace('"', '""') + '"', text)
        yield mended.removeprefix(opening)
        opening = '"\n' if any(found[2] == "" for found in field.finditer(text)) else ""


def headless_rows(lines: Lines, source: Source) -> Iterator[Row]:
    """Reads a table that has no header which we know."""
    found = _headless_records(lines, source)
    sample = list(islice(found, SAMPLE))
    if _opens_with_title(sample, source):
        place, cells = sample.pop(0)
        source.skipped(place, "".join(cells), "a title; if it is a card, say what the columns are")
    if sample:
        _settle_order(sample[0][0], [cells for _, cells in sample], source)
    group: Fields = {}
    for place, cells in chain(sample, found):
        if heading := source.group("".join(cells)):
            group = heading
        else:
            yield Row(place, under(group, source.in_order(place, cells)))


def _headless_records(lines: Lines, source: Source) -> Iterator[tuple[str, Cells]]:
    given = source.plan.delimiter or _delimiter(lines.head, source)
    mark = "\t" if len(given) > 1 or given == '"' else given  # the csv module takes neither
    rejoin = not source.is_told and _is_cut_at_commas(lines.head, mark)
    for place, cells in _records((line.replace(given, mark) for line in lines), mark, 0, source):
        if not _SEP.fullmatch(cells[0]):
            yield place, [", ".join(_filled(cells))] if rejoin else cells


def _filled(cells: Cells) -> Cells:
    return [cell.strip() for cell in cells if cell.strip()]


def _is_cut_at_commas(head: Cells, delimiter: str) -> bool:
    """Whether a spreadsheet has cut lines of prose in two, as "Dennis" and " the parrot"."""
    rows = [next(csv.reader([x], delimiter=delimiter)) for x in head if not holds_no_card(x)]
    rests = [[cell for cell in row[1:] if cell.strip()] for row in rows]
    pieces = [cell for rest in rests for cell in rest]
    are_prose = all(cell[0] == " " and cell[1].islower() for cell in pieces)
    return bool(pieces) and are_prose and 2 * sum(map(bool, rests)) <= len(rows)


def _opens_with_title(sample: list[tuple[str, Cells]], source: Source) -> bool:
    """Whether a lone first cell stands over questions, over fuller rows, or over the only gap."""
    if len(sample) < 3 or source.plan.order[:1] in ((source.shape.key,), source.columns[:1]):
        return False
    first, *rest = (cells for _, cells in sample)
    title, *beside = _filled(first)
    if beside or not is_heading(title, source):
        return False
    if are_keys(["".join(cells) for cells in rest], source):
        return True
    is_table = (len(first) > 1 or source.sheet) and all(len(_filled(row)) > 1 for row in rest)
    at = [int(place.removeprefix("line ")) for place, _ in sample]
    return len(rest) > 2 and bool(is_table or at[0] + 1 < at[1] == at[-1] - len(rest) + 1)


def _delimiter(head: Cells, source: Source) -> str:
    """The mark that parts the most lines, or a tab if the commas are only those of prose."""
    lines = [without_html(line) for line in head if not line.startswith("sep=")]
    lines = [line for line in lines if not holds_no_card(line)]
    mark = max(source.delimiters, key=lambda mark: sum(len(_cells(x, mark)) > 1 for x in lines))
    if source.is_told or mark not in ",;":
        return mark
    parted = [line for line in lines if len(_cells(line, mark)) > 1]
    whole = [line for line in lines if len(_cells(line, mark)) == 1 and not source.group(line)]
    if not whole or any(re.search(rf"{mark}(?! |\d{{3}})", line) for line in parted):
        return mark
    stops_are_usual = any(line.rstrip().endswith((".", "!")) for line in whole)
    has_texts = all(_SENTENCE.fullmatch(_cells(line, mark)[1]) for line in parted)
    return mark if has_texts and not stops_are_usual else "\t"


def _settle_order(place: str, rows: list[Cells], source: Source) -> None:
    """Sets the order of the columns from what is in them, or asks."""
    key, first = source.shape.key, rows[0]
    if not source.is_told:
        source.check_for_category([(row[0], "".join(row[1:])) for row in rows], 1, ",")
        if _is_unknown_header(first, rows[1:]):
            takes = f"{source.shape.game} takes the header {', '.join(source.columns)}"
            raise source.unclear(place, f"no known column; {takes}", f"{key}=TITLE")
        if source.key_is_first and len(rows) > 1 and all(map(_is_back_to_front, rows)):
            cause = f"the {key} seems to be in the second column"
            raise source.unclear(place, cause, ",".join(source.columns[1::-1]))
        if (width := max(map(len, rows))) > 1:
            source.order = _order(rows, width, source)
    order = ", ".join(column or "-" for column in source.order)
    advice = "if it is a title, put # before it, and if it is a header, say what the columns are"
    card = quoted(" ".join(first))
    source.note(place, f"no header row, so {card} is a card, read as {order}; {advice}")


def _order(rows: list[Cells], width: int, source: Source) -> tuple[str, ...]:
    """The usual order, stepping over columns of numbers, prices and links."""
    order: list[str] = []
    left = list(source.columns)
    for at in range(width):
        cells = _column(rows, at)
        is_adult = left[:1] == [ADULT] and set(cells) <= {"0", "1", "0.0", "1.0"}
        is_empty_margin = not cells and not any(order) and not source.shape.groups
        if is_empty_margin or (len(cells) > 1 and _holds_no_words(cells) and not is_adult):
            order.append("")
        elif any(order) and PICTURE not in order and cells and all(map(source.is_picture, cells)):
            order.append(PICTURE)
        elif source.shape.key in left and are_keys(cells, source):
            left = left[left.index(source.shape.key) :]
            order.append(left.pop(0))
        elif left:
            order.append(left.pop(0))
    return (*order, *left)


def _is_back_to_front(cells: Cells) -> bool:
    """Whether a sentence comes first and a short name second."""
    if len(cells) < 2 or not _SENTENCE.fullmatch(cells[0]):
        return False
    return cells[1].strip()[:1].isupper() and could_be_title(cells[1])


def are_keys(cells: Cells, source: Source) -> bool:
    return 2 * sum(map(source.reads_as_key, cells)) > len(cells)


def _column(rows: list[Cells], at: int) -> Cells:
    return [row[at].strip() for row in rows if at < len(row) and row[at].strip()]


def _holds_no_words(cells: Cells) -> bool:
    return bool(cells) and all(map(_NOT_WORDS.fullmatch, cells))


def _is_unknown_header(first: Cells, rest: list[Cells]) -> bool:
    """Whether the first row is single words, or labels over cells of another kind."""
    words = _filled(first)
    if len(words) < 2 or not all(map(could_be_title, words)):
        return False
    if all(word.isidentifier() for word in words):
        return True
    for at, title in enumerate(first):
        cells = _column(rest, at)
        if title.strip() and not _NOT_WORDS.fullmatch(title) and _holds_no_words(cells):
            return True
        if len(cells) > 2 and len(title.split()) < 3 < min(len(cell.split()) for cell in cells):
            return True
    return False
