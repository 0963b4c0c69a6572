"""How the benchmark and the shared tests play Klondike."""

from typing import Any

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, Opponent, decide, pack, seeded_chance
from host_sim.sim.simulator import Simulator


class Tour(tours.Tour):
    """Makes the moves that the hints would, with the cursor. Every face-down card is hidden."""

    turn = "A right A right A right A right"  # for tests that need a fixed script: try each pile

    def next_keys(self, simulator: Simulator) -> str:
        table, game = simulator.table, rulebook("klondike")
        if table.match.phase != PLAYING or not table.is_asking() or table.is_hint:
            return "A"
        if table.offers:
            return "down"
        match, rules = table.match, game.rules
        move = decide(Opponent(match, game.module("sharp").strategy, seeded_chance(0)))
        if move == rules.GIVE_UP:
            return "down down A A"  # only a hint offers it
        piles = game.module("piles")
        pile = piles.STOCK if move == rules.DRAW else piles.pile_of(match, move // rules.TARGETS)
        place = piles.moves_from(match, pile).index(move)
        stops = [each for each in range(piles.PILES) if table.filled_piles >> each & 1]
        steps = (stops.index(pile) - stops.index(table.cursor)) % len(stops)
        walk = "right " * steps if 2 * steps <= len(stops) else "left " * (len(stops) - steps)
        return walk + ("up " + "right " * place if place else "") + "A"

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        return 52

    def hidden_owners(self, match: Any) -> set[int]:
        return {pack.STOCK, *range(pack.SPARE, pack.TABLE)}
