"""The net in conftest.py: an exception that is only logged still fails its test."""

import subprocess
import sys

import pytest

from tests.faults.process import ROOT

PLANTED = """
import pytest
from firmware_host.plumbing.jobs import Worker
from tests.table import Box

def test_in_a_scene(tmp_path):
    with Box(tmp_path) as box:
        box.director.scene.press = lambda button: 1 / 0
        box.ok()

def test_on_a_worker():
    Worker(done=lambda: None).do(lambda: 1 / 0)

@pytest.mark.faults
def test_that_asked_for_it():
    test_on_a_worker()
"""


@pytest.mark.slow
def test_a_planted_fault_fails_every_test_that_did_not_ask_for_it(tmp_path):
    (tmp_path / "test_planted.py").write_text(PLANTED)
    flags = ["-c", ROOT / "pyproject.toml", "-p", "tests.conftest", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *flags, tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "2 failed, 1 passed" in run.stdout
    assert "swallowed: recovered from ZeroDivisionError" in run.stdout
