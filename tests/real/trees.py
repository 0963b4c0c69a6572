"""What goes onto a real MicroPython."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from mpremote.romfs import make_romfs

from host_sim.build import tree
from host_sim.check.trees import built, saves_of
from host_sim.web.site import stand_ins

__all__ = ["SCRIPTS", "built", "romfs_image", "saves_of", "stand_ins"]

SCRIPTS = Path(__file__).parents[1] / "on_micropython"


@cache
def romfs_image():
    """As `mpremote romfs build` makes it."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        tree.write(built(), Path(folder))
        return bytes(make_romfs(folder, mpy_cross=False))
