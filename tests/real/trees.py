"""What goes onto a real MicroPython."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from mpremote.romfs import make_romfs

from host_sim import boards
from host_sim.build import archive, tree
from host_sim.build.folder import write_files
from host_sim.build.ownership import FIRMWARE
from host_sim.gamekit import registry

SCRIPTS = Path(__file__).parents[1] / "on_micropython"


def built(board=boards.DEFAULT):
    """The tree that `tefuda build` makes for this board, with the current games."""
    return tree.build(registry.current().source(boards.load(board)))


@cache
def romfs_image():
    """The firmware's entries, as `mpremote romfs build` packs them."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        write_files(archive.unpack(built()[FIRMWARE]), Path(folder, "tefuda"))
        return bytes(make_romfs(folder, mpy_cross=False))
