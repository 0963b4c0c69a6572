"""How the benchmark and the shared tests play Klondike."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, Opponent, decide, pack, seeded_chance
from host_sim.sim.simulator import Simulator


def _walk(ring: list[int], start: int, end: int) -> str:
    """Return the fewest keys that go from one item to another, in a list whose ends are joined."""
    steps = (ring.index(end) - ring.index(start)) % len(ring)
    return "right " * steps if 2 * steps <= len(ring) else "left " * (len(ring) - steps)


class Tour(tours.Tour):
    """Makes the moves that the hints would, with the fewest presses."""

    turn = "up A right A right A right A"  # for tests that need a fixed script: try each pile

    def next_keys(self, simulator: Simulator) -> str:
        table, game = simulator.table, rulebook("klondike")
        if simulator.console.ui.screen is not table:
            return "A"  # leaves the menu of a dead end
        if table.match.phase != PLAYING or not table.is_asking() or table.is_hint:
            return "A"
        if table.offers:
            return "down"
        match, rules, piles = table.match, game.rules, game.module("piles")
        move = decide(Opponent(match, game.module("sharp").strategy, seeded_chance(0)))
        if move == rules.GIVE_UP:
            return "down up up up A down A"
        if move == rules.DRAW:
            return "up"
        pile = piles.pile_of(match, move // rules.TARGETS)
        stops = [each for each in range(piles.PILES) if table.stops >> each & 1]
        moves = piles.moves_from(match, pile)
        choice = _walk(moves, moves[0], move) + "A" if len(moves) > 1 else ""
        return _walk(stops, table.cursor, pile) + "A " + choice

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 52

    def hidden_owners(self, match: Any) -> set[int]:
        """Return the owners that have only cards which have never been face up."""
        rules = rulebook("klondike").rules
        seen = match.waste + match.stock * match.has_seen_stock()
        shown = {rules.slot_at(place) & pack.OWNER for place in range(seen)}
        return {pack.STOCK, *range(pack.SPARE, pack.TABLE)} - shown
