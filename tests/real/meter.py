"""The heap's meter, on a simulator's board and saves."""

from host_sim.check import meter
from tests import runtimes
from tests.real.trees import built, romfs_image


def metered(simulator, romfs=False):
    runtimes.webassembly()
    firmware = built() | ({meter.ROMFS: romfs_image()} if romfs else {})
    return meter.metered(simulator.source.board.wiring, {**firmware, **simulator.saves()})
