"""The low-battery icon. It is loaded only on a board whose file sets `low_volts`."""

from micropython import const

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.hw.power import Power
from tefuda.ui import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.notices import Notices

_HYSTERESIS_MILLIVOLTS = const(100)  # so that the icon does not flicker at the threshold


class BatteryMonitor:
    """A service that shows the icon while the supply voltage is low."""

    def __init__(self, notices: "Notices") -> None:
        self._notices, self._power = notices, Power()

    def step(self, now: int) -> int:
        limit = board.LOW_MILLIVOLTS
        if self._notices.has_icon(art.LOW_BATTERY):
            limit += _HYSTERESIS_MILLIVOLTS
        self._notices.set_icon(art.LOW_BATTERY, 0 < self._power.millivolts() < limit)
        return MAX_IDLE_MS
