"""An analogue stick, used as the four direction keys.

A stick has four ends: the low and the high reading of Y, and then those of X. A calibration is
eight bytes. The first four give each end's key. The next four give each end's travel: how far the
stick goes that way, in percent of the ADC's range from the centre.
"""

from machine import ADC, Pin, Timer
from micropython import const

from tefuda import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.keys import Keys

Y_LOW = const(0)
X_LOW = const(2)
ENDS = const(4)
OPPOSITE = const(1)  # ^ an end, or a direction, gives the other one on its axis

_NO_END = const(-1)
_FULL = const(65535)
_SAMPLE_MS = const(20)
_REBOUND_SAMPLES = const(4)  # a released stick swings past the centre for some tens of ms
# Thresholds, in percent of an end's travel. Their gap is the hysteresis.
_ENGAGE = const(55)
_RELEASE = const(35)


class _Axis:
    """One axis of the stick. A `centre` of 0 is measured at power-on."""

    def __init__(self, pin: int, centre: int) -> None:
        self._adc = ADC(Pin(pin))
        if not centre:
            centre = sum(self._adc.read_u16() for _ in range(8)) // 8
            if not 20_000 < centre < 45_000:  # it is being held
                centre = _FULL // 2
        self._centre = centre
        self.ignored_samples = 0  # so many more read as the centre

    def sample(self) -> int:
        """Return the position, from -100 for the lowest reading to 100 for the highest."""
        if self.ignored_samples:
            self.ignored_samples -= 1
            return 0
        offset: int = self._adc.read_u16() - self._centre
        return offset * 100 // (self._centre if offset < 0 else _FULL - self._centre)


class Stick:
    """Samples the stick, and passes one direction at a time to `Keys`."""

    def __init__(self, keys: "Keys", calibration: bytes) -> None:
        self._keys, self.calibration = keys, calibration
        self._x = _Axis(board.STICK_X, board.STICK_CENTRE_X)
        self._y = _Axis(board.STICK_Y, board.STICK_CENTRE_Y)
        self._timer, self._handler = Timer(-1), self._on_timer
        self._end = _NO_END  # the one that it is pushed towards
        self._key = 0  # that end's
        self.peak = 0  # the greatest deflection of the latest push, in the units of travel
        self._sample(is_press=False)  # already held: not a press
        self.start()

    def start(self) -> None:
        """Start sampling. An ADC has no interrupt, so this uses a timer."""
        self._timer.init(period=_SAMPLE_MS, callback=self._handler)
        self._sample(is_press=True)

    def stop(self) -> None:
        self._timer.deinit()

    def _on_timer(self, timer: Timer) -> None:
        try:
            self._sample(True)
        except KeyboardInterrupt:
            self._keys.interrupted = self._keys.has_event = True

    def _sample(self, is_press: bool) -> None:
        if self._end != _NO_END and self._follow_push():
            return
        x, y = self._x.sample(), self._y.sample()
        end = X_LOW + (x > 0) if abs(x) > abs(y) else Y_LOW + (y > 0)
        deflection = max(abs(x), abs(y))
        if 100 * deflection >= _ENGAGE * self.calibration[ENDS + end]:
            self._end, self._key, self.peak = end, self.calibration[end], deflection
            self._keys.down |= 1 << self._key
            if is_press:
                self._keys.press(self._key)

    def _follow_push(self) -> bool:
        """Return whether the stick is still pushed the same way. If not, release its key."""
        axis = self._x if self._end >= X_LOW else self._y
        deflection = axis.sample() if self._end & OPPOSITE else -axis.sample()
        if 100 * deflection >= _RELEASE * self.calibration[ENDS + self._end]:
            self.peak = max(self.peak, deflection)
            return True
        axis.ignored_samples = _REBOUND_SAMPLES
        self._end, self._keys.has_event = _NO_END, True
        self._keys.release(self._key)
        return False
