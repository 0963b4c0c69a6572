"""How most sharp opponents compare moves.

A strategy has a list of questions to put to each move. Each answer is two small numbers,
which pick a weight from that question's 6 by 6 table; the heaviest move is chosen.
`tools/tune.py` finds the weights.
"""

from micropython import const

SIDE = const(6)
ZERO = const(128)  # the byte for no weight either way
_LOWEST_SCORE = const(-100_000)


class Scale:
    def __init__(self, weights: bytes) -> None:
        self.weights = weights
        self.offset = self.total = self.move = 0
        self.best = _LOWEST_SCORE

    def weigh(self, row: int, column: int) -> None:
        """Answer the next question. Anything past the table's edge counts as its edge."""
        if row >= SIDE:
            row = SIDE - 1
        if column >= SIDE:
            column = SIDE - 1
        self.total += self.weights[self.offset + row * SIDE + column] - ZERO
        self.offset += SIDE * SIDE

    def turn_to(self, table: int) -> None:
        """Go on from that question: those passed over have no bearing on this move."""
        self.offset = table * SIDE * SIDE

    def offer(self, move: int) -> None:
        """End the questions about `move`."""
        if self.total > self.best:
            self.best, self.move = self.total, move
        self.offset = self.total = 0

    def choose(self) -> int:
        """The best move offered since the last choice; of equals, the first."""
        self.best = _LOWEST_SCORE
        return self.move
