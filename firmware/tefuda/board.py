"""The console's wiring, read from the wiring file when this module is first imported.

A pin is its GP number, or -1 if nothing is connected. Importing this raises `WiringError` if the
file has a mistake. docs/building/wiring.md describes the file's settings.

The `tefuda` command and the install page check a wiring by running this module.
"""

from micropython import const

from tefuda.wiring import ADC_PINS, WiringFile

# Each is a module of hw/panel. Saved settings have the numbers of the first four.
CONTROLLERS = const("ssd1306 sh1106 ssd1309 ssd1315 sh1107 st7735 st7789")
SSD1306 = const(0)
SH1106 = const(1)
_SH1107 = const(4)
_ST7735 = const(5)  # this and those after it are colour LCDs
_ST7789 = const(6)
_RATED_SPI_HZ = const(
    (10_000_000, 4_000_000, 10_000_000, 10_000_000, 4_000_000, 15_000_000, 62_500_000)
)
FASTEST_USUAL_SPI = const(24_000_000)  # any more needs a faster peripheral clock

_file = WiringFile()

CONTROLLER = _file.choice("CONTROLLER", CONTROLLERS)
# Only a 128x64 OLED can be mistaken for another, and not in a browser, which sets this.
PANEL_IS_KNOWN = _file.flag("PANEL_IS_KNOWN") or CONTROLLER >= _SH1107
RESET = _file.pin("RESET")

# Each bus of the RP2040 can use only certain pins. DATA is SDA or MOSI, and CLOCK is SCL or SCK.
USES_SPI = _file.choice("BUS", "i2c spi")
if CONTROLLER >= _ST7735:
    _file.choice("BUS", "spi")
if USES_SPI:
    CLOCK = _file.required_pin("SCK", range(2, 30, 4))
    BUS = CLOCK >> 3 & 1
    DATA = _file.required_pin("MOSI", (11, 15, 27) if BUS else (3, 7, 19, 23))
    DC, CS, ADDRESS = _file.required_pin("DC"), _file.pin("CS"), 0
    FREQUENCY = _RATED_SPI_HZ[CONTROLLER]
    FREQUENCY = _file.number("FREQUENCY", 100_000, FREQUENCY, min(FREQUENCY, FASTEST_USUAL_SPI))
else:
    DATA = _file.required_pin("SDA", range(0, 30, 2))
    BUS = DATA >> 1 & 1
    CLOCK = _file.required_pin("SCL", range(2 * BUS + 1, 30, 4))
    DC, CS, ADDRESS = -1, -1, _file.i2c_address("ADDRESS")
    # At 30 kHz a page takes 39 ms, and MicroPython gives up on a transfer after 50.
    FREQUENCY = _file.number("FREQUENCY", 30_000, 1_000_000, default=400_000)

STICK_X = STICK_Y = -1
if _file.has("STICK_X") or _file.has("STICK_Y"):
    STICK_X = _file.required_pin("STICK_X", ADC_PINS)
    STICK_Y = _file.required_pin("STICK_Y", ADC_PINS)
    STICK_INVERT_X = _file.flag("STICK_INVERT_X")  # False: a low reading is left
    STICK_INVERT_Y = _file.flag("STICK_INVERT_Y")  # False: a low reading is up
    STICK_CENTRE_X = _file.number("STICK_CENTRE_X", 8192, 57344)  # 0: measured at power-on
    STICK_CENTRE_Y = _file.number("STICK_CENTRE_Y", 8192, 57344)
    STICK_IS_KNOWN = _file.flag("STICK_IS_KNOWN")  # for a script of keys: never ask to calibrate
STICK_PRESS = _file.pin("STICK_PRESS")
STICK_PRESS_KEY = 4 + _file.choice("STICK_PRESS_KEY", "a b", default="a")  # A or B of hw/keys.py

# Up, down, left, right, A, and B if there is one
BUTTONS = _file.buttons(STICK_X >= 0, STICK_PRESS_KEY if STICK_PRESS >= 0 else -1)
PRESSED = _file.choice("PRESSED", "low high", default="low")  # the level of a pressed button

PIEZO, PIEZO_ENABLE = _file.pin("PIEZO"), _file.pin("PIEZO_ENABLE")

LCD: "dict[str, int]" = {}  # the settings of a colour LCD, if there is one
if CONTROLLER >= _ST7735:
    from tefuda.wiring_lcd import read

    LCD = read(_file, CONTROLLER == _ST7789, PIEZO)
    del read
elif CONTROLLER == SH1106:
    COLUMN_OFFSET = _file.number("COLUMN_OFFSET", 0, 4, default=2)
else:
    COLUMN_OFFSET = _file.number("COLUMN_OFFSET", 0, 0)

LINK_TX = LINK_RX = LINK_UART = -1
if _file.has("LINK_TX") or _file.has("LINK_RX"):
    LINK_TX = _file.required_pin("LINK_TX", range(0, 30, 4))
    LINK_UART = LINK_TX + 4 >> 3 & 1
    LINK_RX = _file.required_pin("LINK_RX", (5, 9, 21, 25) if LINK_UART else (1, 13, 17, 29))

VBUS, VSYS = _file.pin("VBUS"), _file.pin("VSYS", ADC_PINS)
NO_BATTERY = _file.flag("NO_BATTERY")  # it runs only on USB power, and so need never doze
LOW_MILLIVOLTS = _file.number("LOW_MILLIVOLTS", 1800, 5500)  # 0: no low-battery mark
CLOCK_HZ = _file.clock_speed("CLOCK_HZ")  # 0: as MicroPython sets it

_file.close()  # refuses any setting that was not asked for above
del _file, WiringFile  # so that `wiring` can be unloaded
