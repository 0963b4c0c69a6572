"""How the benchmark and the shared tests play Forty-One."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack


class Tour(tours.Tour):
    """Moves the cursor and plays, with 52 cards. The stock and the other hand are hidden."""

    turn = "right left A"

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 52

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK, *self.other_hands(match)}
