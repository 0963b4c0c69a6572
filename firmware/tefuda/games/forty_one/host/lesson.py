"""How `tools/tune.py` trains the tables of Forty-One's sharp opponent."""

from __future__ import annotations

from typing import Any

from host_sim.arena import lesson
from host_sim.gamekit.rulebook import pack


class Lesson(lesson.Lesson):
    """Trains `tables.py` to win more chips than its rival in each round."""

    player = "tables"
    rounds = 2_500_000

    def reward(self, match: Any, seat: int) -> float:
        return float(match.earned[seat] - match.earned[1 - seat]) / 3

    def position(self, match: Any, seat: int) -> list[tuple[int, ...]]:
        """Return the lead in chips, the total, the rival's pass, and each hand's count by rank."""
        facts: list[tuple[int, ...]] = [
            (match.earned[seat] - match.earned[1 - seat],),
            (match.total, match.passed >> (1 - seat) & 1),
        ]
        for owner in (pack.SEAT + seat, pack.SEAT + 1 - seat):
            ranks = [0] * pack.RANKS
            for card, slot in enumerate(match.slots):
                ranks[card % pack.RANKS] += slot & pack.OWNER == owner
            facts += [(count, match.total if count else 0) for count in ranks]
        return facts
