"""The baseline player that Poker's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import any_move
from host_sim.gamekit.rulebook import Rulebook


def random(game: Rulebook, view: Any, chance: Any) -> int:
    """Return the smallest bet, or a random exchange once the bet is made."""
    return any_move(game, view, chance) if view.bet else 1
