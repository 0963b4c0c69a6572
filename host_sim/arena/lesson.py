"""What `tools/tune.py` asks of a game, whose `host/lesson.py` may extend it."""

from __future__ import annotations

from typing import Any

from host_sim.gamekit import registry


class Lesson:
    """What to practise, what counts as doing well, and what the critic may look at."""

    player = "sharp"  # the module whose strategy chooses by the Scale alone
    rounds = 100_000
    rivals = ("classic",) * 6 + ("sensible",) * 3 + ("random",)
    options: tuple[bytes, ...] = (bytes(6),)

    def reward(self, match: Any, seat: int) -> float:
        winners = match.winners()
        return 1.0 if winners == 1 << seat else 0.0 if winners >> seat & 1 else -1.0

    def position(self, match: Any, seat: int) -> list[tuple[int, ...]]:
        return [()]  # every position looks alike


def lesson_of(game: str) -> Lesson:
    kind: type[Lesson] = registry.current().host_definition(game, "lesson", "Lesson") or Lesson
    return kind()
