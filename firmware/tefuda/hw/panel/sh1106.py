"""The driver of the SH1106, whose RAM is four columns wider than the picture."""

from micropython import const

from tefuda.hw.panel import ssd1306
from tefuda.hw.panel.oled_commands import (
    DC_DC_ON,
    INIT_64_ROWS,
    SET_DC_DC,
    SET_PRECHARGE,
    SET_VCOM_DESELECT,
)

_SET_PUMP_VOLTAGE = const(0x30)  # | 2 for 8.0 V


class Display(ssd1306.Display):
    """An SSD1306 with another init sequence and a wider RAM."""

    INIT = (
        INIT_64_ROWS
        + (_SET_PUMP_VOLTAGE | 2,)
        + (SET_DC_DC, DC_DC_ON)
        + (SET_PRECHARGE, 0x22)
        + (SET_VCOM_DESELECT, 0x35)
    )
    SPARE = 4
