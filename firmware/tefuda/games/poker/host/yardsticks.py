"""The players that Poker's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import any_move
from host_sim.gamekit.rulebook import Rulebook


def random(game: Rulebook, view: Any, chance: Any) -> int:
    return any_move(game, view, chance) if view.bet else 1
