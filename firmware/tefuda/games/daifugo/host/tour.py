"""How the benchmark and the shared tests play Daifugo."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.rulebook import pack
from host_sim.sim.simulator import Simulator


class Tour(tours.Tour):
    """Makes the first play that is offered, and gives back whichever cards are at the cursor."""

    hardest = {"runs": "on"}

    def next_keys(self, simulator: Simulator) -> str:
        table = simulator.table
        match = table.match
        if match.gifts_left not in (1, 2) or table.seat != match.turn or table.hidden:
            return "A"
        missing = match.gift_size() - len(table.selection.cards())
        if table.is_on_other:
            return "right" if missing else "A"
        if not missing:
            return "up"
        return "A" if table.selection.has(table.card_at_cursor()) == (missing < 0) else "right"

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 53

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK, *self.other_hands(match)}
