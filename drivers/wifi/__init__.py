"""The Wi-Fi radio's state and the orders it takes, for the real radio and the virtual one."""

import re
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from drivers import PartError

MOST_NAME_BYTES = 32
PASSWORD = re.compile(r"[ -~]{8,63}|[0-9A-Fa-f]{64}")  # all that WPA allows
OUT_OF_REACH = "It is not in reach."
NO_ADDRESS = "It gave the box no address."

Country = Annotated[str, Meta(pattern=r"\A([A-Z]{2})?\Z")]  # empty leaves it as it is
Security = Literal["open", "wpa", "wpa3", "other"]  # other: WEP, or a user name as well


class NearbyNetwork(Struct, frozen=True):
    name: str
    signal: int  # in percent
    security: Security


class RadioState(Struct, frozen=True):
    on: bool = True  # Raspberry Pi OS ships with Wi-Fi off
    network: str = ""  # the one that the box has joined
    hotspot: bool = False
    guests: int = 0  # on the hotspot
    knows_a_network: bool = False
    cable: bool = False
    country: str = ""
    address_taken: bool = False  # by some guest of the hotspot


class SwitchOn(Struct, frozen=True, tag=True):
    country: Country = ""


class Scan(Struct, frozen=True, tag=True):
    pass


class StartHotspot(Struct, frozen=True, tag=True):
    name: str
    password: str | None  # None makes it open. An empty one is taken for a slip.

    def __post_init__(self) -> None:
        _check(self.name, self.password or "", may_be_open=self.password is None)


class JoinNetwork(Struct, frozen=True, tag=True):
    name: str
    password: str = ""

    def __post_init__(self) -> None:
        _check(self.name, self.password, may_be_open=True)


class Rejoin(Struct, frozen=True, tag=True):
    """Stop the hotspot, and join a known network if one is in reach."""


RadioOrder = SwitchOn | Scan | StartHotspot | JoinNetwork | Rejoin


class Radio(Protocol):
    """Every call blocks, some for a minute, and may raise PartError."""

    def look(self) -> RadioState | None:
        """The radio's state, or None while there is no radio."""

    def nearby(self) -> list[NearbyNetwork]:
        """The networks found by the last scan."""

    def obey(self, order: RadioOrder) -> None: ...


def not_let_in(offers_wpa3: bool) -> str:
    """What to say of a refusal. NetworkManager cannot tell a wrong password from other causes."""
    wpa3 = " If it is right, set the router to WPA2 only, or see the check-up."
    return f"The box was not let in. Check the password.{wpa3 * offers_wpa3}"


def check_security(security: Security, password: str) -> None:
    if security == "other":
        raise PartError("It wants a user name or a WEP key, which the box cannot give.")
    if security != "open" and not password:
        raise PartError("It needs a password.")


def _check(name: str, password: str, may_be_open: bool) -> None:
    # A scanned name that is not UTF-8 has U+FFFD for each odd byte.
    if not 0 < len(name.replace("\ufffd", "?").encode()) <= MOST_NAME_BYTES:
        raise ValueError(f"A network's name has 1 to {MOST_NAME_BYTES} bytes.")
    if not PASSWORD.fullmatch(password) and (password or not may_be_open):
        raise ValueError("A Wi-Fi password has 8 to 63 plain letters, digits or signs.")
