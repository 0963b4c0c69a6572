"""The players that Pig's Tail's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import own_cards, pick
from host_sim.rulebook import Rulebook, legal_moves, pack


def random(game: Rulebook, view: Any, chance: Any) -> int:
    """Any card of its hand, or the curl as one more choice."""
    rules = game.rules
    moves = legal_moves(view)
    curl = pick([move for move in moves if move < rules.FROM_HAND], chance)
    return pick([curl, *(move for move in moves if move >= rules.FROM_HAND)], chance)


def sensible(game: Rulebook, view: Any, chance: Any) -> int:
    """Sheds a safe card of its longest suit whenever it may."""
    rules = game.rules
    hand = own_cards(view) if view.options[rules.PLAY_HAND] else []
    suits = [card // pack.RANKS for card in hand]
    safe = [card for card in hand if not view.matches(card, view.table)]
    if safe:
        return int(rules.FROM_HAND + max(safe, key=lambda card: suits.count(card // pack.RANKS)))
    return pick([place for place, slot in enumerate(view.slots) if slot & rules.IN_CURL], chance)
