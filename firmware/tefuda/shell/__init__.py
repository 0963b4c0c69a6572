"""The main loop, and every screen that is not a game."""

import sys

# A file may stand in for one of these, so each import of one would search the flash first.
# With no path they come straight from the firmware, and they are kept for the next import.
_path, sys.path[:] = sys.path[:], []
for _name in "array binascii io machine os select struct time".split():
    if _name not in sys.modules:
        sys.modules[_name] = __import__(_name)
sys.path[:] = _path
