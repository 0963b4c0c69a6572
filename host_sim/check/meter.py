"""The heap check: runs a build on MicroPython for WebAssembly, whose objects are Pico-sized."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from host_sim import npm
from host_sim.build import tree
from host_sim.build.bytecode import compile_module
from host_sim.check import runtimes
from host_sim.check.buttons import Recording
from host_sim.check.failures import CheckFailure, last_game_line
from host_sim.check.runtimes import SCRIPTS
from host_sim.check.unix_port import require_no_crash
from host_sim.sim import keys
from host_sim.web.site_data import stand_ins

KB = 1024
# A Pico W has the least heap, about 190 KB. The rest is left for garbage and for gaps.
MAX_HEAP = 160 * KB
_METERED_KEYS = 100


class Meter:
    """A console that runs on MicroPython in a Node.js process. `metered` makes one.

    `meter(name, *arguments)` calls a function of on_micropython/meter.py, and returns its result.
    """

    def __init__(self, node: Any, serial: IO[str]) -> None:
        self._node, self._serial, self._baseline = node, serial, 0

    def start(self, wiring: dict[str, Any], files: tree.Tree, more_functions: str) -> None:
        source = (SCRIPTS / "meter.py").read_text(encoding="utf-8") + more_functions
        files = {**files, **stand_ins(), "meter.mpy": compile_module("meter", source)}
        installed = {path: data.hex() for path, data in files.items()}
        self("install", installed, re.findall(r"^def (\w+)", source, re.MULTILINE))
        self("create_player", json.dumps(wiring))
        self._baseline = self.live()  # the simulated hardware's share, which a Pico lacks
        self("switch_on")

    def __call__(self, *call: object) -> Any:
        return npm.ask(self._node, call, "MicroPython", self.printed)

    def printed(self) -> str:
        """Return all that the console has printed."""
        self._serial.seek(0)
        return self._serial.read()

    def live(self) -> int:
        """Collect garbage, and return the bytes of heap that the firmware is using."""
        self("collect")
        return int(self("used")) - self._baseline

    def press(self, script: str | list[keys.KeyPress]) -> int:
        """Press keys, and return the bytes that were allocated."""
        key_presses = keys.parse(script) if isinstance(script, str) else script
        return sum(self("tap", *key_press) for key_press in key_presses)


@contextmanager
def metered(wiring: dict[str, Any], files: tree.Tree, more_functions: str = "") -> Iterator[Meter]:
    """Start a console with these files on its flash, and stop it at the end of the `with`."""
    runtime = runtimes.webassembly() / "micropython.mjs"
    command, pipe = [npm.node(), str(SCRIPTS / "meter.mjs"), str(runtime)], subprocess.PIPE
    with tempfile.TemporaryFile("w+", encoding="utf-8") as serial:
        node = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=serial, text=True)
        try:
            meter = Meter(node, serial)
            meter.start(wiring, files, more_functions)
            yield meter
        finally:
            npm.kill(node)


def peak_heap(recording: Recording) -> int:
    """Replay a recording's first keys, and return the most bytes that are live after any one.

    Some of those keys open the pause menu. Fail if the peak is over MAX_HEAP.
    """
    game, source, peak = recording.game, recording.source, 0
    with metered(source.board.wiring, {**tree.build(source), **recording.saves}) as meter:
        meter("disable_display")
        for key_press in recording.key_presses[:_METERED_KEYS]:
            meter.press([key_press])
            peak = max(peak, meter.live())
        require_no_crash(game, meter.printed())
    if peak > MAX_HEAP:
        fault = f"the live heap reaches {peak / KB:.1f} KB, and the limit is {MAX_HEAP // KB} KB"
        raise CheckFailure(last_game_line(game, []), fault)
    return peak
