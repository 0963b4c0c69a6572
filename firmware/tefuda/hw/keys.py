"""The queue of key presses, between the interrupt handlers and the main loop."""

from io import IOBase
from select import POLLIN, poll
from time import ticks_add, ticks_diff

from micropython import const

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
_OPPOSITE = const(UP ^ DOWN)  # ^ a direction gives the opposite direction
_QUEUE_SIZE = const(8)
_STREAM_POLL = const(3)  # MicroPython's ioctl request


class Keys(IOBase):
    """Queues key presses, repeats a held direction, and wakes the main loop.

    `Buttons` and `Stick` call `press` and `release`, also from interrupts. The main loop calls
    `next_key` and `wait`.

    This is a stream only so that it can be polled: `sleep_ms` would not end at an interrupt.
    """

    def __init__(self) -> None:
        # Sets of keys, as a bit for each
        self.down = 0
        self.held = 0  # the same as `down`, less those that are ignored until their release
        self.maybe_released = 0  # still being debounced, and so not repeated

        self.upside_down = False  # whether the directions are reversed
        self.is_repeat = False  # whether the key last returned came from auto-repeat
        self.has_event = False  # set by a handler, to end `wait`
        self.interrupted = False  # Ctrl-C came inside a handler, which would swallow it
        self._queue = bytearray(_QUEUE_SIZE)  # a ring buffer
        self._head = self._tail = 0  # where the next key is put, and where it is taken
        self._repeat_key = NO_KEY
        self._repeat_at = 0
        self.poller = poll()  # bytes on any other stream that is registered also end `wait`
        self.poller.register(self, POLLIN)

    def press(self, key: int) -> None:
        """Queue a press, unless the queue is full."""
        self.down |= 1 << key
        self.held |= 1 << key
        self.has_event = True
        if (self._head + 1) % _QUEUE_SIZE != self._tail:
            self._queue[self._head] = key
            self._head = (self._head + 1) % _QUEUE_SIZE

    def release(self, key: int) -> None:
        """Note that a key is up."""
        self.down &= ~(1 << key)
        self.held &= ~(1 << key)

    def ignore_held(self) -> None:
        """Make the keys that are down now do nothing more until they are released."""
        self.held = 0

    def orient(self, key: int) -> int:
        """Return the opposite direction if the console is upside down, or else the same key."""
        return key ^ _OPPOSITE if self.upside_down and key < A else key

    def next_key(self, now: int) -> int:
        """Return the next press or auto-repeat, or NO_KEY."""
        self.has_event = False
        if self._tail != self._head:
            key = self._queue[self._tail]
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

    def wait(self, ms: int) -> None:
        """Sleep until a key changes or the time is up.

        The poller calls `ioctl` again after each interrupt, and returns once that reports an event.
        """
        self.poller.ipoll(ms)

    def ioctl(self, request: int, flags: int) -> int:
        """Tell the poller whether there is an event."""
        # The first test is also where MicroPython runs a handler that is still pending.
        return flags if request == _STREAM_POLL and self.has_event else 0
