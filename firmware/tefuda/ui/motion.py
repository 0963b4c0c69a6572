"""Time on a table: a pause, an animation or a flight; and the order in which cards arrive."""

from micropython import const

from tefuda.pack import FRESH, NO_CARD, OWNER, TABLE

FRAME_MS = const(15)

_QUARTERS = const(4)  # time is kept in quarter milliseconds, for the sake of the paces
_MOST_SEATS = const(4)


class Motion:
    def __init__(self) -> None:
        self.card = NO_CARD  # in flight
        self.parts = 0  # to repaint in each frame
        self.left = self._length = 0
        self._from_x = self._from_y = self._to_x = self._to_y = 0
        self._last_served = 0

    def wait(self, ms: int) -> None:
        self.left = self._length = _QUARTERS * ms

    def aim(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self._from_x, self._from_y = x, y
        self._to_x, self._to_y = to_x, to_y

    def x(self) -> int:
        return self.between(self._from_x, self._to_x)

    def y(self) -> int:
        return self.between(self._from_y, self._to_y)

    def between(self, start: int, end: int) -> int:
        """Where a number has got to. It slows as it arrives, with the square of the time left."""
        time_left = max(self.left, 0) * 64 // max(self._length, 1)  # in 64ths
        return end + ((start - end) * time_left // 8 * time_left + 256) // 512

    def arriving(self, slots: bytearray) -> int:
        """The next card to be delivered, going round the seats and then to the table."""
        chosen, soonest = NO_CARD, _MOST_SEATS + 1
        card = 0
        for slot in slots:
            if slot & FRESH:
                owner = slot & OWNER
                turns = (owner - self._last_served - 1) % _MOST_SEATS
                if owner == TABLE:
                    turns = _MOST_SEATS
                if turns < soonest:
                    chosen, soonest = card, turns
            card += 1
        return chosen

    def land(self, slots: bytearray, card: int) -> None:
        slots[card] &= ~FRESH
        self._last_served = slots[card] & OWNER
