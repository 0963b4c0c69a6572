"""The OLED controllers' commands, named as in their datasheets."""

from micropython import const

# Commands that every controller has
SET_LOW_COLUMN = const(0x00)  # | the low four bits of the column
SET_HIGH_COLUMN = const(0x10)  # | the high four bits
SET_CONTRAST = const(0x81)
SET_SEG_REMAP = const(0xA0)  # | 1 to reverse the segments
SET_ENTIRE_ON = const(0xA4)  # | 1 to light every pixel, whatever the RAM holds
SET_NORMAL_DISPLAY = const(0xA6)  # | 1 for inverse
SET_MUX_RATIO = const(0xA8)
SET_DISPLAY_OFF = const(0xAE)
SET_DISPLAY_ON = const(0xAF)
SET_PAGE = const(0xB0)  # | the page
SET_COM_SCAN_DIR = const(0xC0)  # | 8 to reverse the scan
SET_DISPLAY_OFFSET = const(0xD3)
SET_CLOCK_DIV = const(0xD5)
SET_PRECHARGE = const(0xD9)
SET_VCOM_DESELECT = const(0xDB)
NOP = const(0xE3)

# Commands of those with 64 rows
SET_START_LINE = const(0x40)  # | the line
SET_COM_PINS = const(0xDA)

# Commands of the SSD13xx family
SET_ADDRESSING_MODE = const(0x20)
DEACTIVATE_SCROLL = const(0x2E)
SET_CHARGE_PUMP = const(0x8D)
SET_IREF = const(0xAD)

# Commands of the SH110x family
SET_DC_DC = const(0xAD)

# Arguments
PAGE_ADDRESSING = const(0x02)
DC_DC_ON = const(0x8B)
_ALTERNATIVE_COM_PINS = const(0x12)

STATUS_OFF = const(0x40)  # the bit of the status byte that is set while the display is off
NO_STATUS = const(-1)  # in place of a status byte that could not be read

# How the init sequence of each controller with 64 rows begins
INIT_64_ROWS = const(
    (SET_MUX_RATIO, 63)
    + (SET_DISPLAY_OFFSET, 0)
    + (SET_COM_PINS, _ALTERNATIVE_COM_PINS)
    + (SET_CLOCK_DIV, 0x80)
    + (SET_ENTIRE_ON, SET_NORMAL_DISPLAY, SET_START_LINE)
)
