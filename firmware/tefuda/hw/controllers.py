"""The panels' controllers: their commands, and what each needs to be told."""

from micropython import const

# A board file's `controller`
SSD1306 = const(0)
SH1106 = const(1)
SSD1309 = const(2)
SSD1315 = const(3)

OFF = const(0xAE)
ON = const(0xAF)
NOP = const(0xE3)
CONTRAST = const(0x81)
PAGE = const(0xB0)
COLUMN_LOW = const(0x00)
COLUMN_HIGH = const(0x10)

USUAL_CONTRAST = const(0x8F)
STATUS_OFF = const(0x40)  # a bit of the status byte
NO_STATUS = const(-1)

_LEFT_TO_RIGHT = const(0xA1)
_RIGHT_TO_LEFT = const(0xA0)
_TOP_TO_BOTTOM = const(0xC8)
_BOTTOM_TO_TOP = const(0xC0)
_LAST_ROW = const(0xA8)
_FROM_LINE_0 = const(0x40)
_ROW_OFFSET = const(0xD3)
_SHOW_RAM = const(0xA4)
_NOT_INVERTED = const(0xA6)
_ROW_PINS = const(0xDA)
_CLOCK = const(0xD5)
_PRECHARGE = const(0xD9)
_DESELECT_LEVEL = const(0xDB)
_STOP_SCROLLING = const(0x2E)
_ADDRESSING = const(0x20)
_CHARGE_PUMP = const(0x8D)
_DC_DC = const(0xAD)
_CURRENT_SOURCE = const(0xAD)
_PUMP_AT_8_VOLTS = const(0x32)

_ALTERNATING = const(0x12)
_BY_PAGE = const(0x02)
_INTERNAL = const(0x10)  # many modules leave out the resistor that an external one needs

# A set-up is pairs of bytes: a command and its argument, or two commands.
# Everything is set, because a soft reset leaves the panel as the last program had it.
FOR_ALL = const(
    (
        (_LAST_ROW, 63),
        (_ROW_OFFSET, 0),
        (_ROW_PINS, _ALTERNATING),
        (_CLOCK, 0x80),
        (_SHOW_RAM, _NOT_INVERTED),
        (_FROM_LINE_0, NOP),
    )
)
_SSD1306 = const(
    (
        (_STOP_SCROLLING, NOP),
        (_ADDRESSING, _BY_PAGE),
        (_CHARGE_PUMP, 0x14),
        (_PRECHARGE, 0xF1),
        (_DESELECT_LEVEL, 0x30),
    )
)
_SH1106 = const(
    ((_PUMP_AT_8_VOLTS, NOP), (_DC_DC, 0x8B), (_PRECHARGE, 0x22), (_DESELECT_LEVEL, 0x35))
)
_SSD1309 = const(  # it has no charge pump
    ((_STOP_SCROLLING, NOP), (_ADDRESSING, _BY_PAGE), (_PRECHARGE, 0xF1), (_DESELECT_LEVEL, 0x34))
)
_SSD1315 = const(_SSD1306 + ((_CURRENT_SOURCE, _INTERNAL),))
UPRIGHT = const((_LEFT_TO_RIGHT, _TOP_TO_BOTTOM))
FLIPPED = const((_RIGHT_TO_LEFT, _BOTTOM_TO_TOP))

# By controller
SET_UPS = const((_SSD1306, _SH1106, _SSD1309, _SSD1315))
SPARE_COLUMNS = const((0, 4, 0, 0))  # of RAM, beyond the glass
