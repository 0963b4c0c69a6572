"""A computer player."""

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
    """Runs a strategy on a private view of the match, which has only what its seat can see.

    Nothing that the strategy is given is shared with the match, or refers to it.
    """

    def __init__(self, match: "Match", strategy: "Strategy", seeds: Chance) -> None:
        self._match, self._seeds = match, seeds
        self._chance = Chance(b"")
        self._view = type(match)(bytes(match.options), self._chance)
        self._held = bytearray(OWNER + 1)
        self.generator = strategy(self._view, self._held, self._chance)

    def start_turn(self) -> "Iterator[int]":
        """Update the view for the seat on turn, and return the strategy's generator to resume.

        Its random numbers start afresh from one number of `seeds`, so there is no state to save.
        """
        self._chance.reseed(self._seeds.below(LARGEST))
        self._match.reveal(self._view, self._held)
        return self.generator
