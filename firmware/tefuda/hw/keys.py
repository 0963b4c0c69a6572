"""The six keys, whatever they are wired to. A press waits in a queue until the loop wants it."""

from io import IOBase
from select import POLLIN, poll
from time import ticks_add, ticks_diff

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

FOREVER = const(3000)  # as a time to rest: nothing is due

_REPEAT_AFTER_MS = const(350)
_REPEAT_MS = const(80)
_GESTURE_MS = const(500)  # taps of one key with less than this between them are one gesture
_OPPOSITE = const(UP ^ DOWN)
_QUEUE = const(8)
_SAME_GESTURE = const(0x80)  # beside a key in the queue
_STREAM_POLL = const(3)


class Keys(IOBase):
    """Sources call `press` and `release`, from interrupts too.

    It is a stream only so that it can be polled: `sleep_ms` would not end at an interrupt.
    """

    def __init__(self) -> None:
        self.down = 0  # a bit for each key
        self.held = 0  # the same, less those that are being ignored
        self.doubtful = 0  # those that may just have been released, and so do not repeat
        self.turned = False  # the console is held upside down
        self.is_repeat = False  # of the key last returned
        self.spent = False  # the gesture that it belongs to has done something already
        self.stirred = False  # a source has news, so the loop must not rest
        self.interrupted = False  # Ctrl-C came inside a handler, which swallows exceptions
        self._queue = bytearray(_QUEUE)
        self._put = self._taken = 0
        self._last = self._repeater = NO_KEY
        self._repeat_at = 0
        self._poller = poll()
        self._poller.register(self, POLLIN)

    def press(self, key: int, gap_ms: int = _GESTURE_MS) -> None:
        """`gap_ms` is how long the key was up."""
        same = key == self._last and 0 <= gap_ms < _GESTURE_MS
        self._last = key
        self.down |= 1 << key
        self.held |= 1 << key
        self.stirred = True
        if (self._put + 1) % _QUEUE != self._taken:
            self._queue[self._put] = key | _SAME_GESTURE * same
            self._put = (self._put + 1) % _QUEUE

    def release(self, key: int) -> None:
        self.down &= ~(1 << key)
        self.held &= ~(1 << key)

    def ignore_held(self) -> None:
        """Whatever is down now does nothing more until it is released."""
        self.held = 0

    def spend(self) -> None:
        """The gesture has done its work, and holding on does no more."""
        self.spent = True
        self.ignore_held()

    def meaning(self, key: int) -> int:
        """What a key that is wired so stands for; and the reverse."""
        return key ^ _OPPOSITE if self.turned and key < A else key

    def take(self, now: int) -> int:
        """The next press or repeat, or NO_KEY."""
        self.stirred = False
        if self._taken != self._put:
            entry = self._queue[self._taken]
            key = entry & ~_SAME_GESTURE
            self.spent = self.spent and entry & _SAME_GESTURE > 0
            self._taken = (self._taken + 1) % _QUEUE
            self._repeater = key if key < A else NO_KEY
            self._repeat_at, self.is_repeat = ticks_add(now, _REPEAT_AFTER_MS), False
            return self.meaning(key)
        if self.interrupted:
            raise KeyboardInterrupt
        # The queue once more: a press that has only just come in looks like a key long held.
        if self.held and self._until_repeat(now) <= 0 and self._taken == self._put:
            self._repeat_at, self.is_repeat = ticks_add(now, _REPEAT_MS), True
            return self.meaning(self._repeater)
        return NO_KEY

    def step(self, now: int) -> int:
        return 0 if self._taken != self._put else max(self._until_repeat(now), 0)

    def _until_repeat(self, now: int) -> int:
        if self._repeater == NO_KEY or not (self.held & ~self.doubtful) >> self._repeater & 1:
            return FOREVER
        return ticks_diff(self._repeat_at, now)

    def watch(self, stream: "Any", wanted: bool) -> None:
        """Whether bytes on another stream end a rest too."""
        if wanted:
            self._poller.register(stream, POLLIN)
        else:
            self._poller.unregister(stream)

    def wait(self, ms: int) -> None:
        """Rest until a source stirs or the time is up."""
        self._poller.ipoll(ms)

    def ioctl(self, request: int, flags: int) -> int:
        # The first test is also where MicroPython runs a handler that is still pending.
        return flags if request == _STREAM_POLL and self.stirred else 0
