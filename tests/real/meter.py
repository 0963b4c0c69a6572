"""The heap's meter, on a simulator's board and saves."""

from host_sim.check import meter
from tests import runtimes
from tests.real.trees import SCRIPTS, built, romfs_image


def metered(simulator, romfs=False):
    runtimes.webassembly()
    firmware = built() | ({"romfs.img": romfs_image()} if romfs else {})
    more = (SCRIPTS / "meter.py").read_text(encoding="utf-8")
    return meter.metered(simulator.source.board.wiring, firmware | simulator.saves(), more)
