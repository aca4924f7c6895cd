"""Tells the browser on the Pi's own HDMI port which page to show."""

import logging
from collections.abc import Sequence
from pathlib import Path

from firmware_host.core.client import Client, Cue
from firmware_host.core.gateway import Gateway
from firmware_host.plumbing.files import write_file
from firmware_host.web.service import WebService

log = logging.getLogger(__name__)

PAGE_FILE = "hdmi"  # in the unit's runtime folder, where tablepop-hdmi.path watches for it


class HdmiPage(Client):
    """Keeps the page's address in a file, for as long as that page is served."""

    def __init__(self, gateway: Gateway, service: WebService, folder: Path) -> None:
        self._gateway, self._service = gateway, service
        self._file = folder / PAGE_FILE
        self._written = ""

    def publish(self, cues: Sequence[Cue]) -> None:
        server = self._service.server if self._gateway.status.serving else None
        address = f"{server.own_screen()}?kiosk" if server else ""
        if address != self._written:
            self._written = address
            try:
                if address:
                    write_file(self._file, f"{address}\n".encode())
                else:
                    self._file.unlink(missing_ok=True)
            except OSError as error:
                log.warning("could not tell the HDMI port what to show: %s", error)
