"""The base class of a game's training settings, which `tools/tune.py` reads."""

from __future__ import annotations

from typing import Any

from host_sim.gamekit import registry


class Lesson:
    """How to train one game's weights: against whom, with which options, and for what reward.

    A game may extend this as `Lesson` in its `host/lesson.py`. Everything has a default.
    """

    player = "sharp"  # the module to train; its strategy must choose by its `Scale` alone
    rounds = 100_000  # how many to play, unless `--rounds` is given
    # Each match takes one rival and one set of option bytes at random. Repeats add weight.
    rivals = ("classic",) * 6 + ("sensible",) * 3 + ("random",)
    options: tuple[bytes, ...] = (bytes(6),)

    def reward(self, match: Any, seat: int) -> float:
        """Return how well a seat did in the round just ended.

        The default is 1 for the only winner, 0 for a shared first place, and -1 otherwise.
        """
        winners = match.winners()
        return 1.0 if winners == 1 << seat else 0.0 if winners >> seat & 1 else -1.0

    def position(self, match: Any, seat: int) -> list[tuple[int, ...]]:
        """Return the features from which the critic estimates a seat's reward, before its move.

        The critic learns a value for each distinct tuple at each index of the list, and sums them.
        It is used only in training, so it may look at hidden cards.
        """
        return [()]  # every position looks alike


def lesson_of(game: str) -> Lesson:
    """Return a game's own `Lesson`, or the default one."""
    kind: type[Lesson] = registry.current().host_definition(game, "lesson", "Lesson") or Lesson
    return kind()
