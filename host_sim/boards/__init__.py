"""Board files: loads a preset or a user's own file, which says how a console is wired."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from host_sim import paths
from host_sim.boards import wiring_file
from host_sim.boards.reader import KEYS as KEYS
from host_sim.boards.reader import BoardReader
from host_sim.errors import BadInput
from host_sim.textfile import read_text

DEFAULT = "youmaketech"

_SIZE_LIMIT = 64 * 1024
_RESERVED_PINS = {
    23: "a Pico keeps for its regulator, and a W board for its radio",
    24: "a Pico keeps to sense USB power, and a W board for its radio",
    25: "a Pico keeps for its LED, and a W board for its radio",
    29: "a Pico keeps to measure VSYS, and a W board for its radio",
}
# Settings that do nothing without another
_NEEDS = {
    ("LOW_MILLIVOLTS", "VSYS"): "battery.low_volts has no effect without battery.vsys",
    ("BACKLIGHT_ACTIVE", "BACKLIGHT"): "display.backlight_active has no effect without "
    "display.backlight",
    ("PIEZO_ENABLE", "PIEZO"): "piezo.enable has no effect without piezo.pin",
    ("STICK_PRESS_KEY", "STICK_PRESS"): "stick.press_key has no effect without stick.press",
}
_RATED_I2C_HZ = 400_000
_SLOW_I2C_HZ = 100_000
_FRAME_BITS = 8 * 135 * 9  # on I2C: eight pages, with their commands and addresses
_LEAST_USB_HZ = 52_800_000  # errata RP2040-E16 and RP2350-E12
_PICO_2_UNSAFE_HZ = 75_000_000  # and below: MicroPython speeds the flash up, and leaves it so
_MAX_DOTS = 1000  # per line, since tomllib's memory grows as the square of a key's parts


@dataclass(frozen=True)
class Board:
    """One console's wiring, as read from its board file."""

    name: str
    pins: dict[str, int]  # by their keys in the file, as in "display.sda"
    settings: dict[str, Any]  # of its wiring file
    is_pico: bool = True
    micropython: str = ""  # the name of its download, if that is fixed

    @cached_property
    def wiring(self) -> dict[str, Any]:
        """The constants of firmware/tefuda/board.py."""
        return wiring_file.constants(self.wiring_file())

    def wiring_file(self) -> bytes:
        return wiring_file.contents(self.settings)

    def changed(self, **settings: Any) -> "Board":
        """Return a copy with some settings of its wiring file changed."""
        return replace(self, settings=self.settings | settings)

    def warnings(self) -> list[str]:
        """Return a warning for each setting that is allowed, but may not work."""
        found = [
            f"{key} is GP{pin}, which {_RESERVED_PINS[pin]}; "
            "on another board, set board.pico = false"
            for key, pin in self.pins.items()
            if self.is_pico and pin in _RESERVED_PINS
        ]
        given = {name for name, value in self.settings.items() if value is not None}
        found += [text for (one, other), text in _NEEDS.items() if given & {one, other} == {one}]
        bus_hz, clock_hz = self.wiring["FREQUENCY"], self.wiring["CLOCK_HZ"]
        if not self.wiring["USES_SPI"] and bus_hz > _RATED_I2C_HZ:
            found.append(
                f"display.frequency is {bus_hz:,}, and displays are rated for {_RATED_I2C_HZ:,} on "
                "I2C; many work, but lower it if the picture is noisy or keeps restarting"
            )
        if not self.wiring["USES_SPI"] and bus_hz < _SLOW_I2C_HZ:
            found.append(
                f"display.frequency is {bus_hz:,}, which is slow: a whole screen takes "
                f"{_FRAME_BITS * 1000 // bus_hz} ms; most displays work at {_RATED_I2C_HZ:,}"
            )
        if 0 < clock_hz < _LEAST_USB_HZ:
            found.append(
                f"board.clock_hz is {clock_hz:,}, and USB is reliable only from {_LEAST_USB_HZ:,}; "
                "the board may not be found for flashing"
            )
        may_be_pico_2 = not self.micropython or re.search("PICO2|RP2350", self.micropython)
        if 0 < clock_hz <= _PICO_2_UNSAFE_HZ and may_be_pico_2:
            found.append(
                f"board.clock_hz is {clock_hz:,}, and at {_PICO_2_UNSAFE_HZ:,} or less a Pico 2 "
                "may crash when it wakes; for another board, name it in board.micropython"
            )
        return found

    def image_name(self) -> str:
        """Return the name of the MicroPython image to install, or how to choose it."""
        return self.micropython or "RPI_PICO, or your Pico's own"

    def image_warning(self, found: str) -> str | None:
        """Return a warning if `found` names another image of MicroPython than this board's.

        The Pico SDK's names, such as "pico_w", are understood too.
        """
        wanted = self.micropython.removeprefix("RPI_")
        if not wanted or not found or found.upper().removeprefix("RPI_").split("-")[0] == wanted:
            return None
        return (
            f"this MicroPython is for {found}, and {self.name} may not start with it; "
            f"use https://micropython.org/download/{self.micropython}/"
        )


def names() -> list[str]:
    """Return the names of the preset boards."""
    return sorted(path.stem for path in paths.BOARDS.glob("*.toml"))


def description(name: str, japanese: bool = False) -> tuple[str, str]:
    """Return the name by which people know a preset, and a note on it.

    They are the first sentence and the rest of its file's first line, or in Japanese its second.
    """
    text = (paths.BOARDS / f"{name}.toml").read_text(encoding="utf-8")
    line = text.splitlines()[japanese].removeprefix("# ")
    title, _, note = line.partition("。" if japanese else ". ")
    return title, note


def load(name: str = DEFAULT) -> Board:
    """Read and check a board, given a preset's name or the path of a file."""
    path = paths.BOARDS / f"{name.lower()}.toml" if name.lower() in names() else Path(name)
    if not path.suffix and not path.exists():
        raise BadInput(f"there is no board {name!r}; use {', '.join(names())} or a .toml file")
    text = read_text(path, _SIZE_LIMIT)
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MAX_DOTS and not line.lstrip().startswith("#"):
            raise BadInput(f"{path}, line {number}: a key is nested too deeply")
    try:
        reader = BoardReader(tomllib.loads(text))
        board = Board(path.stem, reader.pins, reader.settings, reader.is_pico, reader.micropython)
        try:
            wiring_file.constants(board.wiring_file())
        except BadInput as error:
            raise BadInput(reader.reworded(str(error))) from error
        return board
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise BadInput(f"{path}: {error}") from error
    except RecursionError as error:
        raise BadInput(f"{path}: a value is nested too deeply") from error
    except ValueError as error:  # Python converts no more than some thousands of digits
        raise BadInput(f"{path}: a number has too many digits") from error
