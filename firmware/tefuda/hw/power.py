"""The supply, the clock, and sleep."""

import sys

from machine import ADC, Pin, freq, lightsleep
from micropython import const

from tefuda import board

_RADIOS_PINS = const((23, 24, 25, 29))  # on W boards. Asking the radio would power it up for good
_SLICE_MS = const(200)  # a plugged-in cable, and so Ctrl-C, is noticed between slices
_SLICE_WITH_STICK_MS = const(80)  # and so is a push


def set_clock() -> None:
    if board.CLOCK_HZ:
        freq(board.CLOCK_HZ)


def _is_usable(pin: int) -> bool:
    return pin >= 0 and not (pin in _RADIOS_PINS and " W " in sys.implementation._machine)


class Power:
    def __init__(self) -> None:
        self._supply = ADC(Pin(board.VSYS)) if _is_usable(board.VSYS) else None
        self._usb = Pin(board.VBUS, Pin.IN) if _is_usable(board.VBUS) else None

    def millivolts(self) -> int:
        """The supply voltage, or 0 where the board cannot measure it."""
        return self._supply.read_u16() * 3 * 3300 >> 16 if self._supply else 0

    def may_doze(self) -> bool:
        """Not on USB, whose clock it might stop.

        Where that cannot be sensed, the port keeps the clock going for a host that it has.
        """
        return not (self._usb and self._usb.value())

    def doze(self) -> None:
        """Sleep until a button or the end of a slice."""
        lightsleep(_SLICE_MS if board.STICK_X < 0 else _SLICE_WITH_STICK_MS)
        set_clock()  # the port wakes at its default speed
