"""Keeps the display connected and set up."""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda.hw.keys import MAX_IDLE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.panel import Panel
    from tefuda.hw.piezo import Piezo
    from tefuda.shell.services.standby import Standby

_RETRY_MS = const(120)
_RETRY_ASLEEP_MS = const(1000)
_CHECK_MS = const(3000)
_QUIET_MS = const(200)  # a check waits for so long without a press,
_LONGEST_DELAY_MS = const(500)  # but is put off by no more than this
_SILENT_ATTEMPTS = const(8)  # before any complaint: a display may start more slowly than the Pico

# States, each named for the next thing to do. A bus error leads back to the first.
_HOLD_RESET = const(0)
_RELEASE_RESET = const(1)
_CONNECT = const(2)
_CHECK = const(3)  # connected
_NOTHING = const(4)  # connected, and switched off for sleep


class DisplayWatchdog:
    """A service that resets and connects the display, and then checks it every few seconds.

    A dip in the supply resets a display without any error on the bus, and noise can swallow a
    command. If no display answers, it keeps trying, and beeps to say so.
    """

    def __init__(self, panel: "Panel", standby: "Standby", piezo: "Piezo") -> None:
        self._panel, self._standby, self._piezo = panel, standby, piezo
        self._attempts = 0  # to connect, since the last check
        self.reconnect()

    def reconnect(self) -> None:
        """Start again with a reset pulse, which passes while the main loop does other things."""
        self._panel.ready = False
        self._state, self._due_at = _HOLD_RESET, ticks_ms()
        self.step(self._due_at)

    def step(self, now: int) -> int:
        """Do what is due. Return the ms until the next thing is."""
        if self._state >= _CHECK and not self._panel.ready:
            self._state, self._due_at = _HOLD_RESET, now
        if self._state == _NOTHING:
            return MAX_IDLE_MS
        idle_ms = ticks_diff(self._due_at, now)
        if idle_ms > 0:
            return idle_ms
        if self._state == _CHECK and idle_ms > -_LONGEST_DELAY_MS:
            idle_ms = _QUIET_MS - ticks_diff(now, self._standby.used_at)
            if 0 < idle_ms <= _QUIET_MS:
                return idle_ms
        idle_ms = self._advance()
        self._due_at = ticks_add(ticks_ms(), idle_ms)
        return 0 if self._panel.has_unsent() else idle_ms

    def _advance(self) -> int:
        """Do the current state's action. Return the ms to wait before the next."""
        if self._state == _CHECK:
            return self._check()
        if self._state == _CONNECT:
            return self._connect()
        wait_ms = self._panel.hold_reset(self._state == _HOLD_RESET)
        self._state += 1
        return wait_ms

    def _check(self) -> int:
        panel = self._panel
        self._attempts = 0
        if self._standby.asleep:
            panel.switch_off()
            self._state = _NOTHING if panel.ready else _CHECK
        else:
            panel.check()
        return _CHECK_MS if panel.ready else 0

    def _connect(self) -> int:
        misses = self._attempts - _SILENT_ATTEMPTS
        self._attempts += 1
        if self._panel.connect():
            self._state = _CHECK
            if misses > 0:  # somebody has just plugged it in
                self._standby.wake(ticks_ms())  # from sleep, this asks for one more connection
            return _CHECK_MS if self._panel.ready else 0
        self._state = _HOLD_RESET
        if self._standby.asleep:
            return _RETRY_ASLEEP_MS
        if misses >= 0:
            from tefuda.shell.start import troubleshooting

            troubleshooting.report_missing_display(self._panel, self._piezo, misses)
        return _RETRY_MS
