"""A seat played by the console, and the screen between it and the hidden cards."""

from tefuda.pack import OWNER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from tefuda.chance import Chance
    from tefuda.match import Match

    # A generator that lasts the match, so that a turn allocates nothing. Each time it is
    # resumed it does a few milliseconds' work, and yields THINKING or its move.
    Strategy = Callable[[Any, bytearray, Chance], Iterator[int]]


class Opponent:
    def __init__(self, match: "Match", strategy: "Strategy", chance: "Chance") -> None:
        self.match = match
        self.view = type(match)(match.options, chance)
        self.held = bytearray(OWNER + 1)
        self.thoughts = strategy(self.view, self.held, chance)

    def look(self) -> "Iterator[int]":
        """Show the strategy what the seat on turn can see, and return its thoughts."""
        self.match.reveal(self.view, self.held)
        return self.thoughts
