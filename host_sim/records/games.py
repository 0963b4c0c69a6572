"""Finds a game's notation."""

from typing import Any

from host_sim.errors import BadInput
from host_sim.extras import extra
from host_sim.records.notation import Notation
from host_sim.rulebook import Rulebook


def notation(game: Rulebook, match: Any) -> Notation:
    kind: type[Notation] | None = extra(game.name, "notation", "Notation")
    if kind is None:
        raise BadInput(f"{game.name} has no record format")
    return kind(game, match)
