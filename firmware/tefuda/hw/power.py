"""The supply, and sleep."""

import sys

from machine import ADC, Pin, lightsleep
from micropython import const

_VBUS = const(24)
_VSYS = const(29)
_SLICE_MS = const(200)  # a plugged-in cable, and so Ctrl-C, is noticed between slices


class Power:
    def __init__(self) -> None:
        # On W boards both pins belong to the radio.
        self._has_radio = " W " in sys.implementation._machine
        self._supply = None if self._has_radio else ADC(Pin(_VSYS))
        self._usb: Pin | None = None

    def millivolts(self) -> int:
        """The supply voltage, or 0 where the board cannot measure it."""
        return self._supply.read_u16() * 3 * 3300 >> 16 if self._supply else 0

    def doze(self) -> bool:
        """Sleep until a button or the end of a slice. False on USB, whose clock it would stop."""
        if not self._usb:  # not sooner: on a W board this wakes the radio, which takes a while
            self._usb = Pin("WL_GPIO2" if self._has_radio else _VBUS, Pin.IN)
        if self._usb.value():
            return False
        lightsleep(_SLICE_MS)
        return True
