"""Lines of a list that are not cards, though nothing but their place or their look says so."""

import re
from collections.abc import Iterable, Iterator, Sequence

from games.decks.source import Row, Source
from games.text import quoted

_NOT_A_TITLE = re.compile(r"[.!?。？]\W*$|: | [-\u2013\u2014] ")


def could_be_title(cell: str) -> bool:
    return len(cell.split()) <= 4 and not cell.rstrip().endswith((".", "!"))


def could_be_heading(line: str) -> bool:
    return len(line) < 80 and not _NOT_A_TITLE.search(line)


def stands_apart(numbers: Sequence[int]) -> bool:
    """Of the lines that hold words: whether the only gap among them is under the first."""
    return len(numbers) > 3 and numbers[0] + 1 < numbers[1] == numbers[-1] - len(numbers) + 2


def without_labels(rows: Iterable[Row], sample: Sequence[Row], source: Source) -> Iterator[Row]:
    """Among questions, a few words that ask nothing are the name of a section."""
    key = source.shape.key
    asked = sum(source.reads_as_key(row.fields.get(key, "")) for row in sample)
    for row in rows:
        text = row.fields.get(key, "")
        is_label = 2 * asked > len(sample) and text and not source.reads_as_key(text)
        if is_label and could_be_title(text) and text == "".join(row.fields.values()):
            advice = "if it is a card, end it with a question mark"
            source.note(row.place, f"skipped {quoted(text)}, a heading; {advice}")
        else:
            yield row
