"""The heap's meter, on a simulator's board and saves."""

from host_sim.build.ownership import WIRING
from host_sim.check import meter
from tests import runtimes
from tests.real.trees import SCRIPTS, built, romfs_image


def metered(simulator, romfs=False):
    runtimes.webassembly()
    board = simulator.source.board
    firmware = (
        built() | {WIRING: board.wiring_file()} | ({"romfs.img": romfs_image()} if romfs else {})
    )
    more = (SCRIPTS / "meter.py").read_text(encoding="utf-8")
    return meter.metered(board.wiring, firmware | simulator.saves(), more)
