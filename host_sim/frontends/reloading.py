"""Restarts the console that `tefuda play` shows when an outside game's files change."""

import time
from collections.abc import Callable
from contextlib import suppress

from host_sim.build.layout import game_files, name_of
from host_sim.errors import Failure
from host_sim.gamekit import diagnostics, registry, validation
from host_sim.sim.simulator import Simulator

_POLL_INTERVAL_S = 0.25


def _file_stamps() -> dict[str, tuple[int, int]]:
    """Return the modification time and size of each file of the outside games, by path."""
    stamps = {}
    for folder in registry.current().outside.values():
        for path in game_files(folder):
            with suppress(FileNotFoundError):  # an editor is replacing it
                status = path.stat()
                stamps[str(path)] = status.st_mtime_ns, status.st_size
    return stamps


class Reloader:
    """Watches the outside games' files, and replaces `simulator` when they change.

    `switch_on` makes another console with the same flash, so the match carries on.
    """

    def __init__(self, simulator: Simulator, switch_on: Callable[[], Simulator]) -> None:
        self._switch_on = switch_on
        self._file_stamps, self._polled_at = _file_stamps(), time.monotonic()
        self._output = ""
        self.error_message = ""  # the latest error, kept until a reload succeeds
        self._adopt(simulator)

    def _adopt(self, simulator: Simulator) -> None:
        """Switch to a simulator. Its games are read now, so a bad edit later cannot break it."""
        self.simulator = simulator
        for name in registry.current().outside:
            simulator.source.modules(f"tefuda.games.{name}")

    def poll(self) -> None:
        """Collect the console's output, and look for changed files if that is due."""
        self._collect_output()
        if time.monotonic() - self._polled_at >= _POLL_INTERVAL_S:
            self._polled_at = time.monotonic()
            self.reload_if_changed()

    def reload_if_changed(self) -> None:
        """Restart if a file has changed. If a game is now invalid, keep the old console."""
        before, self._file_stamps = self._file_stamps, _file_stamps()
        if self._file_stamps == before:
            return
        registry.reload()
        try:
            validation.validate(map(name_of, registry.current().outside))
            fresh = self._switch_on()
        except (Failure, OSError) as error:
            self.error_message = " ".join(str(error).splitlines())
            self._output += f"tefuda: {self.error_message}\n"
            self._output += error.callers() if isinstance(error, Failure) else ""
            return
        self.close()
        self._adopt(fresh)
        self.error_message = ""

    def _collect_output(self) -> None:
        """Move what the console has printed into `_output`, and note its latest error."""
        system = self.simulator.system
        self._output += diagnostics.serial_output(system)
        for error in system.errors:
            self.error_message = diagnostics.explain(error) or self.error_message
        system.serial.seek(0)
        system.serial.truncate()
        system.errors.clear()

    def take_output(self) -> str:
        """Return what the console has printed, and any errors, since the last call."""
        self._collect_output()
        output, self._output = self._output, ""
        return output

    def close(self) -> None:
        self._collect_output()
        self.simulator.__exit__()
