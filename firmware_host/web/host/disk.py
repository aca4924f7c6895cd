"""Files on their way in and out."""

import shutil
from pathlib import Path

from aiohttp import web

from firmware_host.plumbing.files import file_error
from games.errors import BadInput

KEPT_FREE = 32 * 2**20  # for the games that are still to be played


def check_room(folder: Path, size: int) -> None:
    try:
        free = shutil.disk_usage(folder).free
    except OSError as error:
        raise file_error(folder, error) from None
    if free < size + KEPT_FREE:
        raise BadInput("The box has no room for that. Remove a deck that you do not use.")


def download(path: Path, **headers: str) -> web.Response:
    """The file is open on return, and may be deleted. It is sent piece by piece."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise file_error(path, error) from None
    headers |= {"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    return web.Response(body=file, content_type="application/octet-stream", headers=headers)
