"""How the benchmark and the shared tests play Poker."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack


class Tour(tours.Tour):
    """Bets and exchanges, with 53 cards. The stock, the discards and the other hand are hidden."""

    turn = "right A right A up A A"  # the bet grows with each hand, so that the points run out
    to_cursor = "A"  # past the bet
    timed_rounds = 10

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 53

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK, pack.PLAYED, *self.other_hands(match)}
