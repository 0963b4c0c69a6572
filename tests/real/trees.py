"""What goes onto a real MicroPython."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from mpremote.romfs import make_romfs

from host_sim import board, paths
from host_sim.build import tree
from host_sim.web import site

SCRIPTS = Path(__file__).parents[1] / "on_micropython"


@cache
def built(wiring=board.DEFAULT, root=paths.FIRMWARE):
    return tree.build(board.load(wiring), root)


@cache
def romfs_image():
    """As `mpremote romfs build` makes it."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        tree.write(built(), Path(folder))
        return bytes(make_romfs(folder, mpy_cross=False))


stand_ins = cache(site.stand_ins)


def saves_of(console):
    folder = console.flash.folder
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.glob("*/*")}
