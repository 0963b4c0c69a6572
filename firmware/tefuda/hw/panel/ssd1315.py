"""The driver of the SSD1315, an SSD1306 that can make its own reference current."""

from micropython import const

from tefuda.hw.panel import ssd1306
from tefuda.hw.panel.oled_commands import SET_IREF

_INTERNAL_IREF = const(0x10)  # many modules leave out the resistor that an external one needs


class Display(ssd1306.Display):
    """An SSD1306 with one more command in its init sequence."""

    INIT = ssd1306.Display.INIT + (SET_IREF, _INTERNAL_IREF)
