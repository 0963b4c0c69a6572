"""A linked console on MicroPython for WebAssembly, hearing the beat of one in the simulator."""

import pytest

from host_sim.sim.cable import Cable, Pair
from tests.real.meter import metered


def next_report(console):
    """Return the next report that a console sends. A hello may come first."""
    outgoing = console.handheld.link_port.outgoing
    for _ in range(3):
        console.run(150)
        frame = bytes(outgoing.take() for _ in range(outgoing.count))
        if frame and frame[0] < 0xC0:
            return frame
    raise AssertionError("it sent no report")


@pytest.mark.parametrize("seat", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_linked_console_allocates_nothing_idle_or_moving_the_cursor(boot, seat):
    pair = Pair(boot(seed=7, wait=False), boot(seed=7, wait=False), Cable())
    pair.deal("forty-one")
    simulator, other = pair.consoles[seat], pair.consoles[1 - seat]
    with metered(simulator) as meter:
        pair.settle()
        heartbeat = next_report(other).hex()
        meter("idle_receiving", heartbeat, 40)  # the deal
        assert meter("idle_receiving", heartbeat, 100) == 0
        assert meter("pixels") == simulator.pixels().hex()  # so it is at the table, and in touch
        assert meter.press("right left") == 0
        meter("idle", 5000)
        assert meter("pixels") != simulator.pixels().hex()  # it says that it waits
        assert meter("idle", 10_000) == meter("idle_receiving", "ff00c155" * 20, 20) == 0
