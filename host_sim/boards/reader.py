"""Checks the keys of a board file, and turns them into the firmware's constants."""

import difflib
import re
from collections.abc import Collection
from typing import Any

from host_sim.errors import BadInput

KEYS = ("up", "down", "left", "right", "a", "b")
CONTROLLERS = ("ssd1306", "sh1106", "ssd1309", "ssd1315")
RATED_I2C_HZ = 400_000

_PINS = range(30)
_ADC_PINS = range(26, 30)
_BUS_PINS = {"i2c": ("sda", "scl"), "spi": ("mosi", "sck", "cs", "dc")}
_DISPLAY_KEYS = ("controller", "bus", "frequency", "reset", "column_offset", "address")
_SECTIONS = {
    "display": (*_DISPLAY_KEYS, *_BUS_PINS["i2c"], *_BUS_PINS["spi"]),
    "buttons": (*KEYS, "active"),
    "stick": ("x", "y", "swap", "invert_x", "invert_y", "centre", "press", "press_key"),
    "piezo": ("pin", "enable"),
    "battery": ("present", "low_volts", "vbus", "vsys"),
    "board": ("pico", "clock_hz", "micropython"),
    "link": ("tx", "rx"),
}


def _checked_table(prefix: str, table: Any, known: Collection[str]) -> dict[str, Any]:
    """Return a TOML table with its keys normalised. Refuse one that is unknown or repeated."""
    if not isinstance(table, dict):
        raise BadInput(f"{prefix[:-1]} must be a [{prefix[:-1]}] section")
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key in found:
            raise BadInput(f"{prefix}{key} is given twice")
        if key not in known:
            close = difflib.get_close_matches(key, known, 1)
            advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
            raise BadInput(f"unknown key {prefix + written!r}; {advice}")
        found[key] = value
    return found


def _is_none(value: Any) -> bool:
    return value is False or str(value).strip().lower() == "none"


