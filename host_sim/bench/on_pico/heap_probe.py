"""Reports the heap whenever the loop waits. It is kept small, because it counts itself."""

import gc

from machine import mem32
from signals import COLLECT, COLLECTED, LONG_IDLE_MS, NUMBER, REPORT, REQUEST, WAITING

from tefuda.shell.console import Console

original_step = Console._advance


def step(console: Console, now: int) -> int:
    idle_ms = original_step(console, now)
    if idle_ms < LONG_IDLE_MS:
        mem32[REPORT] = 0
        return idle_ms
    flags = WAITING
    if mem32[REQUEST] == COLLECT:
        gc.collect()
        flags |= COLLECTED
    mem32[REPORT] = gc.mem_alloc() << NUMBER | flags
    return idle_ms


Console._advance = step  # type: ignore[method-assign, assignment]
