"""The players that Sevens' opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import own_cards, pick
from host_sim.rulebook import Rulebook, legal_moves, pack


def random(game: Rulebook, view: Any, chance: Any) -> int:
    """Any card that fits, or a pass as one more choice."""
    return pick(legal_moves(view), chance)


def sensible(game: Rulebook, view: Any, chance: Any) -> int:
    """Plays in the suit of which it holds most, and passes only when it must."""
    hand = own_cards(view)
    suits = [card // pack.RANKS for card in hand]
    fitting = [card for card in hand if view.can_play(card)]
    return max(fitting, key=lambda card: suits.count(card // pack.RANKS), default=game.rules.PASS)
