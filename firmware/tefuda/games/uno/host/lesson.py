"""How `tools/tune.py` trains UNO's sharp opponent."""

from __future__ import annotations

import math
from typing import Any

from host_sim.arena import lesson
from host_sim.gamekit.rulebook import pack


class Lesson(lesson.Lesson):
    """Trains for low penalties, with the 60-card deck twice as often as with the 56-card one."""

    rounds = 6_000_000
    options = (bytes(6), bytes(6), bytes([0, 0, 1, 0, 0, 0]))

    def reward(self, match: Any, seat: int) -> float:
        """Return the rivals' mean penalty less the seat's own. A rival in the lead counts more."""
        penalties = [match.penalties(other) for other in range(4)]
        threats = [math.exp((penalties[n] - match.totals[n]) / 100) * (n != seat) for n in range(4)]
        theirs = sum([threat * penalty for threat, penalty in zip(threats, penalties)])
        return float(theirs / sum(threats) - penalties[seat]) / 40

    def position(self, match: Any, seat: int) -> list[tuple[int, ...]]:
        """Return features of each seat's count of cards and their points, in order of play."""
        seats = [(seat + step * match.direction) % 4 for step in range(4)]
        counts = [min(pack.count(match.slots, pack.SEAT + other), 7) for other in seats]
        points = [min(match.penalties(other) // 15, 12) for other in seats]
        nearest = min(counts[1:])
        return [
            *zip(points, counts),
            (points[0], nearest),
            (counts[0], nearest, match.block),
            (sum(points[1:]) // 2, counts[0]),
            (counts[0], counts[1], match.pending > 0),
        ]
