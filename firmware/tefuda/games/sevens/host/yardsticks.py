"""The players that Sevens' opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import pick
from host_sim.gamekit.rulebook import Rulebook, legal_moves


def random(game: Rulebook, view: Any, chance: Any) -> int:
    """Any card that fits, or a pass as one more choice."""
    return pick(legal_moves(view), chance)
