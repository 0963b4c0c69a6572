"""The two services that decide whether the panel is lit.

`Glass` looks for it until it answers, and keeps it set up. `Standby` dims it, sleeps, and
watches the battery.
"""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.hw.panel import RESET_MS
from tefuda.ui import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.power import Power
    from tefuda.shell.console import Console

_RETRY_MS = const(120)
_RETRY_ASLEEP_MS = const(1000)
_CHECK_MS = const(MAX_IDLE_MS)
_LULL_MS = const(200)
_LATEST_MS = const(500)
_QUIET_ATTEMPTS = const(8)  # a panel may be slower to start than the Pico
_DIM_MS = const(30_000)
_SLEEP_MS = const(120_000)
_DIM_CONTRAST = const(4)
_RECOVERY_MILLIVOLTS = const(100)  # so that the mark does not flicker at the threshold

# What comes next
_HOLD_RESET = const(0)
_RELEASE_RESET = const(1)
_CONNECT = const(2)
_CHECK = const(3)
_NOTHING = const(4)


class Glass:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._attempts = 0  # since the panel last took a whole picture
        self.connect()

    def connect(self) -> None:
        """Start afresh. The reset pulse passes while the loop does other things."""
        self._console.panel.ready = False
        self._next, self._at = _HOLD_RESET, ticks_ms()
        self.step(self._at)

    def step(self, now: int) -> int:
        if self._next >= _CHECK and not self._console.panel.ready:
            self._next, self._at = _HOLD_RESET, now
        if self._next == _NOTHING:
            return MAX_IDLE_MS
        rest = ticks_diff(self._at, now)
        if rest > 0:
            return rest
        if self._next == _CHECK and rest > -_LATEST_MS:  # it can wait for a lull in the presses
            rest = _LULL_MS - ticks_diff(now, self._console.standby.touched)
            if 0 < rest <= _LULL_MS:
                return rest
        pause = self._advance()
        self._at = ticks_add(ticks_ms(), pause)
        return 0 if self._console.panel.has_unsent() else pause

    def _advance(self) -> int:
        """Returns how long to leave the panel alone."""
        panel = self._console.panel
        if self._next == _CHECK:
            return self._check()
        if self._next == _CONNECT:
            return self._try()
        panel.hold_reset(self._next == _HOLD_RESET)
        self._next += 1
        return RESET_MS if board.RESET >= 0 else 0

    def _check(self) -> int:
        """A dip in the supply resets a panel without a word, and noise can swallow a command."""
        panel = self._console.panel
        self._attempts = 0
        if self._console.standby.asleep:
            panel.switch_off()
            self._next = _NOTHING if panel.ready else _CHECK
        elif not panel.reports_on():
            panel.resend()
        return _CHECK_MS if panel.ready else 0

    def _try(self) -> int:
        console = self._console
        missed = self._attempts - _QUIET_ATTEMPTS
        self._attempts += 1
        if console.panel.connect():
            self._next = _CHECK
            if missed > 0:  # somebody has just plugged it in
                console.standby.wake(ticks_ms())  # which may begin all this again
            return _CHECK_MS if self._next == _CHECK else RESET_MS
        self._next = _HOLD_RESET
        if console.standby.asleep:
            return _RETRY_ASLEEP_MS
        if missed >= 0:
            from tefuda.shell.menus import trouble

            trouble.miss_panel(console, missed)
        return _RETRY_MS


class Standby:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._power: Power | None = None
        self.touched = ticks_ms()
        self._dimmed = self.asleep = False

    def power(self) -> "Power":
        """Most boards need it only when they first sleep."""
        if not self._power:
            from tefuda.hw.power import Power

            self._power = Power()
        return self._power

    def touch(self, now: int) -> None:
        """A key was taken. One that is only being held is no sign of a person."""
        if not self._console.keys.is_repeat:
            self.wake(now)

    def wake(self, now: int) -> None:
        console = self._console
        self.touched = now
        if self.asleep:
            self.asleep = False
            console.keys.consume()
            console.glass.connect()  # sleep has reset the bus's clock
        if self._dimmed:
            self._dimmed = False
            console.panel.set_contrast(console.settings.contrast())

    def _doze(self) -> int:
        stick = self._console.stick
        if not self.power().can_sleep():
            return MAX_IDLE_MS
        if stick:
            stick.stop()  # its timer would end every slice early
        self.power().sleep()
        if stick:
            stick.start()
        return 0

    def step(self, now: int) -> int:
        console = self._console
        if self.asleep:
            return self._doze()
        untouched = ticks_diff(now, self.touched)
        if untouched >= _SLEEP_MS:
            self.asleep = True
            console.keys.ignore_held()
            console.piezo.silence()
            console.panel.switch_off()
            if console.screen:
                console.screen.conceal()
            return 0
        if untouched >= _DIM_MS and not self._dimmed:
            self._dimmed = True
            console.panel.set_contrast(_DIM_CONTRAST)
        if board.LOW_MILLIVOLTS:
            limit = board.LOW_MILLIVOLTS
            if console.notices.is_marked(art.LOW_BATTERY):
                limit += _RECOVERY_MILLIVOLTS
            console.notices.mark(art.LOW_BATTERY, 0 < self.power().millivolts() < limit)
        return (_SLEEP_MS if self._dimmed else _DIM_MS) - untouched
