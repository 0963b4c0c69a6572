"""Battery and panel life: dim, then sleep; and the low-battery mark."""

from time import ticks_diff, ticks_ms

from micropython import const

from tefuda import board
from tefuda.hw.keys import FOREVER
from tefuda.ui import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.power import Power
    from tefuda.shell.console import Console

_DIM_MS = const(30_000)
_SLEEP_MS = const(120_000)
_DIM_CONTRAST = const(4)
_RECOVERY_MILLIVOLTS = const(100)  # so that the mark does not flicker at the threshold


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
            console.keys.spend()
            console.glass.connect()  # sleep has reset the bus's clock
        if self._dimmed:
            self._dimmed = False
            console.panel.set_contrast(console.settings.contrast())

    def _doze(self) -> int:
        stick = self._console.stick
        if not self.power().may_doze():
            return FOREVER
        if stick:
            stick.stop()  # its timer would end every slice early
        self.power().doze()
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
