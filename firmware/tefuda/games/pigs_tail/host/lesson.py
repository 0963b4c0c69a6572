"""How `tools/tune.py` trains Pig's Tail's sharp opponent."""

from __future__ import annotations

from typing import Any

from host_sim.arena import lesson
from host_sim.gamekit.rulebook import pack


class Lesson(lesson.Lesson):
    """Trains for the win, with two seats that may play the cards they have taken."""

    rounds = 100_000
    options = (bytes([0, 0, 0, 0, 1, 0]),)  # hand=playable

    def position(self, match: Any, seat: int) -> list[tuple[int, ...]]:
        """Return the seat's lead and the pile's size, each with the count of face-down cards."""
        lead = match.standing(seat) - match.standing(1 - seat)
        left, pile = pack.count(match.slots, pack.STOCK), pack.count(match.slots, pack.TABLE)
        return [(lead // 2, min(left, 12) // 2), (pile // 2, left // 8)]
