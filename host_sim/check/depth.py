"""Measures how deep the firmware's calls nest. The Pico's stack overflows near 28; we allow 20."""

import sys
import traceback
from types import FrameType

from host_sim.check.failures import Line, lines_of
from host_sim.sim.simulator import Simulator

MAX_DEPTH = 20


class DepthTracer:
    """Records the deepest stack of firmware calls inside each `with`, which slows the simulator."""

    def __init__(self, simulator: Simulator) -> None:
        self.deepest: list[Line] = []  # outermost first
        self._firmware = simulator.loader.builtins

    def __enter__(self) -> None:
        self._depths: dict[int, int] = {}  # by the id of a running frame
        self._before = sys.gettrace()
        sys.settrace(self._called)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._before)

    def _called(self, frame: FrameType, event: str, _: object) -> None:
        if frame.f_builtins is not self._firmware:
            return
        caller = frame.f_back
        while caller and caller.f_builtins is not self._firmware:
            caller = caller.f_back
        if caller and id(caller) not in self._depths:  # it was running before the `with`
            self._depths[id(caller)] = len(self._stack(caller))
        depth = self._depths[id(frame)] = self._depths.get(id(caller), 0) + 1
        if depth > len(self.deepest):
            self.deepest = self._stack(frame)

    def _stack(self, frame: FrameType) -> list[Line]:
        frames = traceback.walk_stack(frame)
        return lines_of(each for each in frames if each[0].f_builtins is self._firmware)[::-1]
