"""Turns the keys of a board file into the settings of a wiring file, which the firmware checks."""

import difflib
import math
import re
from collections.abc import Collection
from typing import Any

from host_sim.errors import BadInput

KEYS = ("up", "down", "left", "right", "a", "b")

_SECTIONS = {
    "display": "controller bus frequency reset column_offset address sda scl mosi sck cs dc "
    "width height row_offset rotation invert colour_order spi_mode backlight backlight_active",
    "buttons": "up down left right a b active",
    "stick": "x y swap invert_x invert_y centre press press_key",
    "piezo": "pin enable",
    "battery": "present low_volts vbus vsys",
    "board": "pico clock_hz micropython",
    "link": "tx rx",
}
_ALL_KEYS = [f"{section}.{key}" for section in _SECTIONS for key in _SECTIONS[section].split()]
_PIN_KEYS = {*KEYS, *"sda scl mosi sck cs dc reset backlight".split()}
_PIN_KEYS |= {*"x y press pin enable tx rx vbus vsys".split()}
_SENSE_PINS = {"battery.vbus": 24, "battery.vsys": 29}  # a Pico's own, which need no wire


def _setting(key: str) -> str:
    """Return the wiring file's name for a key, such as SDA for "display.sda"."""
    section, name = key.upper().split(".")
    usual = f"{section}_{name}" if section in ("STICK", "PIEZO", "LINK") else name
    return {"buttons.active": "PRESSED", "piezo.pin": "PIEZO"}.get(key, usual)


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


def _plain(value: Any) -> Any:
    """Return a value however it was spelt: "GP14" is 14, "None" is None, and 4e5 is 400000."""
    word = str(value).strip().lower()
    if number := re.fullmatch(r"(?:gp(?:io)?)?([0-9]{1,2})|0x([0-9a-f]{2})", word):
        return int(number[1]) if number[1] else int(number[2], 16)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    is_text = isinstance(value, str)
    return {"true": True, "false": False, "none": None}.get(word, word if is_text else value)


class BoardReader:
    """Reads a parsed board file. It refuses only what has no counterpart in a wiring file.

    settings    the wiring file's, by name
    pins        those that need a wire, by keys such as "display.sda"
    is_pico     whether the board keeps a Pico's own pins for itself
    micropython the board's name at micropython.org/download, or "" if any Pico will do
    """

    def __init__(self, document: dict[str, Any]) -> None:
        values: dict[str, Any] = {}  # those not yet taken, by keys such as "display.sda"
        for section, table in _checked_table("", document, _SECTIONS).items():
            checked = _checked_table(f"{section}.", table, _SECTIONS[section].split())
            values |= {f"{section}.{key}": _plain(value) for key, value in checked.items()}
        self._values = values
        self.is_pico = self._take_flag("board.pico", True)
        self.micropython = str(values.pop("board.micropython", "")).upper()
        if not re.fullmatch("[A-Z0-9_]*", self.micropython):
            advice = "use a download's name, as in RPI_PICO_W"
            raise BadInput(f"board.micropython is {self.micropython!r}; {advice}")
        self.pins = {
            key: pin
            for key, pin in values.items()
            if key.split(".")[1] in _PIN_KEYS and type(pin) is int and pin != _SENSE_PINS.get(key)
        }
        for key, pin in _SENSE_PINS.items():
            values.setdefault(key, None if pin in self.pins.values() else pin)
        self.settings: dict[str, Any] = {}
        self._keys = {_setting(key): key for key in _ALL_KEYS}  # by the settings' names
        self._take_stick()
        self._take_power()
        self.settings["INVERT"] = values.pop("display.invert", None)  # false is not its default
        self.settings |= {_setting(key): each for key, each in values.items() if each is not False}

    def _take_flag(self, key: str, default: bool) -> bool:
        value = self._values.pop(key, default)
        if not isinstance(value, bool):
            raise BadInput(f"{key} is {value!r}; use true or false")
        return value

    def _take_stick(self) -> None:
        centre = self._values.pop("stick.centre", None)
        centres = centre if isinstance(centre, list) and len(centre) == 2 else [centre, centre]
        axes = "YX" if self._take_flag("stick.swap", False) else "XY"
        for axis, key, each in zip(axes, ("stick.x", "stick.y"), centres, strict=True):
            pin_name, centre_name = f"STICK_{axis}", f"STICK_CENTRE_{axis}"
            self.settings |= {pin_name: self._values.pop(key, None), centre_name: each}
            self._keys |= {pin_name: key, centre_name: "stick.centre"}

    def _take_power(self) -> None:
        volts = self._values.pop("battery.low_volts", None) or None
        is_number = isinstance(volts, int | float) and abs(volts) < math.inf
        self.settings["LOW_MILLIVOLTS"] = round(1000 * volts) if volts and is_number else volts
        self._keys["LOW_MILLIVOLTS"] = "battery.low_volts, in millivolts,"
        self.settings["NO_BATTERY"] = not self._take_flag("battery.present", True) or None
        self.settings["CLOCK_HZ"] = self._values.pop("board.clock_hz", None) or None

    def reworded(self, message: str) -> str:
        """Return the firmware's complaint about a setting, with the board file's name for it."""
        return re.sub(r"^\w+|(?<= and )\w+", lambda word: self._keys.get(word[0], word[0]), message)
