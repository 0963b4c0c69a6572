"""The built tree on MicroPython for WebAssembly, whose objects are the Pico's size."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from host_sim import npm
from host_sim.build import tree
from host_sim.check import runtimes
from host_sim.check.blame import Unfit, innermost
from host_sim.check.buttons import Recording
from host_sim.check.runtimes import SCRIPTS
from host_sim.check.unix_port import require_no_crash
from host_sim.errors import Failure
from host_sim.sim import keys
from host_sim.web.site import stand_ins

KB = 1024
MOST_HEAP = 112 * KB
ROMFS = "romfs.img"
_METERED_KEYS = 100


class Meter:
    """Call it with the name of a function of on_micropython/meter.py, and the arguments."""

    def __init__(
        self, node: Any, serial: IO[str], wiring: dict[str, Any], files: tree.Tree
    ) -> None:
        self._node, self._serial = node, serial
        source = (SCRIPTS / "meter.py").read_text(encoding="utf-8")
        files = {**files, **stand_ins(), "meter.mpy": tree.compile_module("meter", source)}
        installed = {path: data.hex() for path, data in files.items()}
        self("install", installed, re.findall(r"^def (\w+)", source, re.MULTILINE))
        self("plug_in", json.dumps(wiring))
        if ROMFS in files:
            self("mount_rom")
        self._own = 0
        self._own = self.live()  # the stand-ins', which a Pico does not have
        self("switch_on")

    def __call__(self, *call: object) -> Any:
        print(json.dumps(call), file=self._node.stdin, flush=True)
        if answer := self._node.stdout.readline():
            return json.loads(answer)
        raise Failure(f"MicroPython for WebAssembly stopped: {self.printed()[-400:]}")

    def printed(self) -> str:
        self._serial.seek(0)
        return self._serial.read()

    def live(self) -> int:
        self("collect")
        return int(self("used")) - self._own

    def press(self, script: str | list[keys.Stroke]) -> int:
        """Returns the bytes allocated."""
        strokes = keys.parse(script) if isinstance(script, str) else script
        return sum(self("tap", *stroke) for stroke in strokes)


@contextmanager
def metered(wiring: dict[str, Any], files: tree.Tree) -> Iterator[Meter]:
    runtime = runtimes.webassembly() / "micropython.mjs"
    command, pipe = [npm.node(), str(SCRIPTS / "meter.mjs"), str(runtime)], subprocess.PIPE
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as serial,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=serial, text=True) as node,
    ):
        try:
            yield Meter(node, serial, wiring, files)
        finally:
            node.kill()


def peak_heap(recording: Recording) -> int:
    """The most that is live after any of the first keys, some of which open the pause menu."""
    game, source, peak = recording.game, recording.source, 0
    with metered(source.wiring, {**tree.build(source), **recording.saves}) as meter:
        meter("unplug_glass")
        for stroke in recording.strokes[:_METERED_KEYS]:
            meter.press([stroke])
            peak = max(peak, meter.live())
        require_no_crash(game, meter.printed())
    if peak > MOST_HEAP:
        fault = f"the live heap reaches {peak / KB:.1f} KB, and the limit is {MOST_HEAP // KB} KB"
        raise Unfit(innermost(game, []), fault)
    return peak
