"""The firmware on simulated hardware, for MicroPython in a browser or in Node.js."""

import builtins
import json

from host_sim.hardware.clock import WAITING_MS
from host_sim.hardware.handheld import Handheld
from host_sim.hardware.port import install_stand_ins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOENT, _ENOENT_HERE = 2, 44  # WebAssembly numbers its errors differently


class Player:
    """Runs the firmware by `Console.step`, since JavaScript cannot wait for `run` to return."""

    def __init__(self, wiring: str, seed: str) -> None:
        self.handheld = Handheld(json.loads(wiring))
        self.handheld.millivolts = 0  # there is no supply to measure
        self.waiting = self.has_written = False
        self._open: Any = open
        builtins.open = self._open_as_a_pico  # type: ignore[assignment]
        install_stand_ins(self.handheld, int(seed))

    def _open_as_a_pico(self, path: str, mode: str) -> "Any":
        """Open a file, with a Pico's error numbers, and note whether it is for writing."""
        self.has_written = self.has_written or mode != "rb"
        try:
            return self._open(path, mode)
        except OSError as error:
            raise OSError(_ENOENT if error.errno == _ENOENT_HERE else error.errno) from None

    def switch_on(self) -> None:
        __import__("load_tefuda").mount_firmware()
        self.console = __import__("tefuda.shell.console").shell.console.Console()

    def advance(self, ms: int) -> None:
        """Run the firmware for `ms` of virtual time."""
        clock = self.handheld.clock
        end = clock.ms + ms
        while clock.ms < end:
            idle_ms = self.console.step()
            self.waiting = idle_ms >= WAITING_MS
            clock.spend(1000 * min(idle_ms, max(end - clock.ms, 0)))

    def push(self, key: int, down: bool) -> None:
        self.handheld.push(key, down)
        self.waiting = False
