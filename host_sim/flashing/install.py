"""Copies a build to a board through mpremote. An interruption leaves the old or the new one whole.

The board does most of the work: see on_pico/installer.py.
"""

import base64
import contextlib
import hashlib
import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from host_sim import __version__
from host_sim.build.game_file import MAX_FILES
from host_sim.build.ownership import WIRING
from host_sim.build.tree import Tree
from host_sim.errors import BadInput, Failure
from host_sim.flashing import ports, program, repl

_PIECE_BYTES = 3072
_CALL_TIMEOUT_S = 60  # one call may remove over a hundred files
_RESTART = "import time, machine; time.sleep_ms(100); machine.reset()"  # a soft one skips main.py
_WATCHDOG_WARNING = (
    "Warning: the board's boot.py starts a watchdog (machine.WDT), which Tefuda does not feed. "
    "Take that out, or the console will keep restarting"
)
_PROBLEMS = {
    "inTheWay": "the board's {} is in the way; rename it and flash again",
    "frozen": (
        "Tefuda is frozen into this board's MicroPython, which would ignore a copy in files; "
        f"make a new image from `tefuda build --frozen`, or {ports.INSTALL}"
    ),
    "unreadable": "{} reads back wrongly from the board; flash it again",
    "tooMany": "a console holds at most {} added games; make room with --remove NAME",
    "full": "the board's flash is full, and is left as it was. Free {} KB and flash again: {}",
    "filled": "the board's flash filled up during the install. Free {} KB and flash again: {}",
}


def _failure(problem: str, details: list[Any]) -> Failure:
    """Return the error for one of the installer's problems."""
    if problem == "noSuchGame":
        name, names = details
        return BadInput(
            f"the board has no added game {name!r}; it has {', '.join(names) or 'none'}"
        )
    if problem == "wouldLose":
        games, loses_wiring = details
        losses = [
            f"the game {game}: give --games with its folder to keep it, or --remove {game}"
            for game in games
        ]
        losses += ["its wiring: give --board (`tefuda boards` lists them)"] * loses_wiring
        return Failure(
            "nothing was changed, because an upgrade would lose what is built into the board's "
            f"older Tefuda: {'; and '.join(losses)}"
        )
    if problem in ("full", "filled"):
        listed = ", ".join(f"{name} ({kb} KB)" for name, kb in details[1])
        advice = f"with `mpremote rm -r :NAME`, remove some of {listed}"
        details[1] = advice if listed else "give fewer --games"
    return Failure(_PROBLEMS[problem].format(*details))


def _call(board: Any, method: str, *arguments: object) -> Any:
    """Call a method of the installer on the board, and return its result."""
    printed, error = board.exec_raw(f"call(installer.{method}, *{arguments!r})", _CALL_TIMEOUT_S)
    if error:
        raise TransportExecError(printed, error.decode())
    reply = json.loads(printed.splitlines()[-1])
    if "problem" in reply:
        raise _failure(reply["problem"], reply["details"])
    return reply["result"]


def _install(
    board: Any, tree: Tree, keep_wiring: bool, remove: Sequence[str], report: Callable[[str], None]
) -> bool:
    """Bring the files of a board that is at the raw REPL up to date. Return whether any changed."""
    for command in program.commands():
        board.exec(command)
    _call(board, "recover")
    files = {path: (len(data), hashlib.sha256(data).hexdigest()) for path, data in tree.items()}
    plan = _call(board, "plan_firmware", files, keep_wiring, list(remove), MAX_FILES)
    if not plan["frozen"]:
        old = json.loads(plan["release"] or "{}").get("version", __version__)
        report(f"Tefuda {__version__}" + f", in place of {old}" * (old != __version__))
    for step in plan["steps"]:
        for path in step:
            report(f"Copying {path} ({len(tree[path]):,} bytes)")
            for start in range(0, len(tree[path]), _PIECE_BYTES):
                piece = tree[path][start : start + _PIECE_BYTES]
                _call(board, "receive", path, base64.b64encode(piece))
        _call(board, "commit")
    for path, backup in sorted(plan["backups"].items()):
        report(f"The board's own {path} is kept as {backup}")
    for game in remove:
        report(f"Removed the game {game}, and kept its save")
    if plan["kept_games"]:
        report(f"These added games are kept: {', '.join(plan['kept_games'])}")
    if plan["kept_wiring"]:
        report(f"The board's {WIRING} is kept; give --board to replace it")
    if plan["frozen"]:
        report("Tefuda itself is frozen into this board's MicroPython, and was not upgraded")
    return any(plan["steps"]) or bool(remove)


def flash(
    tree: Tree,
    port: str | None,
    report: Callable[[str], None],
    keep_wiring: bool = False,
    remove: Sequence[str] = (),
    image_warning: Callable[[str], str | None] = lambda name: None,
) -> None:
    """Install a build on the board at `port`, or on the only one found. `report` gets progress.

    With `keep_wiring`, the build's wiring file is used only if the board has none. `remove`
    names added games. `image_warning` is given the name of the board's MicroPython image, and
    returns any warning about it.
    """
    port = port or ports.find()
    ports.check(port)
    report(f"Board on {port}")
    try:
        board = SerialTransport(port, timeout=repl.TIMEOUT_S)
        try:
            facts = repl.enter(board)
            try:
                report(f"MicroPython {repl.check(facts)}")
                changed = _install(board, tree, keep_wiring, remove, report)
                outcome = "Installed, and read back" if changed else "Already up to date"
                report(f"{outcome}. Restarting the board.")
            except Failure:
                board.exec_raw_no_follow(_RESTART)  # so that what it had runs again
                raise
            board.exec_raw_no_follow(_RESTART)
            if warning := image_warning(facts["_build"] or ""):
                report(f"Warning: {warning}")
            if facts["watchdog"]:
                report(_WATCHDOG_WARNING)
        finally:
            with contextlib.suppress(OSError):  # a board that has restarted is gone already
                board.close()
    except (OSError, TransportError) as error:
        # The message may be a traceback from the board, or end with the raw bytes received.
        last_line = (str(error).strip() or type(error).__name__).splitlines()[-1]
        cause = re.sub(r" ?\(?(response: )?b['\"].*", "", last_line)
        raise Failure(
            f"the board on {port} stopped answering as MicroPython ({cause}); plug it in again, "
            "holding A and down if it runs Tefuda, and flash again"
        ) from error
