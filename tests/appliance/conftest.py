import socket
import tempfile

import pytest


@pytest.fixture
def systemd():
    """A real notify socket. Its path is limited to about 100 bytes, too few for tmp_path."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{folder}/notify")
        yield listener
