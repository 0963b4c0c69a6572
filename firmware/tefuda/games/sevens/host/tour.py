"""How the benchmark and the shared tests play Sevens."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack


class Tour(tours.Tour):
    """Presses A on every turn, with 52 cards. The other hands are hidden."""

    turn = "A"  # the cursor starts on a card that fits, or else on the pass
    hardest = {"seats": "3"}

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 52

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK, *self.other_hands(match)}
