"""Cuts each pause and flight to one frame. A held key would do it too, but slows every step."""

from machine import mem32
from signals import REAL_TIME, REQUEST

from tefuda.shell.console import Console

original_step = Console._advance


def step(console: Console, now: int) -> int:
    idle_ms = original_step(console, now)
    motion = getattr(console.ui.screen, "motion", None)
    if motion and motion.time_left > 1 and mem32[REQUEST] != REAL_TIME:
        motion.time_left = 1
    return idle_ms


Console._advance = step  # type: ignore[method-assign, assignment]
