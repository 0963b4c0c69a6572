"""Starts the console, or says why it cannot start."""

import gc

from load_tefuda import DamagedFileError
from tefuda.hw import files


def _read_wiring() -> bool:
    """Import `board`. If the wiring file has a mistake, print that and return False.

    A console that has no wiring file gets the default one.
    """
    from tefuda.wiring import FILE_NAME, MissingWiringError, WiringError

    try:
        try:
            __import__("tefuda.board")
        except MissingWiringError:
            files.create(FILE_NAME, files.read_asset("wiring.default"))
            __import__("tefuda.board")
    except WiringError as error:
        print("Tefuda:", FILE_NAME + ":", error)
        return False
    gc.collect()  # or the modules that come next would be scattered among the parser's garbage
    return True


def _show_error(error: Exception) -> None:
    """Show an error on the display; or if the code for that is damaged too, print it."""
    try:
        from tefuda.shell.start import crash

        crash.show_fatal_error(error)
    except DamagedFileError as damage:
        print("Tefuda:", damage, "is damaged. Flash again.")


def start() -> None:
    """Run the console."""
    files.recover_saves()
    try:
        if not _read_wiring():
            return
        from tefuda import board

        if board.CLOCK_HZ or board.LCD:
            from tefuda.hw import power

            power.set_clock()
        from tefuda.shell.console import Console

        Console().run()
    except Exception as error:
        _show_error(error)
