"""Re-exports parts of `host_sim.gamekit` under their names in release 1.1, for older games."""

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import Opponent, Rulebook, decide, legal_moves, pack, seeded_chance
from host_sim.gamekit.rulebook import await_move as conclude
from host_sim.gamekit.rulebook import make_referee as among_computers
from host_sim.gamekit.rulebook import match_module as phases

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
