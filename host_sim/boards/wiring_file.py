"""Writes the wiring file: the one Python file on a board that says how it is wired.

firmware/tefuda/board.py reads it. The install page fills in a builder's own pins by replacing
lines of it.
"""

import re
import zlib
from typing import Any

from host_sim.boards.reader import CONTROLLERS, KEYS, RATED_I2C_HZ

_CHECKSUM_LINE = "# Installers tell by this number whether the file has been edited: "

_TEMPLATE = """\
# How this Tefuda console is wired. Edit it, save it, and restart the board.
# A pin is its GP number. To use a line that starts with #, remove the # and give it a value.
# A mistake is reported at the REPL.

# The display
CONTROLLER = "{controller}"  # ssd1306, ssd1309, ssd1315 or sh1106
BUS = "{bus}"  # i2c or spi
FREQUENCY = {frequency}  # in Hz. I2C is rated for 400000; many modules manage 1000000
COLUMN_OFFSET = {column_offset}  # 0 to 4 on an sh1106; usually 2
RESET = {RESET}
# On I2C
SDA = {sda}
SCL = {scl}
ADDRESS = {address}
# On SPI
SCK = {sck}
MOSI = {mosi}
DC = {DC}
CS = {CS}

# The buttons. B is optional.
UP = {up}
DOWN = {down}
LEFT = {left}
RIGHT = {right}
A = {a}
B = {b}
PRESSED = "{pressed}"  # low for buttons wired to ground, high for 3V3

# An analogue stick on 26 to 29, in place of the four directions
STICK_X = {STICK_X}
STICK_Y = {STICK_Y}
STICK_INVERT_X = {invert_x}  # True exchanges left and right
STICK_INVERT_Y = {invert_y}
STICK_CENTRE_X = {centre_x}  # of 65535; usually measured at power-on
STICK_CENTRE_Y = {centre_y}
STICK_PRESS = {STICK_PRESS}
STICK_PRESS_KEY = {press_key}  # "a" or "b"

# Sound
PIEZO = {PIEZO}
PIEZO_ENABLE = {PIEZO_ENABLE}  # an amplifier's enable pin

# The link cable
LINK_TX = {LINK_TX}
LINK_RX = {LINK_RX}

# Power
VBUS = {VBUS}  # high on USB power
VSYS = {VSYS}  # sees a third of the supply
NO_BATTERY = {no_battery}  # True keeps the processor, and so USB, awake
LOW_MILLIVOLTS = {low_millivolts}  # for the low-battery mark
CLOCK_HZ = {clock_hz}  # the processor's speed. USB needs 52800000; a Pico 2, over 75000000

"""


def _display_fields(wiring: dict[str, Any]) -> dict[str, object]:
    """Return the display's fields. A usual value is left out, so that it follows other edits."""
    controller, on_spi = CONTROLLERS[wiring["CONTROLLER"]], wiring["USES_SPI"]
    usual_offset, spi_hz = (2, 4_000_000) if controller == "sh1106" else (0, 10_000_000)
    offset, hz = wiring["COLUMN_OFFSET"], wiring["FREQUENCY"]
    pins, unused = (wiring["DATA"], wiring["CLOCK"]), (None, None)
    return {
        "controller": controller,
        "bus": "spi" if on_spi else "i2c",
        "frequency": None if hz == (spi_hz if on_spi else RATED_I2C_HZ) else hz,
        "column_offset": None if offset == usual_offset else offset,
        "address": None if on_spi else f"0x{wiring['ADDRESS']:X}",
        **dict(zip(("mosi", "sck"), pins if on_spi else unused, strict=True)),
        **dict(zip(("sda", "scl"), unused if on_spi else pins, strict=True)),
    }


def contents(wiring: dict[str, Any], stick_is_known: bool = False) -> bytes:
    """Return the wiring file for a `Board.wiring`.

    With `stick_is_known`, the console does not ask to calibrate its stick at its first start.
    """
    fields = {
        **wiring,
        **_display_fields(wiring),
        **dict(zip(KEYS, (*wiring["BUTTONS"], None), strict=False)),
        "pressed": "high" if wiring["PRESSED"] else "low",
        "invert_x": bool(wiring["STICK_INVERT_X"]) or None,
        "invert_y": bool(wiring["STICK_INVERT_Y"]) or None,
        "centre_x": wiring["STICK_CENTRE_X"] or None,
        "centre_y": wiring["STICK_CENTRE_Y"] or None,
        "press_key": f'"{KEYS[wiring["STICK_PRESS_KEY"]]}"' if wiring["STICK_PRESS"] >= 0 else None,
        "no_battery": bool(wiring["NO_BATTERY"]) or None,
        "low_millivolts": wiring["LOW_MILLIVOLTS"] or None,
        "clock_hz": wiring["CLOCK_HZ"] or None,
    }
    text = _TEMPLATE.format_map({key: None if one == -1 else one for key, one in fields.items()})
    text = re.sub(r"(?m)^(?=\w+ = None)", "# ", text)  # each line that runs adds 0.4 ms to the boot
    if wiring["PANEL_IS_KNOWN"]:
        text += "PANEL_IS_KNOWN = True\n"
    if stick_is_known and wiring["STICK_X"] >= 0:
        text += "STICK_IS_KNOWN = True\n"
    return with_checksum(text)


def with_checksum(text: str) -> bytes:
    """Return a Python file with a last line by which `ownership.is_unedited` will know it."""
    return f"{text}{_CHECKSUM_LINE}{zlib.crc32(text.encode())}\n".encode()
