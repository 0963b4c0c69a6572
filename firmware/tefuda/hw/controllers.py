"""The display controllers' commands, named as in their datasheets, and their init sequences."""

from micropython import const

# Values of a board file's `controller`
SSD1306 = const(0)
SH1106 = const(1)
SSD1309 = const(2)
SSD1315 = const(3)

# Commands that every controller has
SET_LOW_COLUMN = const(0x00)  # | the low four bits of the column
SET_HIGH_COLUMN = const(0x10)  # | the high four bits
SET_START_LINE = const(0x40)  # | the line
SET_CONTRAST = const(0x81)
SET_SEG_REMAP = const(0xA0)  # | 1 to reverse the columns
SET_ENTIRE_ON = const(0xA4)  # | 1 to light every pixel, whatever the RAM holds
SET_NORMAL_DISPLAY = const(0xA6)  # | 1 for inverse
SET_MUX_RATIO = const(0xA8)
SET_DISPLAY_OFF = const(0xAE)
SET_DISPLAY_ON = const(0xAF)
SET_PAGE = const(0xB0)  # | the page
SET_COM_SCAN_DIR = const(0xC0)  # | 8 to reverse the rows
SET_DISPLAY_OFFSET = const(0xD3)
SET_CLOCK_DIV = const(0xD5)
SET_PRECHARGE = const(0xD9)
SET_COM_PINS = const(0xDA)
SET_VCOM_DESELECT = const(0xDB)
NOP = const(0xE3)

# Commands of the SSD13xx family
SET_ADDRESSING_MODE = const(0x20)
DEACTIVATE_SCROLL = const(0x2E)
SET_CHARGE_PUMP = const(0x8D)
SET_IREF = const(0xAD)

# Commands of the SH1106
SET_PUMP_VOLTAGE = const(0x30)  # | 2 for 8.0 V
SET_DC_DC = const(0xAD)

# Arguments
DEFAULT_CONTRAST = const(0x8F)
_PAGE_ADDRESSING = const(0x02)
_ALTERNATIVE_COM_PINS = const(0x12)
_INTERNAL_IREF = const(0x10)  # many modules leave out the resistor that an external one needs

STATUS_OFF = const(0x40)  # the bit of the status byte that is set while the display is off
NO_STATUS = const(-1)  # in place of a status byte that could not be read

# An init sequence is pairs of bytes, joined in one tuple: a command and its argument, or two
# commands.
# Everything is set, because a soft reset leaves the panel as the last program had it.
COMMON_INIT = const(
    (SET_MUX_RATIO, 63)
    + (SET_DISPLAY_OFFSET, 0)
    + (SET_COM_PINS, _ALTERNATIVE_COM_PINS)
    + (SET_CLOCK_DIV, 0x80)
    + (SET_ENTIRE_ON, SET_NORMAL_DISPLAY)
    + (SET_START_LINE, NOP)
)
_SSD1306_INIT = const(
    (DEACTIVATE_SCROLL, NOP)
    + (SET_ADDRESSING_MODE, _PAGE_ADDRESSING)
    + (SET_CHARGE_PUMP, 0x14)
    + (SET_PRECHARGE, 0xF1)
    + (SET_VCOM_DESELECT, 0x30)
)
_SH1106_INIT = const(
    (SET_PUMP_VOLTAGE | 2, NOP)
    + (SET_DC_DC, 0x8B)
    + (SET_PRECHARGE, 0x22)
    + (SET_VCOM_DESELECT, 0x35)
)
_SSD1309_INIT = const(  # it has no charge pump
    (DEACTIVATE_SCROLL, NOP)
    + (SET_ADDRESSING_MODE, _PAGE_ADDRESSING)
    + (SET_PRECHARGE, 0xF1)
    + (SET_VCOM_DESELECT, 0x34)
)
_SSD1315_INIT = const(_SSD1306_INIT + (SET_IREF, _INTERNAL_IREF))
UPRIGHT = const((SET_SEG_REMAP | 1, SET_COM_SCAN_DIR | 8))
FLIPPED = const((SET_SEG_REMAP, SET_COM_SCAN_DIR))

# Indexed by controller
INIT_SEQUENCES = const((_SSD1306_INIT, _SH1106_INIT, _SSD1309_INIT, _SSD1315_INIT))
SPARE_COLUMNS = const((0, 4, 0, 0))  # columns of RAM beyond the 128 that are visible
