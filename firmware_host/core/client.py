"""What the event loop asks of anything that shows the core, or sends it commands."""

import math
from collections.abc import Sequence

from firmware_host.core.cues import Cue


class Client:
    def handle(self, event: object) -> bool:
        """Deal with an event from the queue, if it is this client's. True if a player acted."""
        return False

    def deadline(self) -> float:
        return math.inf

    def tick(self, now: float) -> None:
        """The deadline has come."""

    def publish(self, cues: Sequence[Cue]) -> None:
        """All is stored, and may be shown. Called often: `Core.version` says if there is news."""
