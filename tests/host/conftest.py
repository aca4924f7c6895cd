import pytest

from tests.host.hosted import HostedBox


@pytest.fixture
def box(tmp_path):
    """At the main menu, with a host."""
    with HostedBox(tmp_path) as box:
        yield box.grant()
