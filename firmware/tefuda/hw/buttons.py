"""Buttons: a press counts at its first edge, and waits in a queue until the loop wants it."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from machine import Pin
from micropython import const

from tefuda import board

UP = const(0)
DOWN = const(1)
LEFT = const(2)
RIGHT = const(3)
A = const(4)
B = const(5)
NO_KEY = const(-1)

_BOUNCE_MS = const(20)  # edges this soon after a change are the contacts ringing
_ANSWER_MS = const(10)  # after a press, its pixels come before reading every pin again
_REPEAT_AFTER_MS = const(350)
_REPEAT_MS = const(80)
_QUEUE = const(8)

POLL_MS = const(5)  # how often to poll while `busy`
LONG_WAIT_MS = const(100)
LONG_NAP_MS = const(3)


class Buttons:
    def __init__(self) -> None:
        pull = Pin.PULL_DOWN if board.PRESSED else Pin.PULL_UP
        self._pins = [Pin(number, Pin.IN, pull) for number in board.BUTTONS]
        self._changed = [0] * len(self._pins)
        self._queue = bytearray(_QUEUE)
        self._put = self._taken = 0
        self._ringing = 0
        self._repeater, self._repeat_at, self._pressed_at = NO_KEY, 0, 0
        self._sampling = self._stirred = self._interrupted = False
        self.is_repeat = False  # of the key last returned
        self.down = 0  # a bit for each button
        self.held = 0  # the same, less those that are being ignored
        handler = self._on_edge
        for key, pin in enumerate(self._pins):
            self.down |= (pin.value() == board.PRESSED) << key  # already down: not a press
            pin.irq(handler, Pin.IRQ_FALLING | Pin.IRQ_RISING)

    def close(self) -> None:
        for pin in self._pins:
            pin.irq(None)

    def _on_edge(self, pin: Pin) -> None:
        try:
            self._stirred = True
            if not self._sampling:
                self._sample(self._pins.index(pin), ticks_ms())
        except KeyboardInterrupt:  # a handler's exceptions are swallowed, and this one must not be
            self._interrupted = True

    def _sample(self, key: int, now: int) -> None:
        bit = 1 << key
        if self._ringing & bit:
            if 0 <= ticks_diff(now, self._changed[key]) < _BOUNCE_MS:
                return
            self._ringing ^= bit
        if (self._pins[key].value() == board.PRESSED) << key == self.down & bit:
            return
        self._changed[key] = now
        self._ringing |= bit
        self.down ^= bit
        self.held = self.held & ~bit | self.down & bit
        if self.down & bit and (self._put + 1) % _QUEUE != self._taken:
            self._queue[self._put] = key
            self._put = (self._put + 1) % _QUEUE

    def poll(self, now: int) -> int:
        """The next press or repeat, or NO_KEY."""
        if self._interrupted:
            raise KeyboardInterrupt
        if self._taken == self._put:
            return self._settle(now) if self._stirred or self._ringing or self.held else NO_KEY
        key = self._queue[self._taken]
        self._taken = (self._taken + 1) % _QUEUE
        self._repeater = key if key < A else NO_KEY
        self._pressed_at, self._repeat_at = now, ticks_add(now, _REPEAT_AFTER_MS)
        self.is_repeat = False
        return key

    def _settle(self, now: int) -> int:
        """Catch a level that changed while its contacts rang, and repeat a held direction."""
        if 0 <= ticks_diff(now, self._pressed_at) < _ANSWER_MS:
            return NO_KEY
        self._stirred, self._sampling = False, True
        for key in range(len(self._pins)):
            self._sample(key, ticks_ms())
        self._sampling = False
        key = self._repeater
        if key < 0 or not self.held >> key & 1 or ticks_diff(now, self._repeat_at) < 0:
            return NO_KEY
        self._repeat_at = ticks_add(now, _REPEAT_MS)
        self.is_repeat = True
        return key

    def ignore_held(self) -> None:
        """Whatever is down now does nothing more until it is released."""
        self.held = 0

    def wait(self, ms: int) -> None:
        """Rest until an edge or the time is up. Only a nap's end can notice either."""
        if self._taken != self._put:
            return
        if self._ringing or self.held or self._stirred:
            ms = min(ms, POLL_MS)
        nap = LONG_NAP_MS if ms >= LONG_WAIT_MS else 1
        while ms > 0:
            sleep_ms(nap)
            ms = 0 if self._stirred else ms - nap
