"""The supply, and sleep."""

import sys

from machine import ADC, Pin, lightsleep
from micropython import const

_VBUS = const(24)
_VSYS = const(29)
_SLICE_MS = const(200)  # a plugged-in cable, and so Ctrl-C, is noticed between slices


class Power:
    def __init__(self) -> None:
        # On W boards both pins belong to the radio, and asking it would power it up for good.
        has_radio = " W " in sys.implementation._machine
        self._supply = None if has_radio else ADC(Pin(_VSYS))
        self._usb = None if has_radio else Pin(_VBUS, Pin.IN)

    def millivolts(self) -> int:
        """The supply voltage, or 0 where the board cannot measure it."""
        return self._supply.read_u16() * 3 * 3300 >> 16 if self._supply else 0

    def doze(self) -> bool:
        """Sleep until a button or the end of a slice. False on USB, whose clock it might stop.

        Where USB cannot be sensed, the port keeps that clock for a host that it already has.
        """
        if self._usb and self._usb.value():
            return False
        lightsleep(_SLICE_MS)
        return True
