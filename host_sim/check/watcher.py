"""Watches a simulator's screen for text that is cut off, and for cards that should be hidden."""

from typing import Any

from host_sim.check.cut_text import TextWatcher
from host_sim.check.faces import watch_faces
from host_sim.check.failures import CheckFailure
from host_sim.check.repainting import Repainter
from host_sim.check.seen_cards import SeenCards
from host_sim.sim.simulator import Simulator


class ScreenWatcher:
    """Watches a console that has started, and each table that it then shows.

    With `repaints`, it also uses a `Repainter`.
    """

    def __init__(self, game: str, simulator: Simulator, repaints: bool) -> None:
        self._game, self._simulator, self._repaints = game, simulator, repaints
        self._faults: list[CheckFailure] = []  # raised later, since the console would catch them
        self._table = None
        ui = simulator.console.ui
        TextWatcher(game, simulator.source, ui.canvas, self._faults)
        self._show, ui.show = ui.show, self._showing

    def _showing(self, screen: Any) -> None:
        if hasattr(screen, "match") and screen is not self._table:
            self._table, seen = screen, SeenCards(self._game, screen)
            watch_faces(self._game, screen, seen, self._faults)
            if self._repaints:
                self._repainter = Repainter(self._game, screen, seen)
                self._simulator.on_frame = self._on_frame
        self._show(screen)

    def _on_frame(self) -> None:
        self.raise_any_fault()
        self._repainter.check_if_new()
        self._faults.clear()  # any that are new come from positions that were only made up

    def raise_any_fault(self) -> None:
        """Raise the first fault that has been seen, if there is one."""
        if self._faults:
            raise self._faults[0]
