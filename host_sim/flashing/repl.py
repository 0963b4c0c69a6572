"""Enters a board's raw REPL, and checks that its MicroPython can run Tefuda."""

import contextlib
import io
from collections.abc import Mapping
from typing import Any

from mpremote.transport import TransportError

from host_sim.errors import Failure
from host_sim.flashing import ports, program

OLDEST = (1, 27)  # the oldest MicroPython that Tefuda runs on
TIMEOUT_S = 10


def _try_raw_repl(board: Any, soft_reset: bool) -> bool:
    """Try to enter the raw REPL, and return whether that worked."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # mpremote prints what it received
            board.enter_raw_repl(soft_reset, timeout_overall=TIMEOUT_S)
    except TransportError:
        return False
    return True


def enter(board: Any) -> bool:
    """Stop whatever the board is running, and soft-reset it into the raw REPL.

    Return whether its boot.py starts a watchdog, which is stopped too. `sys` is left imported
    on the board, for `check` and `image_name`.
    """
    if not _try_raw_repl(board, soft_reset=False):
        raise Failure(
            f"the board on {board.device_name} does not answer as MicroPython. If it runs "
            f"something else, as a new PicoBoy does, {ports.INSTALL}. If it has MicroPython, its "
            f"boot.py or main.py ignores Ctrl-C: plug it in again (holding A and down, if it runs "
            f"Tefuda), or as a last resort {ports.ERASE}"
        )
    board.exec(program.take_control())
    if not _try_raw_repl(board, soft_reset=True):
        board.serial.write(b"\x03")  # leaves it at the REPL, for the advice to work
        raise Failure(
            f"the board's boot.py did not finish in {TIMEOUT_S} seconds, and Tefuda starts only "
            f"after it; move it to this computer with `mpremote connect {board.device_name} resume "
            "cp :boot.py board-boot.py + rm :boot.py`, and flash again"
        )
    return b"True" in board.exec(program.take_control())


def image_name(board: Any) -> str:
    """Return the name of the board's MicroPython image, such as RPI_PICO_W, or ""."""
    return str(board.eval("getattr(sys.implementation, '_build', '')"))


def formats(files: Mapping[str, bytes]) -> set[int]:
    """Return the versions of the .mpy format that a build uses."""
    return {data[1] for path, data in files.items() if path.endswith(".mpy")}


def check(board: Any, files: Mapping[str, bytes]) -> str:
    """Return MicroPython's version. Raise Failure if it is too old, or cannot load the build."""
    name, version, mpy = board.eval(
        "[getattr(sys.implementation, key, 0) for key in ('name', 'version', '_mpy')]"
    )
    version_text = ".".join(map(str, version[:3]))
    if name != "micropython":
        name = "CircuitPython" if name == "circuitpython" else name
        raise Failure(f"the board runs {name} {version_text}, not MicroPython; {ports.REPLACE}")
    oldest = f"{OLDEST[0]}.{OLDEST[1]}"
    if version[:2] < OLDEST:
        raise Failure(
            f"the board has MicroPython {version_text}, and Tefuda needs {oldest} or later; "
            f"{ports.INSTALL}"
        )
    if foreign := formats(files) - {mpy & 0xFF}:
        loads = f".mpy format {mpy & 0xFF}" if mpy else "no .mpy files"
        raise Failure(
            f"the board's MicroPython {version_text} loads {loads}, and Tefuda is built in format "
            f"{min(foreign)}; use a newer Tefuda, or go back to version {oldest}: {ports.INSTALL}"
        )
    return version_text
