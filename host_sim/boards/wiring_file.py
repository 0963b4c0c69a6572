"""The wiring file: the one Python file on a board that says how it is wired.

firmware/tefuda/board.py reads it, and has all the rules for its settings. The install page fills in
a builder's own pins by replacing lines of it.
"""

import builtins
import io
import json
import re
import zlib
from functools import cache
from types import SimpleNamespace
from typing import Any

from host_sim import paths
from host_sim.errors import BadInput

_CHECKSUM_LINE = "# Installers tell by this number whether the file has been edited: "

_TEMPLATE = """\
# How this Tefuda console is wired. Edit it, save it, and restart the board.
# A pin is its GP number. To use a line that starts with #, remove the # and give it a value.
# A mistake is reported at the REPL.

# The display
CONTROLLER = None  # {controllers}
BUS = None  # i2c or spi
FREQUENCY = None  # in Hz. I2C is rated for 400000; many modules manage 1000000
COLUMN_OFFSET = None  # {offsets}
RESET = None
# On I2C
SDA = None
SCL = None
ADDRESS = None
# On SPI
SCK = None
MOSI = None
DC = None
CS = None
{lcd}
# The buttons. B is optional.
UP = None
DOWN = None
LEFT = None
RIGHT = None
A = None
B = None
PRESSED = "low"  # low for buttons wired to ground, high for 3V3

# An analogue stick on 26 to 29, in place of the four directions
STICK_X = None
STICK_Y = None
STICK_INVERT_X = None  # True exchanges left and right
STICK_INVERT_Y = None
STICK_CENTRE_X = None  # of 65535; usually measured at power-on
STICK_CENTRE_Y = None
STICK_PRESS = None
STICK_PRESS_KEY = None  # "a" or "b"

# Sound
PIEZO = None
PIEZO_ENABLE = None  # an amplifier's enable pin

# The link cable
LINK_TX = None
LINK_RX = None

# Power
VBUS = None  # high on USB power
VSYS = None  # sees a third of the supply
NO_BATTERY = None  # True keeps the processor, and so USB, awake
LOW_MILLIVOLTS = None  # for the low-battery mark
CLOCK_HZ = None  # the processor's speed. USB needs 52800000; a Pico 2, over 75000000

"""
_LCD_TEMPLATE = """\
# A colour LCD. Sizes and offsets are in pixels, with the picture upright.
WIDTH = None
HEIGHT = None
ROW_OFFSET = None  # COLUMN_OFFSET is above
ROTATION = None  # 0, 90, 180 or 270
INVERT = None  # True or False: the one that makes the background black
COLOUR_ORDER = None  # rgb or bgr
SPI_MODE = None  # 0 or 3
BACKLIGHT = None
BACKLIGHT_ACTIVE = None  # high or low
"""
# What goes in the template's blanks, by the kind of display
_OLED = {
    "controllers": "ssd1306, ssd1309, ssd1315 or sh1106",
    "offsets": "0 to 4 on an sh1106; usually 2",
    "lcd": "",
}
_LCD = {"controllers": "st7735 or st7789", "offsets": "in pixels", "lcd": _LCD_TEMPLATE}
_COMMENTS = {"sh1107": _OLED | {"controllers": "a 128x128 OLED"}, "st7735": _LCD, "st7789": _LCD}


def _literal(name: str, value: object) -> str:
    """Return a setting's value as Python. Anything but a whole number or a flag stays text."""
    if not isinstance(value, int):
        return json.dumps(str(value))
    return f"0x{value:X}" if name == "ADDRESS" and value >= 0 else repr(value)


def contents(settings: dict[str, Any]) -> bytes:
    """Return the wiring file that has these settings. One that is None is left out."""
    lines = {n: f"{n} = {_literal(n, value)}" for n, value in settings.items() if value is not None}
    text = _TEMPLATE.format_map(_COMMENTS.get(str(settings.get("CONTROLLER")), _OLED))
    text = re.sub(r"(?m)^(\w+) = \S+", lambda line: lines.pop(line[1], line[0]), text)
    text = re.sub(r"(?m)^(?=\w+ = None)", "# ", text)  # each line that runs adds 0.4 ms to the boot
    return with_checksum(text + "".join(f"{line}\n" for line in lines.values()))


@cache
def constants(data: bytes) -> dict[str, Any]:
    """Return what the firmware's `board` makes of a wiring file. Raise BadInput if it refuses."""

    modules = {"micropython": SimpleNamespace(const=lambda value: value)}

    def load(module: str, *_: object) -> SimpleNamespace:
        if module not in modules:
            stand_ins = {"open": lambda *_: io.BytesIO(data), "__import__": load}
            names = {"__name__": module, "__builtins__": vars(builtins) | stand_ins}
            exec((paths.FIRMWARE / f"{module.replace('.', '/')}.py").read_bytes(), names)
            modules[module] = SimpleNamespace(**names)
        return modules[module]

    wiring = load("tefuda.wiring")
    try:
        board = vars(load("tefuda.board"))
    except wiring.WiringError as error:
        raise BadInput(str(error)) from error
    return {name: board[name] for name in board if name.isupper() and not name.startswith("_")}


def with_checksum(text: str) -> bytes:
    """Return a Python file with a last line by which `ownership.is_unedited` will know it."""
    return f"{text}{_CHECKSUM_LINE}{zlib.crc32(text.encode())}\n".encode()
