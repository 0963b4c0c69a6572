"""Virtual time, and stand-ins for the `time` and `select` modules that run on it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    class Sleeper(Protocol):
        """Something that sleeps in `Clock.sleep`, and can say when to stop early."""

        def is_woken(self) -> bool: ...


WAITING_MS = 100  # a sleep this long means that the firmware is only waiting for a press
_LONGEST_PAUSE_MS = 1000  # but a shorter `sleep_ms` than this is a driver waiting for its part
_STREAM_POLL = 3  # the `ioctl` request MP_STREAM_POLL
_TICKS = (1 << 30) - 1  # MicroPython's ticks wrap here
_HALF = 1 << 29


class Clock:
    """Virtual time, which passes only while the firmware sleeps or a bus is busy."""

    def __init__(self) -> None:
        self.ms = self._us = 0
        self.origin = 0  # what ticks_ms() read at power-on
        self.alarm = -1  # the ms at which to call on_alarm, where the simulator takes control
        self.on_alarm: Callable[[], object] = lambda: None
        self.stop_when_waiting = False  # call on_alarm once, at the next sleep of WAITING_MS
        self.timer: Any = None  # the firmware's one machine.Timer, while it runs

    def spend(self, us: int) -> None:
        """Advance by `us` microseconds, firing the alarm and the timer as they fall due."""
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
        """Return the ms until the alarm or the timer is due, or `most` if that is less."""
        if self.timer:
            most = min(most, max(self.timer.due - self.ms, 1))
        return min(most, self.alarm - self.ms) if self.alarm > self.ms else most

    def sleep(self, ms: int, sleeper: "Sleeper") -> None:
        """Let `ms` pass, or less if an alarm or the timer wakes the sleeper."""
        end = self.ms + ms
        while self.ms < end and not sleeper.is_woken():
            if ms >= WAITING_MS and self.stop_when_waiting:
                self.stop_when_waiting = False
                self.on_alarm()
            else:
                self.spend(1000 * self._until_alarm(end - self.ms))


class Poll:
    """A stand-in for the object that `select.poll()` returns, for streams written in Python."""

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
        self._clock.sleep(ms, self)


class Select:
    """A stand-in for the `select` module."""

    POLLIN = 1

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def poll(self) -> Poll:
        return Poll(self._clock)


class Time:
    """A stand-in for the `time` module."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.sleep_us = clock.spend

    def sleep_ms(self, ms: int) -> None:
        if ms < _LONGEST_PAUSE_MS:
            self._clock.spend(1000 * (ms - 1 if ms > 1 else ms))  # a Pico's can be 1 ms short
        else:
            self._clock.sleep(ms, self)

    def is_woken(self) -> bool:
        return False

    def ticks_ms(self) -> int:
        return self._clock.origin + self._clock.ms & _TICKS

    def ticks_add(self, ticks: int, delta: int) -> int:
        return ticks + delta & _TICKS

    def ticks_diff(self, later: int, earlier: int) -> int:
        difference = later - earlier & _TICKS
        return difference if difference < _HALF else difference - _TICKS - 1
