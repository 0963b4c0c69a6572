"""Linear evaluation of moves, used by the sharp players of UNO, Forty-One and Pig's Tail.

A strategy describes a move by a fixed sequence of features. Each feature is a pair of numbers
from 0 to 5, which selects one weight from that feature's own 6 by 6 table. The move's score is
the sum of those weights, and the highest score is chosen.

`tools/tune.py` learns the weights and writes them to the game's `weights.py`. They are matched
to the features by position, so changing or reordering the features means tuning again.
"""

from micropython import const

SIDE = const(6)  # rows, and columns, in a table
ZERO = const(128)  # a weight is stored as a byte, with this added
_LOWEST_SCORE = const(-100_000)


class Scale:
    """Scores candidate moves from tables of weights, and remembers the best.

    For each move, call `weigh` once per feature and then `offer`. Finally call `choose`.
    """

    def __init__(self, weights: bytes) -> None:
        self.weights = weights
        self.offset = self.total = self.move = 0
        self.best = _LOWEST_SCORE

    def weigh(self, row: int, column: int) -> None:
        """Add a weight from the current table to `total`, and advance to the next table.

        A row or column above 5 counts as 5. Neither may be negative.
        """
        if row >= SIDE:
            row = SIDE - 1
        if column >= SIDE:
            column = SIDE - 1
        self.total += self.weights[self.offset + row * SIDE + column] - ZERO
        self.offset += SIDE * SIDE

    def turn_to(self, table: int) -> None:
        """Skip to the table with this index, past features that do not apply to the move."""
        self.offset = table * SIDE * SIDE

    def offer(self, move: int) -> None:
        """Finish scoring `move`, keep it if it is the best so far, and reset for the next."""
        if self.total > self.best:
            self.best, self.move = self.total, move
        self.offset = self.total = 0

    def choose(self) -> int:
        """Return the best move offered since the last call. The earliest wins a tie."""
        self.best = _LOWEST_SCORE
        return self.move
