"""What makes a name fit to play under. No two at a table may look alike, on any display."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from unicodedata import normalize

from firmware_host.core.spelling import lost, plain
from games.errors import Illegal
from games.rules import SEATS, require
from games.text import clean

LONGEST_NAME = 12
NameCheck = Callable[[str], None]  # a display's own say; it raises Illegal with the reason

# Cyrillic and Greek letters that a phone draws just like a Latin one.
_TWINS = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


@lru_cache(maxsize=1024)
def alike(one: str, other: str) -> bool:
    """Whether the panel spells them the same, or a phone draws them the same."""
    return any(look(one) == look(other) for look in (_spelt, _drawn))


def _spelt(name: str) -> str:
    signs = (sign if lost(sign) else plain(sign) for sign in normalize("NFC", name))
    return "".join(signs).casefold().replace("\xa0", " ")


def _drawn(name: str) -> str:
    return normalize("NFKC", name).casefold().translate(_TWINS)


def default_name(seat: int) -> str:
    return f"Player {seat}"


def checked_name(typed: str, seat: int, others: Mapping[int, str], check: NameCheck) -> str:
    """The name as it will be kept, for a seat beside these others. Raises Illegal."""
    name = clean(typed[:200])
    require(len(name) <= LONGEST_NAME, f"{LONGEST_NAME} letters at most")
    require(not name or plain(name).strip(), "That name cannot be seen")
    check(name)
    for other, taken in (*others.items(), *((s, default_name(s)) for s in SEATS)):
        if other != seat and alike(name, taken):
            raise Illegal(f"Seat {other} has that name")
    return name
