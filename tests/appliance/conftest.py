import socket
import tempfile

import pytest

from tests.appliance.bench import Bench
from tests.drivers.conftest import pi

__all__ = ["pi"]


@pytest.fixture
def bench(pi, tmp_path, monkeypatch):
    bench = Bench(pi, tmp_path / "root", monkeypatch)
    with bench.panel.attached():
        yield bench


@pytest.fixture
def systemd():
    """A real notify socket. Its path is limited to about 100 bytes, too few for tmp_path."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{folder}/notify")
        yield listener
