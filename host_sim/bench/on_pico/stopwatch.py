"""Reports the start and end of each save and each step of the loop, and what the step was about.

It imports nothing that the launcher would not, so that a game still has all its loading to do.
"""

import builtins

from machine import mem32
from signals import (
    BEGUN,
    FLYING,
    LONG_REST_MS,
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
from tefuda.shell.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

plain_step, plain_save = Console.step, Store.save
used_files = [0]


def noting(action: "Any") -> "Any":
    def noted(*arguments: "Any") -> "Any":
        used_files[0] = USED_FILES
        return action(*arguments)

    return noted


def save(store: Store, record: bytes) -> None:
    mem32[REPORT] = SAVING
    plain_save(store, record)
    mem32[REPORT] = SAVED


def doing(table: "Any") -> int:
    motion = table.motion
    report = (0 if table.stale else TABLE_PAINTED) | (THINKING if table.turns.thoughts else 0)
    if motion.left > 0:
        report |= MOVING | motion.left << NUMBER | (0 if motion.card == NO_CARD else FLYING)
    return report


def step(console: Console) -> int:
    used_files[0] = 0
    mem32[REPORT] = BEGUN
    rest = plain_step(console)
    report = used_files[0] | (WAITING if rest >= LONG_REST_MS else 0)
    mem32[REPORT] = report | (doing(console.screen) if hasattr(console.screen, "motion") else 0)
    return rest


builtins.open = noting(open)
builtins.__import__ = noting(__import__)
Store.save = save  # type: ignore[method-assign, assignment]
Console.step = step  # type: ignore[method-assign, assignment]
