"""An analogue stick, used as the four direction keys."""

from machine import ADC, Pin, Timer
from micropython import const

from tefuda import board
from tefuda.hw.keys import LEFT, NO_KEY, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.keys import Keys

# The bits of a correction to the board file's axes
SWAP = const(1)
MIRROR_VERTICAL = const(2)
MIRROR_HORIZONTAL = const(4)
OPPOSITE = const(1)  # ^ a direction gives the other one on its axis
ACROSS = const(UP ^ LEFT)  # ^ a direction swaps up with left, and down with right

_FULL = const(65535)
_SAMPLE_MS = const(20)
# Thresholds, in percent of the way from the centre to the end. Their gap is the hysteresis.
_ENGAGE = const(55)
_RELEASE = const(35)


class Axis:
    """One axis of the stick. A `centre` of 0 is measured at power-on."""

    def __init__(self, pin: int, centre: int, inverted: int) -> None:
        self._adc, self._sign = ADC(Pin(pin)), -1 if inverted else 1
        if not centre:
            centre = sum(self._adc.read_u16() for _ in range(8)) // 8
            if not 20_000 < centre < 45_000:  # it is being held
                centre = _FULL // 2
        self._centre = centre

    def position(self) -> int:
        """Return the position, from -100 (left or up) to 100."""
        offset: int = self._adc.read_u16() - self._centre
        return self._sign * offset * 100 // (self._centre if offset < 0 else _FULL - self._centre)


class Stick:
    """Samples the stick, and passes one direction at a time to `Keys`."""

    def __init__(self, keys: "Keys", correction: int) -> None:
        self._keys, self.correction = keys, correction
        self.x = Axis(board.STICK_X, board.STICK_CENTRE_X, board.STICK_INVERT_X)
        self.y = Axis(board.STICK_Y, board.STICK_CENTRE_Y, board.STICK_INVERT_Y)
        self._timer, self._handler = Timer(-1), self._on_timer
        self._direction = self._key = NO_KEY  # before the correction, and after it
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
        x, y = self.x.position(), self.y.position()
        if self._direction != NO_KEY:
            along = x if self._direction >= LEFT else y
            if (along if self._direction & OPPOSITE else -along) >= _RELEASE:
                return
            self._direction, self._keys.has_event = NO_KEY, True
            self._keys.release(self._key)
        if abs(x) >= _ENGAGE or abs(y) >= _ENGAGE:
            self._direction = LEFT + (x > 0) if abs(x) > abs(y) else UP + (y > 0)
            self._key = self._corrected(self._direction)
            self._keys.down |= 1 << self._key
            if is_press:
                self._keys.press(self._key)

    def _corrected(self, key: int) -> int:
        if self.correction & SWAP:
            key ^= ACROSS
        mirrored = self.correction & (MIRROR_HORIZONTAL if key >= LEFT else MIRROR_VERTICAL)
        return key ^ OPPOSITE if mirrored else key
