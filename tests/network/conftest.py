import pytest

from drivers.virtual.wifi import VirtualRadio
from firmware_host.appliance.wifi import FIRST_LOOK_S, WifiClient
from firmware_host.settings import PhoneSettings
from tests.table import Box

LOOPBACK = PhoneSettings(host="127.0.0.1", port=0)


@pytest.fixture
def radio():
    return VirtualRadio()


@pytest.fixture
def box(tmp_path, radio):
    with Box(tmp_path, world={"radio": radio}, phones=LOOPBACK) as box:
        box.wait(FIRST_LOOK_S + 1)
        yield box


@pytest.fixture
def wifi(box):
    return box.daemon.client(WifiClient)
