import pytest

from tests.faults.disks import WatchedDisk


@pytest.fixture
def disk(monkeypatch):
    return WatchedDisk(monkeypatch)
