"""A model of an analogue stick."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.hardware.clock import Clock

_UP, _LEFT = 0, 2
_FULL = 65535
_NOISE = 900
_SWING_MS = 30  # how long a released stick stays on one side of the centre
_SWINGS = 2


class Stick:
    """A stick that the direction keys push. It is off centre, short of its ends, and noisy."""

    def __init__(self, wiring: "dict[str, Any]", pressed: bytearray, clock: "Clock") -> None:
        self._pressed, self._clock, self._noise = pressed, clock, 1
        self.travel = 92  # of a full push, in percent of the way from the centre to the ADC's end
        self.rebound = 0  # how far it swings past the centre when released, in percent of `travel`
        self._released = (_UP, -_SWINGS * _SWING_MS)  # the last direction released, and when
        # By pin: the first key of its axis, whether it is inverted, its centre, and a percentage
        # of deflection that is added to that of the keys. A test may change these.
        self.axes: dict[int, list[int]] = {}
        for name, key, centre in (("X", _LEFT, 30_500), ("Y", _UP, 35_200)):
            centre = wiring["STICK_CENTRE_" + name] or centre
            self.axes[wiring["STICK_" + name]] = [key, wiring["STICK_INVERT_" + name], centre, 0]

    def reverse(self) -> None:
        """Make both axes read the opposite way from what the wiring says."""
        for axis in self.axes.values():
            axis[1] = not axis[1]

    def release(self, key: int) -> None:
        """Note that a key has been let go. If it is a direction, the stick springs back from it."""
        if self.rebound:
            self._released = key, self._clock.ms

    def _swing(self, first_key: int) -> int:
        """Return an axis's deflection after a release: each swing is `rebound`% of the last."""
        key, released_at = self._released
        swing = (self._clock.ms - released_at) // _SWING_MS + 1
        if swing > _SWINGS or key & ~1 != first_key:
            return 0
        deflection = self.travel if key & 1 else -self.travel
        for _ in range(swing):
            deflection = -deflection * self.rebound // 100
        return deflection

    def read(self, pin: int) -> int:
        """Return the 16-bit ADC reading of the axis on this pin."""
        key, inverted, centre, deflection = self.axes[pin]
        pushed = self._pressed[key + 1] - self._pressed[key]
        deflection += self.travel * pushed if pushed else self._swing(key)
        deflection = -deflection if inverted else deflection
        self._noise = self._noise * 75 % 65537
        reading = centre + deflection * (centre if deflection < 0 else _FULL - centre) // 100
        return min(max(reading + self._noise % (2 * _NOISE) - _NOISE, 0), _FULL)
