"""The console's wiring, read from the wiring file when this module is first imported.

A pin is its GP number, or -1 if nothing is connected. Importing this raises `WiringError` if the
file has a mistake. docs/building/wiring.md describes the file's settings.

The `tefuda` command and the install page check a wiring by running this module.
"""

from tefuda.wiring import ADC_PINS, WiringFile

_file = WiringFile()

CONTROLLER = _file.choice("CONTROLLER", "ssd1306 sh1106 ssd1309 ssd1315")  # as in hw/controllers.py
_is_sh1106 = CONTROLLER == 1
COLUMN_OFFSET = _file.number("COLUMN_OFFSET", 0, 4 * _is_sh1106, default=2 * _is_sh1106)
PANEL_IS_KNOWN = _file.flag("PANEL_IS_KNOWN")  # in a browser, where it cannot be another type
RESET = _file.pin("RESET")

# Each bus of the RP2040 can use only certain pins. DATA is SDA or MOSI, and CLOCK is SCL or SCK.
USES_SPI = _file.choice("BUS", "i2c spi")
if USES_SPI:
    CLOCK = _file.required_pin("SCK", range(2, 30, 4))
    BUS = CLOCK >> 3 & 1
    DATA = _file.required_pin("MOSI", (11, 15, 27) if BUS else (3, 7, 19, 23))
    DC, CS, ADDRESS = _file.required_pin("DC"), _file.pin("CS"), 0
    _rated_hz = 4_000_000 if _is_sh1106 else 10_000_000
    FREQUENCY = _file.number("FREQUENCY", 100_000, _rated_hz, default=_rated_hz)
else:
    DATA = _file.required_pin("SDA", range(0, 30, 2))
    BUS = DATA >> 1 & 1
    CLOCK = _file.required_pin("SCL", range(2 * BUS + 1, 30, 4))
    DC, CS, ADDRESS = -1, -1, _file.i2c_address("ADDRESS")
    FREQUENCY = _file.number("FREQUENCY", 50_000, 1_000_000, default=400_000)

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
