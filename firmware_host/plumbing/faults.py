"""Logs a fault in our own code without giving away a game's secrets."""

import logging
import traceback

log = logging.getLogger(__name__)


def log_fault(fault: Exception) -> None:
    """The kind and the place only: the message could quote a vote or a card."""
    place = "".join(traceback.format_tb(fault.__traceback__))
    log.error("recovered from %s\n%s", type(fault).__name__, place.rstrip())
