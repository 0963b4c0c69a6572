"""The queue of key presses, between the interrupt handlers and the main loop."""

from io import IOBase
from select import POLLIN, poll
from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UP = const(0)
DOWN = const(1)
LEFT = const(2)
RIGHT = const(3)
A = const(4)
B = const(5)
NO_KEY = const(-1)

MAX_IDLE_MS = const(3000)  # the main loop's longest wait; it is returned to say "nothing is due"

_REPEAT_AFTER_MS = const(350)
_REPEAT_MS = const(80)
_GESTURE_MS = const(500)
_PAUSE_MS = const(1000)
_OPPOSITE = const(UP ^ DOWN)  # ^ a direction gives the opposite direction
_QUEUE_SIZE = const(8)
_SAME_GESTURE = const(0x80)  # flags on a key in the queue
_AFTER_PAUSE = const(0x40)
_STREAM_POLL = const(3)  # MicroPython's ioctl request


class Keys(IOBase):
    """Queues key presses, repeats a held direction, and wakes the main loop.

    `Buttons` and `Stick` call `press` and `release`, also from interrupts. The main loop calls
    `next_key` and `wait`.

    A gesture is a run of taps on one key, each within half a second of the last release. Once a
    gesture has been consumed, a table ignores the rest of it, so a double tap makes one move.
    A pause is a full second with A up. Only an A that follows one may show a hidden hand.

    This is a stream only so that it can be polled: `sleep_ms` would not end at an interrupt.
    """

    def __init__(self) -> None:
        # Sets of keys, as a bit for each
        self.down = 0
        self.held = 0  # the same as `down`, less those that are ignored until their release
        self.maybe_released = 0  # still being debounced, and so not repeated

        self.upside_down = False  # whether the directions are reversed
        self.is_repeat = False  # whether the key last returned came from auto-repeat
        self.is_consumed = False  # whether that key's gesture has already had its effect
        self.is_after_pause = False  # whether that key followed a pause
        self.has_event = False  # set by a handler, to end `wait`
        self.interrupted = False  # Ctrl-C came inside a handler, which would swallow it
        self._queue = bytearray(_QUEUE_SIZE)  # a ring buffer
        self._head = self._tail = 0  # where the next key is put, and where it is taken
        self._last = self._repeat_key = NO_KEY
        self._repeat_at = 0
        self._a_released_at = ticks_add(ticks_ms(), -_PAUSE_MS)
        self._poller = poll()
        self._poller.register(self, POLLIN)

    def press(self, key: int, gap_ms: int = _GESTURE_MS) -> None:
        """Queue a press, unless the queue is full. `gap_ms` is how long the key was up."""
        same = key == self._last and 0 <= gap_ms < _GESTURE_MS
        flags = _SAME_GESTURE * same | _AFTER_PAUSE * (key == A and not self.until_pause())
        self._last = key
        self.down |= 1 << key
        self.held |= 1 << key
        self.has_event = True
        if (self._head + 1) % _QUEUE_SIZE != self._tail:
            self._queue[self._head] = key | flags
            self._head = (self._head + 1) % _QUEUE_SIZE

    def release(self, key: int, released_at: int = 0) -> None:
        """Note that a key is up. For A, `released_at` is when its contacts opened, in ticks."""
        if key == A:
            self._a_released_at = released_at
        self.down &= ~(1 << key)
        self.held &= ~(1 << key)

    def ignore_held(self) -> None:
        """Make the keys that are down now do nothing more until they are released."""
        self.held = 0

    def consume(self) -> None:
        """Mark the current gesture as having had its effect, and ignore the keys that are held."""
        self.is_consumed = True
        self.ignore_held()

    def until_new_gesture(self) -> int:
        """Return the ms until a press of A would not be part of a consumed gesture; 0 if now."""
        return self._until_a_is_up_for(_GESTURE_MS) if self.is_consumed and self._last == A else 0

    def until_pause(self) -> int:
        """Return the ms until a press of A would follow a pause; 0 if now."""
        return self._until_a_is_up_for(_PAUSE_MS)

    def _until_a_is_up_for(self, ms: int) -> int:
        if self.down >> A & 1:
            return ms
        up_ms = ticks_diff(ticks_ms(), self._a_released_at)  # negative after 6.2 days
        return ms - up_ms if 0 <= up_ms < ms else 0

    def orient(self, key: int) -> int:
        """Return the opposite direction if the console is upside down, or else the same key."""
        return key ^ _OPPOSITE if self.upside_down and key < A else key

    def next_key(self, now: int) -> int:
        """Return the next press or auto-repeat, or NO_KEY."""
        self.has_event = False
        if self._tail != self._head:
            entry = self._queue[self._tail]
            key = entry & ~(_SAME_GESTURE | _AFTER_PAUSE)
            self.is_after_pause = entry & _AFTER_PAUSE > 0
            self.is_consumed = self.is_consumed and entry & _SAME_GESTURE > 0
            self._tail = (self._tail + 1) % _QUEUE_SIZE
            self._repeat_key = key if key < A else NO_KEY
            self._repeat_at, self.is_repeat = ticks_add(now, _REPEAT_AFTER_MS), False
            return self.orient(key)
        if self.interrupted:
            raise KeyboardInterrupt
        # Check the queue again: a press that has only just come in looks like a key long held.
        if self.held and self._until_repeat(now) <= 0 and self._tail == self._head:
            self._repeat_at, self.is_repeat = ticks_add(now, _REPEAT_MS), True
            return self.orient(self._repeat_key)
        return NO_KEY

    def step(self, now: int) -> int:
        """Return the ms until `next_key` has something to return."""
        return 0 if self._tail != self._head else max(self._until_repeat(now), 0)

    def _until_repeat(self, now: int) -> int:
        key = self._repeat_key
        if key == NO_KEY or not (self.held & ~self.maybe_released) >> key & 1:
            return MAX_IDLE_MS
        return ticks_diff(self._repeat_at, now)

    def wake_on(self, stream: "Any", wanted: bool) -> None:
        """Choose whether bytes that arrive on another stream also end `wait`."""
        if wanted:
            self._poller.register(stream, POLLIN)
        else:
            self._poller.unregister(stream)

    def wait(self, ms: int) -> None:
        """Sleep until a key changes or the time is up.

        The poller calls `ioctl` again after each interrupt, and returns once that reports an event.
        """
        self._poller.ipoll(ms)

    def ioctl(self, request: int, flags: int) -> int:
        """Tell the poller whether there is an event."""
        # The first test is also where MicroPython runs a handler that is still pending.
        return flags if request == _STREAM_POLL and self.has_event else 0
