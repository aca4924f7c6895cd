import shutil
import tempfile
from pathlib import Path

import pytest

from tests.faults.disks import WatchedDisk


@pytest.fixture
def open_folder():
    """Unlike tmp_path, within reach of an unprivileged user."""
    folder = Path(tempfile.mkdtemp(prefix="tablepop-test-"))
    folder.chmod(0o777)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def disk(monkeypatch):
    return WatchedDisk(monkeypatch)
