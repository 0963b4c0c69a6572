"""Board files: read, checked, and turned into the firmware's constants."""

import difflib
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host_sim import paths
from host_sim.errors import BadInput
from host_sim.textfile import read_text

DEFAULT = "youmaketech"
KEYS = ("up", "down", "left", "right", "a", "b")
CONTROLLERS = ("ssd1306", "sh1106")

_SIZE_LIMIT = 64 * 1024
_HEADER_PINS = {*range(23), 26, 27, 28}
_BUS_PINS = {"i2c": ("sda", "scl"), "spi": ("mosi", "sck", "cs", "dc")}
_SECTIONS = {
    "display": ("controller", "bus", "frequency", "reset", "column_offset"),
    "buttons": (*KEYS, "active"),
    "piezo": ("pin",),
    "battery": ("low_volts",),
}


@dataclass(frozen=True)
class Board:
    name: str
    pins: dict[str, int]  # by their keys in the file, as in "display.sda"
    wiring: dict[str, Any]  # the constants of firmware/tefuda/board.pyi


def names() -> list[str]:
    return sorted(path.stem for path in paths.BOARDS.glob("*.toml"))


def load(name: str = DEFAULT) -> Board:
    path = paths.BOARDS / f"{name.lower()}.toml" if name.lower() in names() else Path(name)
    if not path.suffix and not path.exists():
        raise BadInput(f"there is no board {name!r}; use {', '.join(names())} or a .toml file")
    text = read_text(path, _SIZE_LIMIT)
    try:
        reader = _Reader(tomllib.loads(text))
        return Board(path.stem, reader.pins, reader.wiring())
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise BadInput(f"{path}: {error}") from error


def _table(prefix: str, table: Any, known: Collection[str]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise BadInput(f"{prefix[:-1]} must be a [{prefix[:-1]}] section")
    found: dict[str, Any] = {}
    for spelt, value in table.items():
        key = spelt.lower().replace("-", "_")
        if key in found:
            raise BadInput(f"{prefix}{key} is given twice")
        if key not in known:
            close = difflib.get_close_matches(key, known, 1)
            advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
            raise BadInput(f"unknown key {prefix + spelt!r}; {advice}")
        found[key] = value
    return found


class _Reader:
    def __init__(self, document: dict[str, Any]) -> None:
        sections = _table("", document, _SECTIONS)
        self.values: dict[str, Any] = {}
        self.pins: dict[str, int] = {}
        for section, keys in _SECTIONS.items():
            known = keys + ("address", *_BUS_PINS["i2c"], *_BUS_PINS["spi"]) * (
                section == "display"
            )
            table = _table(f"{section}.", sections.get(section, {}), known)
            self.values.update({f"{section}.{key}": value for key, value in table.items()})

    def take(self, key: str, default: Any = None) -> Any:
        if default is None and key not in self.values:
            raise BadInput(f"{key} is missing")
        return self.values.pop(key, default)

    def word(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.take(key, default)
        if str(value).strip().lower() not in choices:
            raise BadInput(f"{key} is {value!r}; use {' or '.join(choices)}")
        return str(value).strip().lower()

    def number(self, key: str, low: float, high: float, default: float) -> float:
        value = self.take(key, default)
        if value != default and (type(value) not in (int, float) or not low <= value <= high):
            raise BadInput(f"{key} is {value!r}; use a number from {low:,} to {high:,}")
        return float(value)

    def pin(self, key: str, optional: bool = False) -> int:
        if optional and key not in self.values:
            return -1
        value = self.take(key)
        spelt = re.fullmatch(r"(?:gp(?:io)?)?([0-9]{1,2})", str(value).strip().lower())
        if not spelt or int(spelt[1]) not in _HEADER_PINS:
            raise BadInput(f"{key} is {value!r}; a Pico's pins are GP0-GP22 and GP26-GP28")
        number = int(spelt[1])
        for other, taken in self.pins.items():
            if taken == number:
                raise BadInput(f"GP{number} is used twice, for {other} and {key}")
        self.pins[key] = number
        return number

    def bus_pin(self, key: str, bus: str, able: list[int]) -> int:
        number = self.pin(key)
        if number not in able:
            choices = ", ".join(f"GP{pin}" for pin in able)
            raise BadInput(f"{key}: GP{number} cannot serve as that on {bus}; use {choices}")
        return number

    def i2c(self) -> dict[str, int]:
        data = self.bus_pin("display.sda", "I2C", [p for p in sorted(_HEADER_PINS) if p % 2 == 0])
        bus = data >> 1 & 1
        clocks = [pin for pin in sorted(_HEADER_PINS) if pin % 4 == 2 * bus + 1]
        clock = self.bus_pin("display.scl", f"I2C{bus}, which SDA GP{data} is on", clocks)
        address = self.take("display.address", 0x3C)
        known = {"0x3c": 0x3C, "0x3d": 0x3D, "0x78": 0x3C, "0x7a": 0x3D}
        spelt = hex(address) if type(address) is int else str(address).strip().lower()
        if spelt not in known:
            raise BadInput(f"display.address is {spelt!r}; use 0x3C or 0x3D (printed 0x78, 0x7A)")
        frequency = self.number("display.frequency", 50_000, 400_000, 400_000)
        return {
            **{"USES_SPI": 0, "BUS": bus, "DATA": data, "CLOCK": clock, "CS": -1, "DC": -1},
            **{"ADDRESS": known[spelt], "FREQUENCY": int(frequency)},
        }

    def spi(self, controller: str) -> dict[str, int]:
        clock = self.bus_pin("display.sck", "SPI", [p for p in sorted(_HEADER_PINS) if p % 4 == 2])
        bus = clock >> 3 & 1
        outputs = [pin for pin in sorted(_HEADER_PINS) if pin % 4 == 3 and pin >> 3 & 1 == bus]
        data = self.bus_pin("display.mosi", f"SPI{bus}, which SCK GP{clock} is on", outputs)
        rated = 4_000_000 if controller == "sh1106" else 10_000_000
        frequency = self.number("display.frequency", 100_000, rated, rated)
        return {
            **{"USES_SPI": 1, "BUS": bus, "DATA": data, "CLOCK": clock, "ADDRESS": 0},
            **{"CS": self.pin("display.cs"), "DC": self.pin("display.dc")},
            "FREQUENCY": int(frequency),
        }

    def wiring(self) -> dict[str, Any]:
        controller = self.word("display.controller", CONTROLLERS)
        bus = self.word("display.bus", _BUS_PINS)
        wiring: dict[str, Any] = self.spi(controller) if bus == "spi" else self.i2c()
        spare = 4 if controller == "sh1106" else 0  # columns of RAM beyond the glass
        buttons = [self.pin(f"buttons.{key}", optional=key == "b") for key in KEYS]
        wiring.update(
            CONTROLLER=CONTROLLERS.index(controller),
            PANEL_IS_KNOWN=0,
            COLUMN_OFFSET=int(self.number("display.column_offset", 0, spare, spare // 2)),
            RESET=self.pin("display.reset", optional=True),
            BUTTONS=tuple(pin for pin in buttons if pin >= 0),
            PRESSED=int(self.word("buttons.active", ("low", "high"), "low") == "high"),
            PIEZO=self.pin("piezo.pin", optional=True),
            LOW_MILLIVOLTS=round(1000 * self.number("battery.low_volts", 1.8, 5.5, 0)),
        )
        if self.values:
            raise BadInput(f"{min(self.values)} has no meaning on the {bus} bus")
        return wiring
