"""The test's end of tests/faults/child.py."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from tests.faults.disks import LONG_S

ROOT = Path(__file__).parents[2]
NO_PADS = "[pads]\nusb_ids = []\n"


class Process:
    PATIENCE_S = LONG_S
    UNDER = ()

    def __init__(self, folder, *flags, seed=1, **environ):
        """Runs in `folder`, with its settings and data there under relative names."""
        if not (folder / "settings.toml").exists():
            (folder / "settings.toml").write_text(NO_PADS)
        places = ["--config", "settings.toml", "--data-dir", "data"]
        self._start(folder, ["tests.faults.child", str(seed), "run", *places, *flags], environ)

    def _start(self, folder, module_and_arguments, environ):
        self.child = subprocess.Popen(
            [*self.UNDER, sys.executable, "-m", *module_and_arguments],
            cwd=folder,
            env={
                "GPIOZERO_PIN_FACTORY": "mock",
                "PYTHONPATH": str(ROOT),
                **_libraries(),
                **environ,
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.reports = []
        self._watchdog = threading.Timer(self.PATIENCE_S, self.child.kill)
        self._watchdog.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._watchdog.cancel()
        self.child.kill()
        self.child.__exit__(None, None, None)

    def frame(self):
        line = self.child.stdout.readline()
        assert line, f"it ended or hung after {self.reports[-1:]}: {self.child.stderr.read()}"
        self.reports.append(json.loads(line))
        return self.reports[-1]

    def until(self, wanted, most=200):
        assert any(wanted(self.frame()) for _ in range(most)), self.reports[-1]

    def said(self):
        """All that the panel has said, without the spaces, since a line can break anywhere."""
        return "".join(report["words"] for report in self.reports).replace(" ", "")

    def end(self, signal=None):
        """Its exit status and its log."""
        if signal:
            self.child.send_signal(signal)
        self.reports += [json.loads(line) for line in self.child.stdout if line.endswith("\n")]
        return self.child.wait(), self.child.stderr.read()


def _libraries():
    """Nothing else is inherited: the daemon must not find a real service manager to talk to."""
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}


class Unprivileged(Process):
    """Root gives up writing where it may not. As another user it might not reach Python at all."""

    UNDER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
