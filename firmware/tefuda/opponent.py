"""A strategy in a seat, and the screen between it and all that the seat cannot see."""

from tefuda.chance import LARGEST, Chance
from tefuda.pack import OWNER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from tefuda.match import Match

    # A generator that lasts the match, so that a turn allocates nothing. Each time it is
    # resumed it does a few milliseconds' work, and yields THINKING or its move.
    Strategy = Callable[[Any, bytearray, Chance], Iterator[int]]


class Opponent:
    """Nothing that the strategy is handed is shared with the match, or leads to it."""

    def __init__(self, match: "Match", strategy: "Strategy", luck: Chance) -> None:
        self._match, self._luck = match, luck
        self._chance = Chance(b"")
        self._view = type(match)(bytes(match.options), self._chance)
        self._held = bytearray(OWNER + 1)
        self._thoughts = strategy(self._view, self._held, self._chance)

    def look(self) -> "Iterator[int]":
        """Show the strategy what the seat on turn can see, and return its thoughts.

        Its generator starts afresh from one number of `luck`, so it has no state to save.
        """
        self._chance.restart(self._luck.below(LARGEST))
        self._match.reveal(self._view, self._held)
        return self._thoughts
