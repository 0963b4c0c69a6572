"""The players that Forty-One's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import own_cards
from host_sim.rulebook import Rulebook


def sensible(game: Rulebook, view: Any, chance: Any) -> int:
    """Takes the most chips, and otherwise spends its highest card."""
    rules = game.rules
    playable = [card for card in own_cards(view) if view.can_play(card)]
    if not playable:
        return int(rules.PASS)
    totals = {card: view.total_with(card) for card in playable}
    return max(playable, key=lambda card: (rules.reward(totals[card]), totals[card]))
