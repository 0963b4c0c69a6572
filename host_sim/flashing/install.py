"""Copies a build to a board through mpremote. An interruption leaves the old or the new one whole.

The board does most of the work: see on_pico/installer.py.
"""

import base64
import contextlib
import json
import re
from collections.abc import Callable
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from host_sim.build import manifest
from host_sim.build.ownership import WIRING
from host_sim.build.tree import Tree
from host_sim.errors import Failure
from host_sim.flashing import ports, program, repl

_PIECE_BYTES = 3072
_FILES_AT_A_TIME = 20
_WATCHDOG_WARNING = (
    "Warning: the board's boot.py starts a watchdog (machine.WDT), which Tefuda does not feed. "
    "Take that out, or the console will keep restarting"
)
_PROBLEMS = {
    "folder": "the board's folder {} is in the way; rename it and flash again",
    "frozen": (
        "Tefuda is frozen into this board's MicroPython, which would ignore a copy in files; "
        f"make a new image from `tefuda build --frozen`, or {ports.INSTALL}"
    ),
    "unreadable": "{} reads back wrongly from the board; flash it again",
    "full": "the board's flash is full, and is left as it was. Free {} KB and flash again: {}",
    "unfinished": "the board's flash is full, in mid-upgrade. Free {} KB and flash again: {}",
}


def _what_to_remove(largest: list[tuple[str, int]]) -> str:
    """Return advice on making room. `largest` is the user's largest files, each with its KB."""
    old_copy = "remove the old firmware, and all in its folder, with `mpremote rm -r :tefuda`"
    if not largest:
        return f"give fewer --games, or {old_copy}"
    listed = ", ".join(f"{name} ({kb} KB)" for name, kb in largest)
    return f"with `mpremote rm -r :NAME`, remove some of {listed}; or {old_copy}"


def _call(board: Any, method: str, *arguments: object) -> Any:
    """Call a method of the installer on the board, and return its result."""
    printed = board.exec(f"call(installer.{method}, *{arguments!r})")
    reply = json.loads(printed.splitlines()[-1])
    if "problem" not in reply:
        return reply["result"]
    problem, details = reply["problem"], reply["details"]
    if problem in ("full", "unfinished"):
        details[-1] = _what_to_remove(details[-1])
    raise Failure(_PROBLEMS[problem].format(*details))


def _install(board: Any, tree: Tree, keep_wiring: bool, report: Callable[[str], None]) -> None:
    """Bring the files of a board that is at the raw REPL up to date, and restart it."""
    for command in program.commands():
        board.exec(command)
    _call(board, "recover")
    files = [(path, len(data), manifest.digest(data)) for path, data in tree.items()]
    for first in range(0, len(files), _FILES_AT_A_TIME):
        _call(board, "want", files[first : first + _FILES_AT_A_TIME])
    plan = _call(board, "plan_firmware", keep_wiring)
    for number, path in enumerate(plan["send"], 1):
        report(f"[{number}/{len(plan['send'])}] {path}")
        for start in range(0, len(tree[path]) or 1, _PIECE_BYTES):
            piece = tree[path][start : start + _PIECE_BYTES]
            _call(board, "receive", path, base64.b64encode(piece))
    _call(board, "commit")
    for path, backup in sorted(plan["backups"].items()):
        report(f"The board's own {path} is kept as {backup}")
    for game in plan["removed_games"]:
        report(f"Removed the game {game}, and kept its save; give --games to install it again")
    if plan["kept_wiring"]:
        report(f"The board's {WIRING} is kept; give --board to replace it")
    verified = len(tree) - plan["kept_wiring"]
    report(f"Copied {len(plan['send'])} files, verified {verified}. Restarting the board.")
    # mpremote's soft reset would skip main.py.
    board.exec_raw_no_follow("import time, machine; time.sleep_ms(100); machine.reset()")


def flash(
    tree: Tree,
    port: str | None,
    report: Callable[[str], None],
    keep_wiring: bool = False,
    image_warning: Callable[[str], str | None] = lambda name: None,
) -> None:
    """Install a build on the board at `port`, or on the only one found. `report` gets progress.

    With `keep_wiring`, the build's wiring file is used only if the board has none. `image_warning`
    is given the name of the board's MicroPython image, and returns any warning about it.
    """
    port = port or ports.find()
    ports.check(port)
    report(f"Board on {port}")
    try:
        board = SerialTransport(port, timeout=repl.TIMEOUT_S)
        try:
            starts_watchdog = repl.enter(board)
            report(f"MicroPython {repl.check(board, tree)}")
            warning = image_warning(repl.image_name(board))
            _install(board, manifest.added_to(tree), keep_wiring, report)
            if warning:
                report(f"Warning: {warning}")
            if starts_watchdog:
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
