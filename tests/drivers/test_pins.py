import gc
import weakref

import pytest
from gpiozero.pins.mock import MockFactory

from drivers import PartError
from drivers.backend import open_factory
from drivers.controls import Controls, Press
from drivers.pins import Edge, Inputs
from drivers.virtual.pins import VirtualPins
from tests.drivers.rig import OK, Clock, Rig


@pytest.fixture
def lgpio(pi):
    return pi.with_chips({0: "pinctrl-rp1"})


@pytest.fixture
def factory(pi, lgpio):
    with open_factory("lgpio", None, pi.work) as factory:
        yield factory


@pytest.mark.parametrize("origin", [0, 1.7e9, -5000])
def test_edges_keep_the_kernels_spacing_whatever_its_origin(lgpio, factory, origin):
    clock, edges = Clock(100.0), []
    factory.ticks = lambda: clock.now + 9000
    inputs = Inputs(factory, [OK], clock, edges.append)
    for count, (happened, arrived) in enumerate([(101, 101), (102, 102.3), (102.05, 102.3)]):
        clock.now = arrived
        lgpio.report(OK, count % 2, happened + 9000 + origin)
    inputs.close()
    assert [edge.at for edge in edges] == pytest.approx([101, 102, 102.05], abs=1e-5)
    assert [edge.level for edge in edges] == [False, True, False]
    assert (lgpio.debounce, lgpio.callbacks) == ({}, {})


def test_a_late_first_edge_does_not_put_later_ones_in_the_future(lgpio, factory):
    clock, edges = Clock(1.5), []
    factory.ticks = clock
    inputs = Inputs(factory, [OK], clock, edges.append)
    lgpio.report(OK, 0, 7001)
    clock.now = 3
    lgpio.report(OK, 1, 7003)
    inputs.close()
    assert edges[1] == Edge(OK, True, 3)


def test_a_busy_pin_is_named_and_the_others_are_let_go(lgpio, factory):
    lgpio.busy.add(17)
    with pytest.raises(PartError, match="GPIO17: GPIO busy"):
        Inputs(factory, [4, 17], Clock(), print)
    assert lgpio.callbacks == {}
    Inputs(factory, [4], Clock(), print).close()


def test_the_death_of_lgpios_thread_is_noticed_before_any_press(lgpio, factory):
    controls = Controls(factory, {"ok": OK}, None, Clock(), print)
    controls.due(1)
    assert not controls.deaf
    lgpio._notify_thread.is_alive = lambda: False
    controls.due(2)
    assert controls.deaf
    controls.close()


@pytest.mark.faults
def test_a_callback_that_raises_does_not_reach_the_pin_thread(caplog):
    pins, edges = VirtualPins(Clock()), []

    def put(edge):
        if not edge.level:
            raise RuntimeError("the queue is closed")
        edges.append(edge)

    inputs = Inputs(pins.factory, [OK], Clock(), put)
    pins.drive(OK, False)
    pins.drive(OK, True)
    inputs.close()
    assert edges == [Edge(OK, True, 0)]
    assert "the queue is closed" in caplog.text


def test_gpiozeros_own_mock_pins_work():
    factory, clock, edges = MockFactory(), Clock(), []
    controls = Controls(factory, {"ok": OK}, 20, clock, edges.append)
    factory.pin(OK).drive_low()
    [press] = controls.edge(edges.pop()) + controls.due(0.005)
    assert (type(press), press.button) == (Press, "ok")


def test_closed_controls_free_their_pins_and_are_freed():
    rig = Rig()
    rig.controls.close()
    rig.controls.close()
    rig.pins.drive(OK, False)
    assert not rig.queue
    gone = weakref.ref(rig.controls)
    rig.controls = Controls(rig.pins.factory, {"ok": OK}, None, rig.clock, print)
    gc.collect()
    assert gone() is None
