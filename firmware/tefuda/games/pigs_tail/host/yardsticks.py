"""The baseline player that Pig's Tail's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import pick
from host_sim.gamekit.rulebook import Rulebook, legal_moves


def random(game: Rulebook, view: Any, chance: Any) -> int:
    """Return a random move. All the face-down cards together count as one choice."""
    rules = game.rules
    moves = legal_moves(view)
    curl = pick([move for move in moves if move < rules.FROM_HAND], chance)
    return pick([curl, *(move for move in moves if move >= rules.FROM_HAND)], chance)
