"""The hotspot's name and password, and the QR code that gives them to a phone."""

from functools import lru_cache
from random import SystemRandom
from typing import NamedTuple

from games.art import Picture

# Neither a name nor a password has a sign that the QR code's format would need escaped.
LETTERS = "abcdefghjkmnpqrstuvxyz23456789"  # none that looks like another, or like two
PASSWORD_LENGTH = 10  # as many as fit beside the QR code


class Sign(NamedTuple):
    name: str
    password: str
    qr: Picture


def new_name() -> str:
    return f"Tablepop-{SystemRandom().randrange(10, 100)}"


def new_password() -> str:
    """It begins with no hex digit, since some phones take a password that is all hex for a key."""
    rng = SystemRandom()
    return rng.choice("ghjkpqrstuvxyz") + "".join(rng.choices(LETTERS, k=PASSWORD_LENGTH - 1))


@lru_cache(maxsize=1)
def sign_for(name: str, password: str) -> Sign:
    import segno  # late: most boxes never start the hotspot

    matrix = segno.make_qr(f"WIFI:T:WPA;S:{name};P:{password};;").matrix
    return Sign(name, password, tuple("".join(".#"[dark] for dark in row) for row in matrix))
