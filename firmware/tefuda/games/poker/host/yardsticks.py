"""The players that Poker's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import any_move
from host_sim.rulebook import Rulebook, pack


def random(game: Rulebook, view: Any, chance: Any) -> int:
    return any_move(game, view, chance) if view.bet else 1


def sensible(game: Rulebook, view: Any, chance: Any) -> int:
    """Keeps its combination, or its highest card, and exchanges all the rest."""
    hands = game.module("hands")
    strength = view.strength(view.turn)
    if not view.bet:
        return 1
    if strength >> hands.CLASS >= hands.STRAIGHT:
        return 0
    kept = strength >> hands.DECIDING & hands.ALL_RANKS
    hand = view.hand(view.turn)
    spare = [card != pack.JOKER and not hands.rank_bit(card) & kept for card in hand]
    return sum(is_spare << place for place, is_spare in enumerate(spare))
