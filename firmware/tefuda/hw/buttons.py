"""The push buttons, read by pin interrupts."""

from time import ticks_diff, ticks_ms

from machine import Pin
from micropython import const, schedule

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.keys import Keys

_DEBOUNCE_MS = const(30)  # worn contacts chatter for 25
_RECHECK_MS = const(120)  # while a button is down, in case the interrupt of its release is lost


class Buttons:
    """Debounces the buttons, and passes their presses and releases to `Keys`.

    A press counts at its first edge, so it adds no delay. A release counts once the contacts
    have stayed open for `_DEBOUNCE_MS`. MicroPython drops an interrupt if eight are waiting
    already, so the main loop also reads the pins.
    """

    def __init__(self, keys: "Keys") -> None:
        pull = Pin.PULL_DOWN if board.PRESSED else Pin.PULL_UP
        self._keys = keys
        wired = list(enumerate(board.BUTTONS)) + [(board.STICK_PRESS_KEY, board.STICK_PRESS)]
        self._key_of = bytes(key for key, number in wired if number >= 0)
        self._pins = [Pin(number, Pin.IN, pull) for _, number in wired if number >= 0]
        self._edge_at = [0] * len(self._pins)
        # Sets of buttons, as a bit for each. Only the handler writes the first two: no race.
        self._open = 0  # its contacts were open at its last edge
        self._ready = 0  # its last release was debounced, so closing is a new press
        self._down = 0  # pressed, and not yet reported to `Keys` as released
        self._handler = self._on_edge  # made once, since making a bound method allocates
        for button, pin in enumerate(self._pins):
            if pin.value() == board.PRESSED:
                self._down |= 1 << button
                keys.down |= 1 << self._key_of[button]  # already down: not a press
            else:
                self._open |= 1 << button
                self._ready |= 1 << button
            pin.irq(self._handler, Pin.IRQ_FALLING | Pin.IRQ_RISING)

    def close(self) -> None:
        """Switch the interrupts off."""
        for pin in self._pins:
            pin.irq(None)

    def _on_edge(self, pin: Pin) -> None:
        """Handle any button's interrupt. It is a soft one, run between two bytecodes."""
        try:
            self._note_edge(self._pins.index(pin), pin.value() == board.PRESSED)
        except KeyboardInterrupt:
            self._keys.interrupted = True
        self._keys.has_event = True

    def _note_edge(self, button: int, closed: bool) -> None:
        now, bit = ticks_ms(), 1 << button
        quiet_ms = ticks_diff(now, self._edge_at[button])  # negative after 6.2 days
        if self._open & bit and not 0 <= quiet_ms < _DEBOUNCE_MS:
            self._ready |= bit
        self._edge_at[button] = now
        self._open = self._open & ~bit if closed else self._open | bit
        if board.STICK_X < 0:  # then the first four buttons are the directions
            self._keys.maybe_released = self._open
        if closed and self._ready & bit:
            self._ready ^= bit
            self._down |= bit
            self._keys.press(self._key_of[button])

    def step(self, now: int) -> int:
        """Report each release that has lasted long enough. Return the ms until the next may."""
        idle_ms = _RECHECK_MS if self._down else MAX_IDLE_MS
        for button in range(len(self._pins)):
            if self._open >> button & 1 == (self._pins[button].value() == board.PRESSED):
                self._repeat_interrupt(button)  # the pin has changed, and the handler missed it
            elif (self._open & self._down) >> button & 1:
                left = _DEBOUNCE_MS - ticks_diff(now, self._edge_at[button])
                if left <= 0:
                    self._down &= ~(1 << button)
                    self._keys.release(self._key_of[button])
                idle_ms = min(idle_ms, max(left, 0))
        return idle_ms

    def _repeat_interrupt(self, button: int) -> None:
        """Run the handler as an interrupt would, so that no real one can interrupt it."""
        try:
            schedule(self._handler, self._pins[button])
        except RuntimeError:  # the queue is still full; the next step will try again
            pass
