"""How the benchmark and the shared tests play Pig's Tail."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack


class Tour(tours.Tour):
    """Moves the pointer and turns up a card, with 52 cards. Only the face-down ones are hidden."""

    turn = "right left A"
    hardest = {"hand": "playable"}
    hidden_cards_can_swap = False  # a face-down card has no identity until it is turned

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 52

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK}
