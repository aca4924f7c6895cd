"""Fetches the natural voice into the data folder: Piper from PyPI, and its model from Hugging Face.

Both wait in a draft folder until they have spoken, so a broken download never silences the table.
"""

import os
import shutil
import ssl
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from typing import Literal
from urllib.request import urlopen

import truststore
from msgspec import Struct

from drivers import PartError
from firmware_host.plumbing.files import file_error, move
from firmware_host.plumbing.pip import PATIENCE_S, Arrived, run_pip
from firmware_host.voice import engines
from games.errors import BadInput

PIPER = "piper-tts>=1.3,<2"
MODEL = "en_US-ljspeech-medium"  # trained from scratch on recordings in the public domain
FILES = (f"{MODEL}.onnx.json", f"{MODEL}.onnx")  # the model last: once it is there, it is used
HUB = "https://huggingface.co"  # HF_ENDPOINT names a mirror, as it does for the hub's own tools
ON_THE_HUB = "rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
ABOUT_BYTES = 125 * 10**6  # all the downloads, which only the progress bar goes by
CHUNK = 2**16


def fetch_voice(data_dir: Path, arrived: Arrived = lambda _: None) -> None:
    """Slow. Gets whatever is lacking. Raises BadInput, and has then kept nothing."""
    folder, draft = engines.voices_folder(data_dir), data_dir / ".voice.part"
    library = engines.piper_folder(data_dir)
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        if not engines.has_piper(data_dir):
            library = draft / library.name
            run_pip("install", ["--target", str(library), PIPER], arrived, "Piper")
        for name in FILES:
            _download(name, draft / name, arrived)
        with closing(engines.Piper(draft / FILES[-1], library=library)) as trial:
            trial.speak("Hello.")
        folder.mkdir(exist_ok=True)
        for name in (library.name, *FILES):
            if (draft / name).exists():
                move(draft / name, folder / name)
    except PartError as error:
        raise BadInput(f"the voice does not speak on this computer: {error}") from None
    except OSError as error:
        raise file_error(folder, error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _download(name: str, target: Path, arrived: Arrived) -> None:
    address = f"{os.environ.get('HF_ENDPOINT', HUB)}/{ON_THE_HUB}/{name}"
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # a Mac's Python may trust nobody
    with target.open("wb") as file:
        try:
            with urlopen(address, timeout=PATIENCE_S, context=trust) as answer:
                while chunk := answer.read(CHUNK):
                    arrived(file.write(chunk))
                if answer.length:
                    raise ConnectionError("it broke off")
        except (OSError, HTTPException) as error:
            raise BadInput(f"the download failed: {getattr(error, 'reason', error)}") from None


class Fetching(Struct, frozen=True):
    state: Literal["lacking", "fetching", "failed", "here"]
    percent: int = 0
    problem: str = ""


class VoiceFetcher:
    """Fetches the voice in the background, for the stage. Any thread may use it."""

    def __init__(self, data_dir: Path, background: Executor, done: Callable[[], None]) -> None:
        """`done` is called, off the loop, once the voice is in place."""
        self._data_dir, self._background, self._done = data_dir, background, done
        self._busy = threading.Lock()
        self._bytes = 0
        self._problem = ""

    def progress(self) -> Fetching:
        if self._busy.locked():
            return Fetching("fetching", min(100 * self._bytes // ABOUT_BYTES, 99))
        if engines.piper_model(self._data_dir):
            return Fetching("here", 100)
        return Fetching("failed", problem=self._problem) if self._problem else Fetching("lacking")

    def start(self) -> None:
        if self.progress().state != "here" and self._busy.acquire(blocking=False):
            self._bytes, self._problem = 0, ""
            self._background.submit(self._fetch)

    def _fetch(self) -> None:
        try:
            fetch_voice(self._data_dir, self._arrived)
            self._done()
        except BadInput as error:
            self._problem = str(error)
        finally:
            self._busy.release()

    def _arrived(self, count: int) -> None:
        self._bytes += count
