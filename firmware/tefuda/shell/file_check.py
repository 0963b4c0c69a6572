"""Finds modules whose files are missing or have the wrong size.

MicroPython never returns from importing an `.mpy` file that is cut short, so each folder is
checked before anything in it is imported. Only `boot` and this module are imported unchecked.

The build writes the file `sizes`. Each line has a folder, the total size of its modules, and then
`name:size` for each, with spaces between. The last line is `end`.
"""

import os

from micropython import const

# Folders that boot does not need, as their lines of `sizes` begin
GAMES_FOLDER = const("games/")
LINK_FOLDER = const("shell/link/")

_CHECKED_LATER = const((GAMES_FOLDER, LINK_FOLDER))
_CRASH_SCREEN_MODULES = const("board wiring hw/panel hw/i2c hw/spi hw/files ui/screen shell/crash")
_HOME = __file__[: __file__.rfind("shell/")]


def check_at_boot() -> "list[str] | None":
    """Return the damaged files among those that boot needs, for the crash screen to name.

    If that screen needs one of them itself, print their names instead, and return None.
    """
    broken = broken_files()
    for module in _CRASH_SCREEN_MODULES.split():
        if module + ".mpy" in broken:
            print("Tefuda: flash it again. These files are missing or damaged:", *broken)
            return None
    return broken


def broken_files(folder: str = "") -> "list[str]":
    """Return the damaged files under `folder`, or by default in the folders that boot needs."""
    try:
        with open(_HOME + "sizes", "rb") as file:
            lines = file.read().decode().split("\n")
    except OSError:
        lines = []
    if lines[-1:] != ["end"]:
        return ["sizes"]
    broken = []
    for line in lines[:-1]:
        if line.startswith(folder) if folder else not line.startswith(_CHECKED_LATER):
            path, total, files = line.split(" ", 2)
            try:
                found = [each for each in os.ilistdir(_HOME + path) if each[0].endswith(".mpy")]
            except OSError:
                found = []
            if sum([each[-1] for each in found]) != int(total):  # far quicker than `_size`
                sizes = [each.split(":") for each in files.split()]
                broken += [path + name for name, size in sizes if _size(path + name) != int(size)]
    return broken


def _size(path: str) -> int:
    """Return a file's size, or -1. A folder that mpremote mounts gives no sizes in its listing."""
    try:
        return os.stat(_HOME + path)[6]
    except OSError:
        return -1
