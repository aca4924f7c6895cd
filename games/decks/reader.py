"""From a file's bytes to its cards, whatever its format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from games.decks import tables
from games.decks.shape import PICTURE, C, Deck, DeckShape, Fields, Take, as_picture, likeness
from games.decks.source import ADULT, ADULT_WORDS, MAX_FIELD, SEEMS_ADULT, Lines, Row, Source
from games.decks.text_deck import could_be_title, line_rows, under, without_html, without_markdown
from games.errors import BadInput
from games.text import YES_OR_NO, Unclear, check_size, clean, decode, encoding_of, quoted

MAX_LINES = 500_000
MAX_ROW = 200_000  # characters; each of its cells costs memory

_HEADINGS = 5000  # the lines of a full deck that need not be cards
_CARD_LINE = re.compile(r"[^\w#]*+\w")
_JSON = re.compile(
    r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+"  # JSON5 has comments, bare keys and single quotes
    r"""(?:\{\s*+(?:["'}/]|[\w$]++\s*+:)|\[\s*+(?:["'{\[]|/[/*]|\]\s*+$))"""
)
_OTHER_FORMAT = re.compile(r"\s*+(?:\{\\rtf|%PDF-|<\?xml|<!doctype|<html)", re.IGNORECASE)
_PROGRAM = re.compile(r"""^(?:[\w$.:<>\[\] ]+=|export default) *[\[{(]\s*["'`{/]""", re.MULTILINE)
_QUOTED_CELL = re.compile(r'^\s*"[^"]*"[,;](?! )|\S[,;]"[^"]*"(?:[,;]|$)')
_ODD_MARK = r"(?:::|=>|->|[&;~^=@/\\#$%*+,:])"
_TIGHT_MARK = re.compile(rf"(?<=[^\s:]){_ODD_MARK}(?=[^\W\d]|[\"“¿¡])")
_LOOSE_MARK = re.compile(rf"\s{_ODD_MARK}\s|;\s")
_IS_ADULT = YES_OR_NO | dict.fromkeys((*ADULT_WORDS, SEEMS_ADULT), True) | {"": False}


def file_rows(data: bytes, given: str, source: Source) -> Iterable[Row]:
    """Tells a file's format, and gives its rows. `given` is the encoding, if the user gave one."""
    check_size(len(data), source.name)
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, source)
    name, encoding = source.name.lower(), given or encoding_of(data)
    if not (given or encoding.startswith("utf") or data.isascii()):
        advice = "if letters look wrong, choose another encoding"
        source.note("", f"read in the old code page {encoding}; {advice}")
    lines = Lines(data, source.name, encoding)
    start = "\n".join(lines.head)
    if name.endswith((".json", ".json5")) or _JSON.match(start):
        from games.decks.json_cards import json_rows  # our own decks never need it

        return json_rows(decode(*lines.file), source)
    if _OTHER_FORMAT.match(start):
        raise source.error("", "this is rich text, PDF, XML or a web page; save it as text or CSV")
    if _PROGRAM.search(start) and not source.is_told:
        raise source.error("", "this is program code; keep only its list, from [ to ]")
    filled = [line for line in lines.head if line.strip()]
    has_quoted_cells = 2 * sum(bool(_QUOTED_CELL.search(x)) for x in filled) > max(len(filled), 2)
    return _text_rows(lines, source, has_quoted_cells or name.endswith((".csv", ".tsv")))


def _text_rows(lines: Lines, source: Source, is_table: bool) -> Iterable[Row]:
    lines.count = _count_lines(lines, source, is_table or source.is_told)
    del lines.head[lines.count :]
    if source.plan.order:
        return tables.headless_rows(lines, source)
    if header := tables.find_header(lines, source, is_table):
        unstyled = map(without_markdown, lines) if source.is_markdown else iter(lines)
        return tables.table_rows(unstyled, header, source)
    if source.plan.titles:
        wanted = next(title for title, column in source.plan.titles if column == source.shape.key)
        raise source.unclear("", f"no header has {quoted(wanted)}", f"{source.shape.key}=TITLE")
    return _checked((tables.headless_rows if is_table else line_rows)(lines, source), source)


def _count_lines(lines: Lines, source: Source, is_table: bool) -> int:
    """Checks the limits before parsing. Leaves out the empty rows that spreadsheets put last."""
    count, cards, is_card_a_line = 0, 0, True
    for number, line in enumerate(lines, 1):
        if not line.strip(" \t,;"):
            continue
        if number > MAX_LINES:
            raise source.error("", f"over the limit of {MAX_LINES:,} lines")
        if len(line) > MAX_ROW and (is_table or number > 1):  # a lone line may be a whole list
            raise source.error(f"line {number}", f"longer than the limit of {MAX_ROW:,} characters")
        count, cards = number, cards + bool(_CARD_LINE.match(line))
        is_card_a_line &= line.count('"') % 2 == 0
    source.check_count(cards - _HEADINGS if is_card_a_line else 0)
    return count


def _checked(rows: Iterator[Row], source: Source) -> Iterator[Row]:
    """For rows with no header: asks if they do not look like cards, and skips section names."""
    sample, key = list(islice(rows, 200)), source.shape.key
    keys = [without_html(row.fields.get(key, "")[:MAX_FIELD]) for row in sample]
    rests = ["".join(text for c, text in row.fields.items() if c != key) for row in sample]
    source.check_for_category(list(zip(keys, rests, strict=True)), 2, ":")
    if len(keys) > 1 and all(text.strip().isdecimal() for text in keys) and all(rests):
        raise source.unclear("", "the first column holds only numbers", f"-,{key}")
    if not any(rests):
        _check_for_odd_delimiter(keys, source)
    are_questions = tables.are_keys([row.fields.get(key, "") for row in sample], source)
    for row in chain(sample, rows):
        text = row.fields.get(key, "")
        asks_nothing = are_questions and text and not source.reads_as_key(text)
        if asks_nothing and could_be_title(text) and text == "".join(row.fields.values()):
            source.skipped(
                row.place, text, "a heading; if it is a card, end it with a question mark"
            )
        else:
            yield row


def _check_for_odd_delimiter(keys: Sequence[str], source: Source) -> None:
    """Asks about a mark that is in nearly every card, since it may part two columns."""
    for pattern, fewest in ((_TIGHT_MARK, 2), (_LOOSE_MARK, 3)):
        marks = [{found[0].strip() for found in pattern.finditer(key)} for key in keys]
        for mark in sorted(set().union(*marks)):
            if sum(mark in found for found in marks) >= max(fewest, 0.9 * len(keys)):
                whole = f"if not, the only column is the {source.shape.key}"
                cause = f'nearly every line has "{mark}", which may part columns; {whole}'
                columns = source.shape.columns[source.shape.columns.index(source.shape.key) :]
                raise source.unclear("", cause, mark.join(columns))


def _workbook_rows(data: bytes, source: Source) -> Iterator[Row]:
    """Reads every sheet with a header, questions or a group's name; failing those, the longest."""
    from games.decks.workbook import sheets  # openpyxl is slow to import

    found = {title: Lines(tsv, source.name, "utf-8") for title, tsv in sheets(data, source)}
    source.delimiters = "\t"
    chosen = [t for t, lines in found.items() if source.group(t) or _has_cards(lines, source)]
    chosen = chosen or sorted(found, key=lambda title: -sum(1 for _ in found[title]))[:1]
    for title in (title for title in found if title not in chosen):
        source.note("", f"the sheet {quoted(title)} is not used")
    for title in chosen:
        sheet = f"sheet {quoted(title)}, " if len(chosen) > 1 else ""
        source.sheet, source.order = title, source.plan.order or source.columns
        for place, fields in _text_rows(found[title], source, is_table=True):
            yield Row(sheet + place, under(source.group(title), fields))


def _has_cards(lines: Lines, source: Source) -> bool:
    if header := tables.find_header(lines, source, is_table=True):
        return source.shape.key in header.columns
    return tables.are_keys([line for line in lines.head if line.strip()], source)


def make_deck(
    rows: Iterable[Row], source: Source, shape: DeckShape[C], take: Take | None
) -> Deck[C]:
    """Makes the cards, and notes duplicates and the fields that the game filled in."""
    cards: list[C] = []
    first_places: dict[bytes, str] = {}  # as bytes, a key with an emoji is a quarter of the size
    filled: set[str] = set()
    marks: defaultdict[str, set[str]] = defaultdict(set)  # each sheet's values of `adult`
    for count, (place, fields) in enumerate(rows, 1):
        source.check_count(count)
        texts, card = _card(place, fields, source, shape)
        marks[source.sheet].add(texts[ADULT].lower())
        if first := first_places.get(like := likeness(card.key).encode()):
            source.note(place, f"dropped {quoted(card.key)}, a duplicate of {first}")
            continue
        first_places[like] = place
        for column in shape.columns:
            if column not in filled and not texts[column] and (made := getattr(card, column)):
                filled.add(column)
                words = f"no {column} is given, so it is {quoted(made)}"
                source.note(place, f"{words}; any other card without one is treated alike")
        if take:
            take(card, texts)
        else:
            cards.append(card)
    if not first_places:
        raise source.error("", "there are no cards in it")
    return Deck(tuple(cards), tuple(source.notes), all(map(_is_rated, marks.values())))


def _is_rated(marks: set[str]) -> bool:
    """Whether every card has an age. A blank has one only if the author marked others adult."""
    return "" not in marks or any(_IS_ADULT[mark] for mark in marks - {SEEMS_ADULT})


def _card(place: str, fields: Fields, source: Source, shape: DeckShape[C]) -> tuple[Fields, C]:
    example = f"-,{shape.key},-"
    try:
        texts = {column: _text(fields, column) for column in source.columns}
        if shape.pictured:
            texts[PICTURE] = as_picture(clean(fields.get(PICTURE, "")[:MAX_FIELD]))
        if not texts[shape.key]:
            raise BadInput(f"the card has no {shape.key}")
        adult = _IS_ADULT.get(texts[ADULT].lower())
        if adult is None:
            example = ",".join((*shape.columns, "-"))
            raise Unclear(f"adult must be yes or no, not {quoted(texts[ADULT])}", "--columns")
        return texts, shape.make(texts, adult)
    except Unclear as error:
        raise source.unclear(place, error.cause, example) from None
    except BadInput as error:
        raise source.error(place, str(error)) from None


def _text(fields: Fields, column: str) -> str:
    text = fields.get(column, "")
    if len(text) > MAX_FIELD:
        raise BadInput(f"the {column} is longer than the limit of {MAX_FIELD:,} characters")
    return clean(without_html(text))
