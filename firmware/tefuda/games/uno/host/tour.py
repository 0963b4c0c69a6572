"""How the benchmark and the shared tests play UNO."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack


class Tour(tours.Tour):
    """Presses A on every turn, with 60 or 56 cards. The stock and the other hands are hidden."""

    short_match = {"target": "100"}

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return int(settings.get("deck", 60))

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK, *self.other_hands(match)}
