"""The firmware as Python sources, to be frozen into a MicroPython image of the user's own."""

from host_sim.boards import wiring_file
from host_sim.build import tree
from host_sim.build.ownership import LOADER, MAIN, PACKAGE, WIRING
from host_sim.build.source import Source

MANIFEST = "manifest.py"
STRINGS_MODULE = f"{PACKAGE}/frozen_strings.py"

_LOADER = LOADER.removesuffix(".mpy")
LOADER_MODULE = f"{_LOADER}.py"
_MANIFEST_TEXT = f"""\
# Freezes Tefuda into MicroPython for an RP2040 or RP2350 board. Its wiring is in
# {WIRING}, which is not frozen, so that it can be edited.
include("$(PORT_DIR)/boards/manifest.py")  # the port's own modules, which mount the flash
package("{PACKAGE}")
module("{LOADER_MODULE}")
module("{MAIN}")
"""
_MAIN_TEXT = """\
import sys

# Frozen modules come first, or files left on the flash by an earlier install would run instead.
sys.path.insert(0, ".frozen")

import load_tefuda
from tefuda.shell.start import boot

boot.start()
"""


def build(source: Source) -> tree.Tree:
    """Return the modules with their constants, text and art compiled in, and the other files.

    Outside games are frozen too, as if they were built in.
    """
    frozen = Source(source.layout, frozen=True)
    modules = frozen.modules() | {_LOADER: frozen.text(_LOADER) or ""}
    texts = {f"{name.replace('.', '/')}.py": text for name, text in modules.items()}
    texts[STRINGS_MODULE] = f"FILES = {tree.data_files(frozen)!r}\n"
    texts |= {MAIN: _MAIN_TEXT, MANIFEST: _MANIFEST_TEXT}
    files = {path: wiring_file.with_checksum(text + "\n") for path, text in texts.items()}
    return files | {WIRING: source.board.wiring_file()}
