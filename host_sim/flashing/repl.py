"""Enters a board's raw REPL, and checks that its MicroPython can run Tefuda."""

import contextlib
import io
import json
from typing import Any

from mpremote.transport import TransportError

from host_sim.build.bytecode import FORMAT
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


def _take_control(board: Any) -> dict[str, Any]:
    """Run on_pico/take_control.py. mpremote's `exec` would fail on whatever a timer prints."""
    board.serial.write(program.take_control().encode() + b"\x04")
    printed = board.read_until(1, b"\x04\x04", timeout_overall=TIMEOUT_S)
    if not printed.endswith(b"\x04\x04"):
        raise TransportError(printed.decode(errors="replace").strip("\x04>"))
    return dict(json.loads(printed.splitlines()[-2]))


def enter(board: Any) -> dict[str, Any]:
    """Stop whatever the board is running, and soft-reset it into the raw REPL.

    Return the facts that on_pico/take_control.py prints. "watchdog" says if boot.py starts one.
    """
    if not _try_raw_repl(board, soft_reset=False):
        raise Failure(
            f"the board on {board.device_name} does not answer as MicroPython. If it runs "
            f"something else, as a new PicoBoy does, {ports.INSTALL}. If it has MicroPython, its "
            f"boot.py or main.py ignores Ctrl-C: plug it in again (holding A and down, if it runs "
            f"Tefuda), or as a last resort {ports.ERASE}"
        )
    _take_control(board)
    if not _try_raw_repl(board, soft_reset=True):
        board.serial.write(b"\x03")  # leaves it at the REPL, for the advice to work
        raise Failure(
            f"the board's boot.py did not finish in {TIMEOUT_S} seconds, and Tefuda starts only "
            f"after it; move it to this computer with `mpremote connect {board.device_name} resume "
            "cp :boot.py board-boot.py + rm :boot.py`, and flash again"
        )
    return _take_control(board)


def check(facts: dict[str, Any]) -> str:
    """Return MicroPython's version. Raise Failure if it is too old, or cannot load the build."""
    name, version, mpy = facts["name"], tuple(facts["version"]), facts["_mpy"]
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
    if mpy & 0xFF != FORMAT:
        loads = f".mpy format {mpy & 0xFF}" if mpy else "no .mpy files"
        raise Failure(
            f"the board's MicroPython {version_text} loads {loads}, and Tefuda is built in format "
            f"{FORMAT}; use a newer Tefuda, or go back to version {oldest}: {ports.INSTALL}"
        )
    return version_text
