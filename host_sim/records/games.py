"""Finds a game's notation."""

from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit.extras import extra
from host_sim.gamekit.rulebook import Rulebook
from host_sim.records.notation import Notation


def notation(game: Rulebook, match: Any) -> Notation:
    kind: type[Notation] | None = extra(game.name, "notation", "Notation")
    if kind is None:
        raise BadInput(f"{game.name} has no record format")
    return kind(game, match)
