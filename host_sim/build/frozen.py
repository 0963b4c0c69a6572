"""The firmware as Python sources, to be frozen into a MicroPython image of the user's own."""

from host_sim.build import tree
from host_sim.build.data_files import STRINGS
from host_sim.build.ownership import MAIN, PACKAGE, WIRING
from host_sim.build.source import Source

MANIFEST = "manifest.py"
STRINGS_MODULE = f"{PACKAGE}/frozen_strings.py"

_MANIFEST_TEXT = f"""\
# Freezes Tefuda into MicroPython for an RP2040 or RP2350 board. The board also needs
# {WIRING}, which is not frozen, so that it can be edited.
include("$(PORT_DIR)/boards/manifest.py")  # the port's own modules, which mount the flash
package("{PACKAGE}")
module("{MAIN}")
"""
_MAIN_PREFIX = """\
import sys

# Frozen modules come first, or files left on the flash by an earlier install would run instead.
sys.path.insert(0, ".frozen")

"""


def build(source: Source) -> tree.Tree:
    """Return the modules with their constants, text and art compiled in, and the other files."""
    frozen = Source(source.layout, source.wiring, frozen=True)
    data = tree.data_files(source)
    files = {f"{name.replace('.', '/')}.py": text for name, text in frozen.modules().items()}
    files[STRINGS_MODULE] = f"DATA = {data[STRINGS]!r}\n"
    files[MAIN] = _MAIN_PREFIX + source.layout.read(MAIN)
    files[MANIFEST] = _MANIFEST_TEXT
    return {path: text.encode() for path, text in files.items()} | {WIRING: data[WIRING]}
