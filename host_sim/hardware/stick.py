"""A model of an analogue stick."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UP, _LEFT = 0, 2
_FULL = 65535
_NOISE = 900


class Stick:
    """A stick that the direction keys push. It is off centre, short of its ends, and noisy."""

    def __init__(self, wiring: "dict[str, Any]", pressed: bytearray) -> None:
        self._pressed, self._noise = pressed, 1
        # By pin: the first key of its axis, whether it is inverted, its centre, and a percentage
        # of deflection that is added to that of the keys. A test may change these.
        self.axes: dict[int, list[int]] = {}
        for name, key, centre in (("X", _LEFT, 30_500), ("Y", _UP, 35_200)):
            centre = wiring["STICK_CENTRE_" + name] or centre
            self.axes[wiring["STICK_" + name]] = [key, wiring["STICK_INVERT_" + name], centre, 0]

    def read(self, pin: int) -> int:
        """Return the 16-bit ADC reading of the axis on this pin."""
        if pin not in self.axes:
            raise ValueError("this pin is floating")
        key, inverted, centre, deflection = self.axes[pin]
        deflection += 92 * (self._pressed[key + 1] - self._pressed[key])
        deflection = -deflection if inverted else deflection
        self._noise = self._noise * 75 % 65537
        reading = centre + deflection * (centre if deflection < 0 else _FULL - centre) // 100
        return min(max(reading + self._noise % (2 * _NOISE) - _NOISE, 0), _FULL)
