"""What the columns of a deck are called, and what --columns says about them."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import combining, normalize

from games.text import Unclear, quoted

_UNUSED = ("", "-", "_", "skip")


class ColumnPlan(NamedTuple):
    """Either the titles of the columns, or their order and what parts them."""

    titles: tuple[tuple[str, str], ...] = ()  # (a title in the file, its column)
    order: tuple[str, ...] = ()  # "" for a column that is not used
    delimiter: str = ""  # "" for any usual one


def column_plan(flag: str, columns: Sequence[str]) -> ColumnPlan:
    """From "name=Regalo,text=Uso", from "-,name,text", or from "name&text"."""
    if not flag.strip():
        return ColumnPlan()
    if re.match(r"\s*\w+\s*=", flag):
        pairs = [part.partition("=") for part in re.split(r",(?=\s*\w+\s*=)", flag)]
        return ColumnPlan(tuple((t.strip(), _known(c, columns)) for c, _, t in pairs))
    found = re.search(r"[^\w -]+", flag)
    delimiter = found[0] if found else "\t"
    names = [name.strip().lower() for name in flag.split(delimiter)]
    order = tuple("" if name in _UNUSED else _known(name, columns) for name in names)
    if any(order.count(column) > 1 for column in columns):
        raise Unclear(f"--columns {quoted(flag)} names a column twice", "--columns")
    return ColumnPlan(order=order, delimiter="" if delimiter == "," else delimiter)


def _known(name: str, columns: Sequence[str]) -> str:
    column = name.strip().lower().replace("color", "colour")
    if column not in columns:
        takes = f"{', '.join(columns)} and - in the file's order, or COLUMN=TITLE"
        raise Unclear(f"--columns takes {takes}, not {quoted(name)}", "--columns")
    return column


def plain(title: str) -> str:
    """A word or title without its case, its punctuation, or a remark in brackets after it."""
    words = re.sub(r"(?<=.)\(.*", "", normalize("NFKC", title[:100]).lower())
    return " ".join(re.findall(r"[^\W_]+", words))


def loose(title: str) -> str:
    """Also without accents, spaces or a plural's s."""
    letters = normalize("NFD", plain(title))
    return "".join(c for c in letters if c != " " and not combining(c)).removesuffix("s")
