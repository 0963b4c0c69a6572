"""Starting the console, or saying why it cannot start.

Nothing of ours is imported until its file is known to be whole: MicroPython never returns
from importing an `.mpy` that is cut short.
"""

import sys

from micropython import const

from tefuda import board

TOP_FOLDER = const(" ")  # as its line of `sizes` starts: it has no name

_HOME = __file__[: __file__.rfind("shell/")]
_BUILT_IN = const("array binascii io machine os select struct time")
_CHECKED_LATER = const((TOP_FOLDER, "games/", "shell/link/"))
_FOR_THE_CRASH_SCREEN = const("hw/panel hw/i2c hw/spi hw/files ui/screen shell/crash")


def _keep_built_ins() -> None:
    """A file may stand in for one of these, so each import of one would search the flash."""
    path, sys.path[:] = sys.path[:], []  # with no path, they come straight from the firmware
    for name in _BUILT_IN.split():
        if name not in sys.modules:
            sys.modules[name] = __import__(name)
    sys.path[:] = path


def broken_files(part: str = "") -> "list[str]":
    """The modules that are missing or of another size: the core's, or one later part's.

    Each line of `sizes` is a folder, the total size of its modules, and each one's name and size.
    """
    import os

    try:
        with open(_HOME + "sizes", "rb") as file:
            lines = file.read().decode().split("\n")
    except OSError:
        lines = []
    if lines[-1:] != ["end"]:
        return ["sizes"]
    broken = []
    for line in lines[:-1]:
        if line.startswith(part) if part else not line.startswith(_CHECKED_LATER):
            folder, total, files = line.split(" ", 2)
            try:
                found = [each for each in os.ilistdir(_HOME + folder) if each[0].endswith(".mpy")]
            except OSError:
                found = []
            if sum([each[-1] for each in found]) != int(total):  # far quicker than the names
                whole = [f"{each[0]}:{each[-1]}" for each in found]
                wanted = files.split()
                broken += [folder + each.split(":")[0] for each in wanted if each not in whole]
    return broken


def start() -> None:
    _keep_built_ins()
    broken = broken_files()
    if any(module + ".mpy" in broken for module in _FOR_THE_CRASH_SCREEN.split()):
        print("Tefuda: flash it again. These files are missing or damaged:", *broken)
        return
    from tefuda.hw.files import BrokenFileError
    from tefuda.shell import crash

    try:
        if broken:
            raise BrokenFileError(broken[0])
        if board.CLOCK_HZ:
            from tefuda.hw import power

            power.set_clock()
        from tefuda.shell.console import Console

        Console().run()
    except Exception as error:
        crash.last_words(error)