def _clock_speeds() -> set[int]:
    """Return, in Hz, each whole number of kHz that the PLL can make from a 12 MHz crystal."""
    oscillator = range(756_000, 1_600_000, 12_000)
    divisors = {first * second for first in range(1, 8) for second in range(1, 8)}
    return {1000 * khz // by for khz in oscillator for by in divisors if khz % by == 0}


class BoardReader:
    """Reads a parsed board file section by section, and raises BadInput at the first wrong key.

    `wiring` returns the result. The methods named after a part, such as `display`, each return that
    part's share of the constants in firmware/tefuda/board.py.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        sections = _checked_table("", document, _SECTIONS)
        self.values: dict[str, Any] = {}  # those not yet taken, by keys such as "display.sda"
        self.pins: dict[str, int] = {}  # those claimed so far, by the same keys
        for section, keys in _SECTIONS.items():
            table = _checked_table(f"{section}.", sections.get(section, {}), keys)
            self.values.update({f"{section}.{key}": value for key, value in table.items()})

    def take(self, key: str, default: Any = None) -> Any:
        """Remove a key and return its value. A key with no default is required."""
        if default is None and key not in self.values:
            raise BadInput(f"{key} is missing")
        return self.values.pop(key, default)

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.take(key, default)
        if str(value).strip().lower() not in choices:
            raise BadInput(f"{key} is {value!r}; use {' or '.join(choices)}")
        return str(value).strip().lower()

    def number(self, key: str, low: float, high: float, default: float) -> float:
        value = self.take(key, default)
        if value != default and (type(value) not in (int, float) or not low <= value <= high):
            raise BadInput(f"{key} is {value!r}; use a number from {low:,} to {high:,}")
        return float(value)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.choice(key, ("true", "false"), str(default)) == "true"

    def has(self, section: str) -> bool:
        """Return whether a section has any key that is not yet taken."""
        return any(key.startswith(f"{section}.") for key in self.values)

    def pin(self, key: str, optional: bool = False) -> int:
        """Claim the GPIO that a key names, and return its number, or -1 if it is left out."""
        value = self.take(key, "none" if optional else None)
        if optional and _is_none(value):
            return -1
        written = re.fullmatch(r"(?:gp(?:io)?)?([0-9]{1,2})", str(value).strip().lower())
        if not written or int(written[1]) not in _PINS:
            raise BadInput(f"{key} is {value!r}; the pins are GP0-GP29")
        number = int(written[1])
        for other, taken in self.pins.items():
            if taken == number:
                raise BadInput(f"GP{number} is used twice, for {other} and {key}")
        self.pins[key] = number
        return number

    def bus_pin(self, key: str, bus: str, allowed: Collection[int]) -> int:
        """Claim a GPIO that must be one of `allowed`. `bus` is named in the error message."""
        number = self.pin(key)
        if number not in allowed:
            choices = ", ".join(f"GP{pin}" for pin in allowed)
            raise BadInput(f"{key}: GP{number} cannot serve as that on {bus}; use {choices}")
        return number

    def i2c(self) -> dict[str, int]:
        data = self.bus_pin("display.sda", "I2C", [p for p in _PINS if p % 2 == 0])
        bus = data >> 1 & 1
        clocks = [pin for pin in _PINS if pin % 4 == 2 * bus + 1]
        clock = self.bus_pin("display.scl", f"I2C{bus}, which SDA GP{data} is on", clocks)
        address = self.take("display.address", 0x3C)
        known = {"0x3c": 0x3C, "0x3d": 0x3D, "0x78": 0x3C, "0x7a": 0x3D}
        written = hex(address) if type(address) is int else str(address).strip().lower()
        if written not in known:
            raise BadInput(f"display.address is {written!r}; use 0x3C or 0x3D (printed 0x78, 0x7A)")
        frequency = self.number("display.frequency", 50_000, 1_000_000, RATED_I2C_HZ)
        return {
            **{"USES_SPI": 0, "BUS": bus, "DATA": data, "CLOCK": clock, "CS": -1, "DC": -1},
            **{"ADDRESS": known[written], "FREQUENCY": int(frequency)},
        }

    def spi(self, controller: str) -> dict[str, int]:
        clock = self.bus_pin("display.sck", "SPI", [p for p in _PINS if p % 4 == 2])
        bus = clock >> 3 & 1
        outputs = [pin for pin in _PINS if pin % 4 == 3 and pin >> 3 & 1 == bus]
        data = self.bus_pin("display.mosi", f"SPI{bus}, which SCK GP{clock} is on", outputs)
        rated = 4_000_000 if controller == "sh1106" else 10_000_000
        frequency = self.number("display.frequency", 100_000, rated, rated)
        return {
            **{"USES_SPI": 1, "BUS": bus, "DATA": data, "CLOCK": clock, "ADDRESS": 0},
            **{"CS": self.pin("display.cs", optional=True), "DC": self.pin("display.dc")},
            "FREQUENCY": int(frequency),
        }

    def display(self) -> dict[str, int]:
        controller = self.choice("display.controller", CONTROLLERS)
        bus = self.choice("display.bus", _BUS_PINS)
        spare = 4 if controller == "sh1106" else 0  # columns of RAM beyond the visible 128
        wiring = {
            **(self.spi(controller) if bus == "spi" else self.i2c()),
            "CONTROLLER": CONTROLLERS.index(controller),
            "PANEL_IS_KNOWN": 0,
            "COLUMN_OFFSET": int(self.number("display.column_offset", 0, spare, spare // 2)),
            "RESET": self.pin("display.reset", optional=True),
        }
        if unused := [key for key in self.values if key.startswith("display.")]:
            raise BadInput(f"{min(unused)} has no meaning on the {bus} bus")
        return wiring

    def centres(self) -> list[int]:
        """Return the stick's two centre readings. 0 leaves an axis to be measured at power-on."""
        if "stick.centre" not in self.values:
            return [0, 0]
        value = self.take("stick.centre")
        pair = value if isinstance(value, list) else [value, value]
        if len(pair) != 2 or not all(type(one) is int and 8192 <= one <= 57344 for one in pair):
            raise BadInput(
                f"stick.centre is {value!r}; use a whole number from 8,192 to 57,344, or [x, y]"
            )
        return pair

    def stick(self) -> dict[str, int]:
        pins = [-1, -1]
        if self.has("stick"):
            pins = [self.bus_pin(f"stick.{axis}", "the ADC", _ADC_PINS) for axis in "xy"]
        centres = self.centres()
        x, y = (1, 0) if self.flag("stick.swap") else (0, 1)
        return {
            **{"STICK_X": pins[x], "STICK_CENTRE_X": centres[x]},
            **{"STICK_Y": pins[y], "STICK_CENTRE_Y": centres[y]},
            "STICK_INVERT_X": int(self.flag("stick.invert_x")),
            "STICK_INVERT_Y": int(self.flag("stick.invert_y")),
            "STICK_PRESS": self.pin("stick.press", optional="stick.press_key" not in self.values),
            "STICK_PRESS_KEY": KEYS.index(self.choice("stick.press_key", ("a", "b"), "a")),
        }

    def controls(self) -> dict[str, Any]:
        stick = self.stick()
        on_stick = KEYS[:4] if stick["STICK_X"] >= 0 else ()
        for key in on_stick:
            if f"buttons.{key}" in self.values:
                raise BadInput(f"buttons.{key} and [stick] both give directions; keep one")
        pressed_as = KEYS[stick["STICK_PRESS_KEY"]] if stick["STICK_PRESS"] >= 0 else None
        optional = (*on_stick, pressed_as, "b")
        buttons = [self.pin(f"buttons.{key}", key in optional) for key in KEYS]
        has_b = buttons[-1] >= 0 or pressed_as == "b"
        return {
            **stick,
            "BUTTONS": tuple(buttons if has_b else buttons[:-1]),
            "PRESSED": int(self.choice("buttons.active", ("low", "high"), "low") == "high"),
        }

    def piezo(self) -> dict[str, int]:
        enable = self.pin("piezo.enable", optional=True)
        return {"PIEZO": self.pin("piezo.pin", optional=enable < 0), "PIEZO_ENABLE": enable}

    def link(self) -> dict[str, int]:
        if not self.has("link"):
            return {"LINK_TX": -1, "LINK_RX": -1, "LINK_UART": -1}
        tx = self.bus_pin("link.tx", "a UART", _PINS[::4])
        uart = tx + 4 >> 3 & 1
        inputs = [pin for pin in _PINS[1::4] if pin + 4 >> 3 & 1 == uart]
        rx = self.bus_pin("link.rx", f"UART{uart}, which TX GP{tx} is on", inputs)
        return {"LINK_TX": tx, "LINK_RX": rx, "LINK_UART": uart}

    def sense_pin(self, key: str, usual: int, allowed: Collection[int]) -> int:
        """Return the pin that senses a supply, or -1 if there is none.

        The default is the Pico's own pin, `usual`, unless something else uses that. It needs no
        wire, so it is kept out of `pins`.
        """
        if key not in self.values:
            return -1 if usual in self.pins.values() else usual
        if _is_none(self.values[key]):
            return -1
        number = self.bus_pin(key, "the ADC", allowed)
        if number == usual:
            del self.pins[key]
        return number

    def battery(self) -> dict[str, int]:
        senses = {"VBUS": ("battery.vbus", 24, _PINS), "VSYS": ("battery.vsys", 29, _ADC_PINS)}
        given_first = sorted(senses, key=lambda name: senses[name][0] not in self.values)
        found = {name: self.sense_pin(*senses[name]) for name in given_first}
        low = round(1000 * self.number("battery.low_volts", 1.8, 5.5, 0))
        if low and found["VSYS"] < 0:
            raise BadInput("battery.low_volts needs a pin that senses VSYS; see battery.vsys")
        is_present = self.flag("battery.present", True)
        if low and not is_present:
            raise BadInput("battery.low_volts has no meaning if battery.present is false")
        return {
            **{"VBUS": found["VBUS"], "VSYS": found["VSYS"]},
            **{"NO_BATTERY": int(not is_present), "LOW_MILLIVOLTS": low},
        }

    def clock(self) -> dict[str, int]:
        # USB cannot work below the lower limit, and the upper is the RP2040's rating.
        hz = self.number("board.clock_hz", 48_000_000, 133_000_000, 0)
        if hz and hz not in (speeds := _clock_speeds()):
            nearest = min(speeds, key=lambda speed: abs(speed - hz))
            raise BadInput(
                f"board.clock_hz: the PLL cannot make {hz:,.0f}; it can make {nearest:,}"
            )
        return {"CLOCK_HZ": int(hz)}

    def micropython(self) -> str:
        """Return the board's name at micropython.org/download, or "" if any Pico will do."""
        name = str(self.take("board.micropython", "")).strip().upper()
        if not re.fullmatch("[A-Z0-9_]*", name):
            raise BadInput(
                f"board.micropython is {name!r}; use a download's name, as in RPI_PICO_W"
            )
        return name

    def wiring(self) -> dict[str, Any]:
        """Check the whole file, and return all the firmware's constants. Call this only once."""
        # The battery comes after the other parts with pins, since its default pins yield to theirs.
        parts = self.display, self.controls, self.piezo, self.link, self.battery, self.clock
        return {name: value for part in parts for name, value in part().items()}
