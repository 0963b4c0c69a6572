"""The supply voltage, the processor clock, and light sleep."""

import sys

from machine import ADC, Pin, freq, lightsleep
from micropython import const

from tefuda import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.stick import Stick

# On W boards these pins belong to the radio. Reading through it would power it up for good.
_RADIO_PINS = const((23, 24, 25, 29))

_SLICE_MS = const(200)  # of sleep; a USB cable that is plugged in is noticed between slices
_SLICE_WITH_STICK_MS = const(80)  # shorter, since a stick is also read only between slices


def set_clock() -> None:
    """Set the clock speed that the board file asks for, and the one that its display needs."""
    if board.FREQUENCY > board.FASTEST_USUAL_SPI:
        hz = board.CLOCK_HZ or freq()
        freq(hz, hz)  # the second is the peripherals' clock
    elif board.CLOCK_HZ:
        freq(board.CLOCK_HZ)


def _is_usable(pin: int) -> bool:
    return pin >= 0 and not (pin in _RADIO_PINS and " W " in sys.implementation._machine)


class Power:
    """Measures the supply and puts the processor to sleep."""

    def __init__(self) -> None:
        self._supply = ADC(Pin(board.VSYS)) if _is_usable(board.VSYS) else None
        self._usb = Pin(board.VBUS, Pin.IN) if _is_usable(board.VBUS) else None

    def millivolts(self) -> int:
        """Return the supply voltage, or 0 where the board cannot measure it."""
        return self._supply.read_u16() * 3 * 3300 >> 16 if self._supply else 0

    def can_sleep(self) -> bool:
        """Return False on USB power, since sleep slows or stops the clocks that USB needs.

        A board that has a battery and cannot sense USB sleeps anyway, to save the battery.
        """
        return not (board.NO_BATTERY or self._usb and self._usb.value())

    def sleep(self, stick: "Stick | None") -> None:
        """Sleep until a button or the end of a slice."""
        if stick:
            stick.stop()  # its timer would end every slice early
        lightsleep(_SLICE_WITH_STICK_MS if stick else _SLICE_MS)
        set_clock()  # MicroPython wakes at its default speed
        if stick:
            stick.start()
