"""The piezo. A tune is a tuple of hertz, milliseconds, hertz, ...; 0 Hz is a rest."""

from time import ticks_add, ticks_diff, ticks_ms

from machine import PWM, Pin
from micropython import const

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS

_DUTIES = const((0, 1500, 6000, 32768))  # by level


class Piezo:
    """Plays a tune with PWM, one note for each `step`, so that it never blocks."""

    def __init__(self) -> None:
        self.level = 0  # the volume, from 0 (off) to 3
        self._pwm = PWM(Pin(board.PIEZO), freq=1000, duty_u16=0) if board.PIEZO >= 0 else None
        self._amplifier = (
            Pin(board.PIEZO_ENABLE, Pin.OUT, value=0) if board.PIEZO_ENABLE >= 0 else None
        )
        self._tune: tuple[int, ...] = ()
        self._next = self._until = 0

    def play(self, tune: "tuple[int, ...]") -> None:
        """Start a tune, in place of any that is playing."""
        self._tune, self._next, self._until = tune, 0, ticks_ms()
        self._amplify(self.level > 0)
        self.step(self._until)

    def step(self, now: int) -> int:
        """Move on to the next note if it is due; return the time until the one after."""
        if not self._tune or not self._pwm:
            return MAX_IDLE_MS
        left = ticks_diff(self._until, now)
        if left > 0:
            return left
        if self._next == len(self._tune):
            self.silence()
            return MAX_IDLE_MS
        hertz, left = self._tune[self._next], self._tune[self._next + 1]
        self._next += 2
        self._until = ticks_add(now, left)
        if hertz:
            self._pwm.freq(hertz)
        self._pwm.duty_u16(_DUTIES[self.level] if hertz else 0)
        return left

    def silence(self) -> None:
        self._tune = ()
        self._amplify(False)
        if self._pwm:
            self._pwm.duty_u16(0)

    def _amplify(self, on: bool) -> None:
        if self._amplifier:
            self._amplifier.value(on)
