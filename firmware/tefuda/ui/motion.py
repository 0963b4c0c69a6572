"""The timer behind a table's pauses and animations."""

from micropython import const

from tefuda.pack import NO_CARD
from tefuda.ui.screen import NORMAL_PACE

FRAME_MS = const(15)


class Motion:
    """One pause or animation. The table counts `time_left` down, by the pace for each ms."""

    def __init__(self) -> None:
        self.time_left = self._length = 0
        self.parts = 0  # to repaint in each frame
        self.card = NO_CARD  # in flight
        self.from_x = self.from_y = self.to_x = self.to_y = 0

    def start(self, ms: int) -> None:
        """Start the timer. It runs for `ms` at the normal pace."""
        self.time_left = self._length = NORMAL_PACE * ms

    def between(self, start: int, end: int) -> int:
        """Return how far a number has got on its way from `start` to `end`.

        It eases out: the distance left shrinks with the square of the time left.
        """
        share = max(self.time_left, 0) * 64 // max(self._length, 1)  # of the time, in 64ths
        return end + ((start - end) * share // 8 * share + 256) // 512
