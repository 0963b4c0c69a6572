"""The baseline player that UNO's opponents are measured against."""

from __future__ import annotations

from typing import Any

from host_sim.arena.players import own_cards, pick
from host_sim.gamekit.rulebook import Rulebook


def random(game: Rulebook, view: Any, chance: Any) -> int:
    """Return a random playable card, with a random colour for a wild. Draw only if none fits.

    A player that also drew at random would be too weak to measure anything by.
    """
    rules = game.rules
    card = pick([card for card in own_cards(view) if view.can_play(card)] or [rules.DRAW], chance)
    wild = card != rules.DRAW and view.kinds[card] >= rules.WILD
    return card | chance.below(rules.COLOURS) << rules.COLOUR_SHIFT if wild else card
