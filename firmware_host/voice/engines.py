"""Speech engines. Each is a program of its own, so one that hangs or dies takes nothing with it.

Text goes to them on standard input, never as an argument.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import threading
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from drivers.errors import PartError
from firmware_host.voice.clips import Clip
from firmware_host.voice.phrases import pause_after

GET_FLITE = "To get one, install Flite: sudo apt install flite, or brew install flite."
NICENESS = 5  # a press comes before a word


class Engine(Protocol):
    name: str

    def speak(self, phrase: str) -> Clip:
        """Raises PartError if it cannot, and within its patience."""

    def close(self) -> None: ...


class Flite:
    name = "Flite"

    def __init__(self, program: str = "flite", patience_s: float = 10) -> None:
        self._program = program
        self._patience_s = patience_s

    def speak(self, phrase: str) -> Clip:
        # It rewrites the head of its file as it goes, so it cannot write to a pipe.
        with _blamed_on(self), TemporaryDirectory(prefix="tablepop-") as folder:
            file = Path(folder, "phrase.wav")
            command = [self._program, "-voice", "rms", "-f", "/dev/stdin", "-o", str(file)]
            with _start(command) as process, _killed_after(self._patience_s, process):
                process.communicate(phrase + "\n")
            if process.returncode:
                raise ChildProcessError(f"exit status {process.returncode}")
            return Clip.from_wav(file.read_bytes())

    def close(self) -> None:
        pass


class Piper:
    """It takes seconds to load a voice, so it is kept running. Piper is under the GPL: it is run
    through its command line, and none of it is imported or shipped."""

    def __init__(self, model: Path, python: str = sys.executable, patience_s: float = 30) -> None:
        self.name = f"Piper ({model.stem})"
        self._command = [python, "-Pm", "piper", "--model", str(model), "--output-dir"]
        self._patience_s = patience_s
        self._folder = TemporaryDirectory(prefix="tablepop-")
        self._process: subprocess.Popen[str] | None = None

    def speak(self, phrase: str) -> Clip:
        with _blamed_on(self):
            if self._process is None or self._process.poll() is not None:
                self._stop()
                self._process = _start([*self._command, self._folder.name])
            process = self._process
            assert process.stdin and process.stderr
            with _killed_after(self._patience_s, process):
                print(phrase, file=process.stdin, flush=True)
                report = next((line for line in process.stderr if ":Wrote " in line), None)
            if report is None:
                raise ChildProcessError(f"exit status {process.wait()}")
            file = Path(report.partition(":Wrote ")[2].rstrip("\n"))
            data = file.read_bytes()
            file.unlink()
            return Clip.from_wav(data)

    def close(self) -> None:
        self._stop()
        self._folder.cleanup()

    def _stop(self) -> None:
        if self._process is not None:
            # Leaving closes its pipes, in one of which a phrase may still be waiting.
            with suppress(BrokenPipeError), self._process:
                self._process.kill()


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def voices_folder(data_dir: Path) -> Path:
    return data_dir / "voices"


def find_engine(data_dir: Path) -> Engine:
    """Piper if it has been given a voice, else Flite."""
    for model in sorted(voices_folder(data_dir).glob("*.onnx")):
        if has_piper():
            return Piper(model)
    if program := shutil.which("flite"):
        return Flite(program)
    raise PartError("no speech engine is installed", GET_FLITE)


def record(engine: Engine, phrase: str) -> Clip:
    """A phrase ready to be played after another."""
    return engine.speak(phrase).trimmed().levelled().padded(pause_after(phrase))


def _start(command: list[str]) -> "subprocess.Popen[str]":
    pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=pipe, stdout=nothing, stderr=pipe, errors="replace")
    with suppress(OSError):  # it has died already, or we are nicer than that ourselves
        os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process


@contextmanager
def _killed_after(seconds: float, process: "subprocess.Popen[str]") -> Iterator[None]:
    timer = threading.Timer(seconds, process.kill)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def _blamed_on(engine: Engine) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, wave.Error) as cause:
        why = getattr(cause, "strerror", None) or str(cause) or "no sound came"
        raise PartError(f"{engine.name} failed: {why}", "Install it again.") from None
