"""Dims the display and then sleeps, when nobody is using the console."""

from time import ticks_diff, ticks_ms

from micropython import const

from tefuda.hw.keys import MAX_IDLE_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.hw.keys import Keys
    from tefuda.hw.panel import Panel
    from tefuda.hw.power import Power
    from tefuda.hw.stick import Stick

_DIM_MS = const(30_000)
_SLEEP_MS = const(120_000)
_DIM_CONTRAST = const(4)


class Standby:
    """A service that counts the time since the last use. It calls `on_sleep` before it sleeps."""

    def __init__(
        self, panel: "Panel", keys: "Keys", stick: "Stick | None", on_sleep: "Callable[[], None]"
    ) -> None:
        self._panel, self._keys, self._stick, self._on_sleep = panel, keys, stick, on_sleep
        self._power: Power | None = None
        self._contrast = 0  # while dimmed, the contrast to go back to
        self.used_at = ticks_ms()
        self.asleep = False

    def wake(self, now: int) -> None:
        """Note that the console is in use, and undo any dimming or sleep."""
        self.used_at = now
        if self.asleep:
            self.asleep = False
            self._keys.ignore_held()  # the press that wakes it does nothing else
            self._panel.ready = False  # sleep reset the bus's clock: the watchdog will reconnect
        if self._contrast:
            self._panel.set_contrast(self._contrast)
            self._contrast = 0

    def step(self, now: int) -> int:
        """Dim or sleep if that is due. Return the ms until the next is."""
        if self.asleep:
            return self._sleep_one_slice()
        unused_ms = ticks_diff(now, self.used_at)
        if unused_ms >= _SLEEP_MS:
            self.asleep = True
            self._keys.ignore_held()
            self._panel.switch_off()
            self._on_sleep()
            return 0
        if unused_ms >= _DIM_MS and not self._contrast:
            self._contrast = self._panel.contrast
            self._panel.set_contrast(_DIM_CONTRAST)
        return (_SLEEP_MS if self._contrast else _DIM_MS) - unused_ms

    def _sleep_one_slice(self) -> int:
        if not self._power:
            from tefuda.hw.power import Power  # only now, so that start-up is quicker

            self._power = Power()
        if not self._power.can_sleep():
            return MAX_IDLE_MS
        self._power.sleep(self._stick)
        return 0
