"""Which phone is the host, and which is asking to be."""

from msgspec import Struct

from firmware_host.core.controller import Controller, phone
from firmware_host.store.journal import Journal

ASKING_S = 60.0
_MEMORY = "phone host"  # like all that begin with "phone", it stays out of a backup


class HostRequest(Struct, frozen=True):
    phone: Controller
    tag: int  # shown on that phone and on the panel, so that the right one is chosen
    until: float


class Host:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        kept = journal.recall(_MEMORY, str, "")
        self.phone = phone(kept) if kept else None
        self.request: HostRequest | None = None
        self._tag = 0

    def ask(self, by: Controller, now: float) -> None:
        self._tag = (self._tag + 53) % 90  # two digits, and no two in a row alike
        self.request = HostRequest(by, 10 + self._tag, now + ASKING_S)

    def become(self, to: Controller | None) -> None:
        self.phone, self.request = to, None
        self._journal.remember(_MEMORY, to.id if to else "")
