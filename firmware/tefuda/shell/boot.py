"""Starts the console, or says why it cannot start."""

import gc
import sys

from micropython import const

from tefuda.target import IS_FROZEN

_BUILT_IN = const("array binascii io machine os select struct time")


def _import_built_ins() -> None:
    """Import MicroPython's own modules once, without searching the flash for replacements.

    A file may override any of these, so every ordinary import of one would search the flash.
    """
    path, sys.path[:] = sys.path[:], []
    for name in _BUILT_IN.split():
        if name not in sys.modules:
            sys.modules[name] = __import__(name)
    sys.path[:] = path


def _check_files() -> "list[str] | None":
    """Check the files. `start` never returns, so an import there could never be unloaded."""
    from tefuda.shell import file_check

    return file_check.check_at_boot()


def _read_wiring() -> bool:
    """Import `board`. If the wiring file has a mistake, print that and return False."""
    from tefuda.wiring import FILE_NAME, WiringError

    try:
        __import__("tefuda.board")
    except WiringError as error:
        print("Tefuda:", FILE_NAME + ":", error)
        return False
    gc.collect()  # or the modules that come next would be scattered among the parser's garbage
    return True


def start() -> None:
    """Run the console. Each module is imported only once its file is known to be whole."""
    _import_built_ins()
    broken = [] if IS_FROZEN else _check_files()
    if broken is None or not _read_wiring():
        return
    from tefuda import board
    from tefuda.hw.files import BrokenFileError

    try:
        if broken:
            raise BrokenFileError(broken[0])
        if board.CLOCK_HZ:
            from tefuda.hw import power

            power.set_clock()
        from tefuda.shell.console import Console

        Console().run()
    except Exception as error:
        from tefuda.shell import crash

        crash.show_fatal_error(error)
