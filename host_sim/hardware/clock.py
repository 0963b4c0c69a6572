"""Virtual time, and the `time` and `select` modules that read and spend it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    class Sleeper(Protocol):
        def is_woken(self) -> bool: ...


WAITING_MS = 100  # a rest this long means that only a press can change anything
_STREAM_POLL = 3
_TICKS = (1 << 30) - 1  # MicroPython's ticks wrap here
_HALF = 1 << 29


class Clock:
    """Time passes only while the firmware sleeps or the bus is busy."""

    def __init__(self) -> None:
        self.ms = self._us = 0
        self.origin = 0  # what ticks_ms() read at power-on
        self.alarm = -1
        self.on_alarm: Callable[[], object] = lambda: None
        self.stop_when_waiting = False
        self.timer: Any = None  # the firmware's one machine.Timer, while it runs

    def spend(self, us: int) -> None:
        self._us += us
        while self._us >= 1000:
            ms = self._until_alarm(self._us // 1000)
            self._us -= 1000 * ms
            self.ms += ms
            if self.ms == self.alarm:
                self.on_alarm()
            if self.timer and self.ms >= self.timer.due:
                self.timer.fire()

    def _until_alarm(self, most: int) -> int:
        if self.timer:
            most = min(most, max(self.timer.due - self.ms, 1))
        return min(most, self.alarm - self.ms) if self.alarm > self.ms else most

    def rest(self, ms: int, sleeper: "Sleeper") -> None:
        """Let time pass until the sleeper is woken, which only an alarm or a timer can do."""
        end = self.ms + ms
        while self.ms < end and not sleeper.is_woken():
            if ms >= WAITING_MS and self.stop_when_waiting:
                self.stop_when_waiting = False
                self.on_alarm()
            else:
                self.spend(1000 * self._until_alarm(end - self.ms))


class Poll:
    """`select.poll()`, for streams that are written in Python."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._streams: list[Any] = []

    def register(self, stream: "Any", events: int) -> None:
        self._streams.append(stream)

    def unregister(self, stream: "Any") -> None:
        self._streams.remove(stream)

    def is_woken(self) -> bool:
        for stream in self._streams:  # noqa: SIM110 - a generator would allocate
            if stream.ioctl(_STREAM_POLL, Select.POLLIN):
                return True
        return False

    def ipoll(self, ms: int) -> None:
        self._clock.rest(ms, self)


class Select:
    POLLIN = 1

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def poll(self) -> Poll:
        return Poll(self._clock)


class Time:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.sleep_us = clock.spend

    def sleep_ms(self, ms: int) -> None:
        self._clock.rest(ms, self)

    def is_woken(self) -> bool:
        return False

    def ticks_ms(self) -> int:
        return self._clock.origin + self._clock.ms & _TICKS

    def ticks_add(self, ticks: int, delta: int) -> int:
        return ticks + delta & _TICKS

    def ticks_diff(self, later: int, earlier: int) -> int:
        difference = later - earlier & _TICKS
        return difference if difference < _HALF else difference - _TICKS - 1
