"""The released path of these names, which are in `host_sim.gamekit`."""

from host_sim.gamekit.rulebook import (
    Opponent,
    Rulebook,
    among_computers,
    conclude,
    decide,
    legal_moves,
    pack,
    phases,
    rulebook,
    seeded_chance,
)

__all__ = [
    "Opponent",
    "Rulebook",
    "among_computers",
    "conclude",
    "decide",
    "legal_moves",
    "pack",
    "phases",
    "rulebook",
    "seeded_chance",
]
