"""Installs the hardware stand-ins on MicroPython's unix and WebAssembly ports."""

import os
import sys

from host_sim.hardware.clock import Select, Time
from host_sim.hardware.entropy import Entropy
from host_sim.hardware.handheld import Handheld
from host_sim.hardware.machine import Machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Os:
    """A stand-in for the `os` module, with real files and seeded random bytes."""

    def __init__(self, seed: int) -> None:
        self.listdir, self.mkdir, self.rename = os.listdir, os.mkdir, os.rename
        self.urandom = Entropy(seed).urandom


def install_stand_ins(handheld: Handheld, seed: int) -> None:
    """Replace `machine`, `os`, `time` and `select`. Files and `framebuf` stay real."""
    modules: Any = sys.modules
    modules.update(machine=Machine(handheld), os=_Os(seed))
    modules.update(time=Time(handheld.clock), select=Select(handheld.clock))
