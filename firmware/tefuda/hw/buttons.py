"""Keys from buttons on pins. A press counts at its first edge; a release, once it is steady."""

from time import ticks_diff, ticks_ms

from machine import Pin
from micropython import const

from tefuda import board

# Games may import the keys' names from here.
from tefuda.hw.keys import DOWN, FOREVER, LEFT, RIGHT, UP, A, B  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.keys import Keys

_STEADY_MS = const(30)  # worn contacts chatter for 25


class Buttons:
    def __init__(self, keys: "Keys") -> None:
        pull = Pin.PULL_DOWN if board.PRESSED else Pin.PULL_UP
        self._keys = keys
        wired = list(enumerate(board.BUTTONS)) + [(board.STICK_PRESS_KEY, board.STICK_PRESS)]
        self._meanings = bytes(key for key, number in wired if number >= 0)
        self._pins = [Pin(number, Pin.IN, pull) for _, number in wired if number >= 0]
        self._edge_at = [0] * len(self._pins)
        self._gap_ms = [0] * len(self._pins)  # how long it was last up
        # A bit for each button. Only the handler writes the first two, so they cannot race.
        self._open = 0  # its contacts were apart at its last edge
        self._armed = 0  # they have been apart steadily since its last press
        self._down = 0  # pressed, and not yet believed to be released
        handler = self._on_edge
        for button, pin in enumerate(self._pins):
            if pin.value() == board.PRESSED:
                self._down |= 1 << button
                keys.down |= 1 << self._meanings[button]  # already down: not a press
            else:
                self._armed |= 1 << button
            pin.irq(handler, Pin.IRQ_FALLING | Pin.IRQ_RISING)

    def close(self) -> None:
        for pin in self._pins:
            pin.irq(None)

    def _on_edge(self, pin: Pin) -> None:
        try:
            self._note_edge(self._pins.index(pin), pin.value() == board.PRESSED)
        except KeyboardInterrupt:
            self._keys.interrupted = True
        self._keys.stirred = True

    def _note_edge(self, button: int, closed: bool) -> None:
        now, bit = ticks_ms(), 1 << button
        quiet_ms = ticks_diff(now, self._edge_at[button])  # negative after 6.2 days
        if self._open & bit and not 0 <= quiet_ms < _STEADY_MS:
            self._armed |= bit
            self._gap_ms[button] = quiet_ms
        self._edge_at[button] = now
        self._open = self._open & ~bit if closed else self._open | bit
        if board.STICK_X < 0:  # then the first four buttons are the directions
            self._keys.doubtful = self._open
        if closed and self._armed & bit:
            self._armed ^= bit
            self._down |= bit
            self._keys.press(self._meanings[button], self._gap_ms[button])

    def step(self, now: int) -> int:
        """Believe the releases that have lasted."""
        rest, opening = FOREVER, self._open & self._down
        for button in range(len(self._pins) if opening else 0):
            if opening >> button & 1:
                left = _STEADY_MS - ticks_diff(now, self._edge_at[button])
                if left <= 0:
                    self._down &= ~(1 << button)
                    self._keys.release(self._meanings[button])
                rest = min(rest, max(left, 0))
        return rest
