"""Speech engines, and the studio that records phrases with one in the background.

Each engine is a program of its own, so one that hangs or dies takes nothing with it. Text goes to
it on standard input, never as an argument.
"""

import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import threading
import wave
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from drivers import PartError
from firmware_host.voice.clips import Clip
from firmware_host.voice.phrases import pause_after

GET_FLITE = "To get one, install Flite: sudo apt install flite, or brew install flite."
NICENESS = 5  # engines run at a lower priority than the game
MOST_BYTES = 12 * 2**20  # six minutes of Flite


class NoEngine(PartError):
    """None is installed."""


class Engine(Protocol):
    name: str

    def speak(self, phrase: str) -> Clip:
        """Record a phrase. Raises PartError if that fails or takes too long."""

    def close(self) -> None: ...


class Flite:
    name = "Flite"

    def __init__(self, program: str = "flite", patience_s: float = 10) -> None:
        self._program = program
        self._patience_s = patience_s

    def speak(self, phrase: str) -> Clip:
        # Flite rewrites the head of its file as it goes, so it cannot write to a pipe.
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
    """The Piper engine, which is kept running because it takes seconds to load a voice.

    Piper is under the GPL: it is run through its command line, and none of it is imported or
    shipped.
    """

    def __init__(
        self,
        model: Path,
        python: str = sys.executable,
        patience_s: float = 30,
        library: Path | None = None,
    ) -> None:
        """`library` is a folder that Piper may have been fetched into."""
        self._environ = {"PYTHONUTF8": "1"}  # it prints a path, which may hold any letter
        if library and _is_ours(library):
            self._environ["PYTHONPATH"] = str(library)
        self.name = f"Piper ({model.stem})"
        self._command = [python, "-Pm", "piper", "--model", str(model), "--output-dir"]
        self._patience_s = patience_s
        self._folder = TemporaryDirectory(prefix="tablepop-")
        self._process: subprocess.Popen[str] | None = None

    def speak(self, phrase: str) -> Clip:
        with _blamed_on(self):
            if self._process is None or self._process.poll() is not None:
                self._stop()
                self._process = _start([*self._command, self._folder.name], **self._environ)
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
            # Leaving the `with` closes its pipes, which fails if a phrase is still unsent.
            with suppress(OSError), self._process:
                self._process.kill()


def has_piper(data_dir: Path) -> bool:
    return _is_ours(piper_folder(data_dir)) or importlib.util.find_spec("piper") is not None


def piper_folder(data_dir: Path) -> Path:
    """Where a fetched Piper is. Its wheels suit one version of Python on one kind of machine."""
    return voices_folder(data_dir) / f"piper-{sys.implementation.cache_tag}-{platform.machine()}"


def _is_ours(folder: Path) -> bool:
    """Whether it is there and this user's, since sudo must run no code that the service wrote."""
    with suppress(OSError):
        return folder.lstat().st_uid == (0 if sys.platform == "win32" else os.geteuid())
    return False


def piper_model(data_dir: Path) -> Path | None:
    """The voice that Piper would speak in. None unless both are there."""
    model = min(voices_folder(data_dir).glob("*.onnx"), default=None)
    return model if model and has_piper(data_dir) else None


def voices_folder(data_dir: Path) -> Path:
    return data_dir / "voices"


def find_engine(data_dir: Path) -> Engine:
    """Piper if it has been given a voice, else Flite."""
    if model := piper_model(data_dir):
        return Piper(model, library=piper_folder(data_dir))
    if sys.platform != "win32" and (program := shutil.which("flite")):
        return Flite(program)
    raise NoEngine("no speech engine is installed", GET_FLITE)


def record(engine: Engine, phrase: str) -> Clip:
    """Record a phrase, trimmed, levelled, and with the pause that should follow it."""
    return engine.speak(phrase).trimmed().levelled().padded(pause_after(phrase))


def _start(command: list[str], **environ: str) -> "subprocess.Popen[str]":
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | environ,
    )
    if sys.platform != "win32":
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
    """Turn a failure of the engine's process or file into a PartError."""
    try:
        yield
    except (OSError, EOFError, wave.Error) as cause:
        why = getattr(cause, "strerror", None) or str(cause) or "no sound came"
        raise PartError(f"{engine.name} failed: {why}", "Install it again.") from None


class Studio:
    """Records phrases off the event loop, the urgent ones first, and caches the latest."""

    def __init__(
        self, find_engine: Callable[[], Engine], done: Callable[[], None], most: int = MOST_BYTES
    ) -> None:
        """`done` is called after each phrase, on the studio's thread."""
        self.trouble: PartError | None = None  # until a phrase comes out right again
        self.recorded = 0
        self.kept_bytes = 0
        self._find_engine = find_engine
        self._engine: Engine | None = None
        self._done = done
        self._most = most
        self._clips: OrderedDict[str, Clip] = OrderedDict()
        self._urgent: list[str] = []
        self._later: list[str] = []
        self._changed = threading.Condition()
        self._closed = self._outdated = False

    @property
    def lacks_engine(self) -> bool:
        return isinstance(self.trouble, NoEngine)

    def clip(self, phrase: str) -> Clip | None:
        with self._changed:
            if phrase in self._clips:
                self._clips.move_to_end(phrase)
            return self._clips.get(phrase)

    def order(self, urgent: Iterable[str], later: Iterable[str] = ()) -> None:
        """Replace the list of phrases to record. What was not said in time is not needed."""
        with self._changed:
            self._urgent = [phrase for phrase in urgent if self.clip(phrase) is None]
            self._later = [phrase for phrase in later if self.clip(phrase) is None]
            if self._urgent or self._later:
                self._changed.notify()

    def change_engine(self) -> None:
        """Look for the best engine again, and forget what the last one recorded."""
        with self._changed:
            self._outdated = True
            self._clips.clear()
            self.kept_bytes = 0

    def step(self) -> bool:
        """Records the next phrase, if there is one."""
        with self._changed:
            if not (waiting := self._urgent or self._later):
                return False
            phrase = waiting.pop(0)
            if phrase in self._clips:
                return True
            outdated, self._outdated = self._outdated, False
        if outdated and self._engine:
            self._engine.close()
            self._engine = None
        try:
            self._engine = self._engine or self._find_engine()
            self._keep(phrase, record(self._engine, phrase))
        except PartError as error:
            self.trouble = error
            self.order(())
        self._done()
        return True

    def run(self) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._urgent or self._later or self._closed)
            self.step()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._urgent, self._later = [], []
            self._changed.notify()
        if self._engine:
            self._engine.close()

    def _keep(self, phrase: str, clip: Clip) -> None:
        with self._changed:
            self._clips[phrase] = clip
            self.kept_bytes += len(clip.samples)
            while self.kept_bytes > self._most:
                self.kept_bytes -= len(self._clips.popitem(last=False)[1].samples)
            self.trouble = None
            self.recorded += 1
