"""Cuts each pause and flight to one frame. A held key would do it too, but slows every step."""

from machine import mem32
from signals import REAL_TIME, REQUEST

from tefuda.shell.console import Console

original_step = Console.step


def step(console: Console) -> int:
    idle_ms = original_step(console)
    motion = getattr(console.ui.screen, "motion", None)
    if motion and motion.time_left > 1 and mem32[REQUEST] != REAL_TIME:
        motion.time_left = 1
    return idle_ms


Console.step = step  # type: ignore[method-assign, assignment]
