"""Reports the start and end of each save and each step of the loop, and what the step was about.

It imports nothing that the launcher would not, so that a game still has all its loading to do.
"""

import builtins

from machine import mem32
from signals import (
    BEGUN,
    FLYING,
    LONG_IDLE_MS,
    MOVING,
    NUMBER,
    REPORT,
    SAVED,
    SAVING,
    TABLE_PAINTED,
    THINKING,
    USED_FILES,
    WAITING,
)

from tefuda.pack import NO_CARD
from tefuda.shell.console import Console
from tefuda.shell.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

original_step, original_save = Console._advance, Store.save
used_files = [0]


def flag_file_use(action: "Any") -> "Any":
    def wrapper(*arguments: "Any") -> "Any":
        used_files[0] = USED_FILES
        return action(*arguments)

    return wrapper


def save(store: Store, payload: bytes) -> None:
    mem32[REPORT] = SAVING
    original_save(store, payload)
    mem32[REPORT] = SAVED


def table_flags(table: "Any") -> int:
    motion = table.motion
    report = (0 if table.dirty_parts else TABLE_PAINTED) | (THINKING if table.turns.thinker else 0)
    if motion.time_left > 0:
        report |= MOVING | motion.time_left << NUMBER | (0 if motion.card == NO_CARD else FLYING)
    return report


def step(console: Console, now: int) -> int:
    used_files[0] = 0
    mem32[REPORT] = BEGUN
    idle_ms = original_step(console, now)
    report = used_files[0] | (WAITING if idle_ms >= LONG_IDLE_MS else 0)
    mem32[REPORT] = report | (
        table_flags(console.ui.screen) if hasattr(console.ui.screen, "motion") else 0
    )
    return idle_ms


builtins.open = flag_file_use(open)
builtins.__import__ = flag_file_use(__import__)
Store.save = save  # type: ignore[method-assign, assignment]
Console._advance = step  # type: ignore[method-assign, assignment]
