"""Board files: loads a preset or a user's own file, which says how a console is wired."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from host_sim import paths
from host_sim.boards.reader import CONTROLLERS as CONTROLLERS
from host_sim.boards.reader import KEYS as KEYS
from host_sim.boards.reader import BoardReader
from host_sim.errors import BadInput
from host_sim.textfile import read_text, require_utf8

DEFAULT = "youmaketech"

_SIZE_LIMIT = 64 * 1024
_RESERVED_PINS = {
    23: "a Pico keeps for its regulator, and a W board for its radio",
    24: "a Pico keeps to sense USB power, and a W board for its radio",
    25: "a Pico keeps for its LED, and a W board for its radio",
    29: "a Pico keeps to measure VSYS, and a W board for its radio",
}
_MAX_DOTS = 1000  # per line, since tomllib's memory grows as the square of a key's parts


@dataclass(frozen=True)
class Board:
    """One console's wiring, as read from its board file."""

    name: str
    pins: dict[str, int]  # by their keys in the file, as in "display.sda"
    wiring: dict[str, Any]  # the constants of firmware/tefuda/board.py
    is_pico: bool = True
    micropython: str = ""  # the name of its download, if that is fixed

    def changed(self, **constants: Any) -> "Board":
        """Return a copy with some constants of its wiring changed."""
        return replace(self, wiring=self.wiring | constants)

    def warnings(self) -> list[str]:
        """Return a warning for each pin in use that a Pico keeps for itself."""
        return [
            f"{key} is GP{pin}, which {_RESERVED_PINS[pin]}; "
            "on another board, set board.pico = false"
            for key, pin in self.pins.items()
            if self.is_pico and pin in _RESERVED_PINS
        ]


def names() -> list[str]:
    """Return the names of the preset boards."""
    return sorted(path.stem for path in paths.BOARDS.glob("*.toml"))


def summary(name: str, japanese: bool = False) -> str:
    """Return a preset's description: its file's first line, or in Japanese its second."""
    text = (paths.BOARDS / f"{name}.toml").read_text(encoding="utf-8")
    return text.splitlines()[japanese].removeprefix("# ")


def load(name: str = DEFAULT) -> Board:
    """Read and check a board, given a preset's name or the path of a file."""
    path = paths.BOARDS / f"{name.lower()}.toml" if name.lower() in names() else Path(name)
    if not path.suffix and not path.exists():
        raise BadInput(f"there is no board {name!r}; use {', '.join(names())} or a .toml file")
    text = read_text(path, _SIZE_LIMIT)
    for number, line in enumerate(text.split("\n"), 1):
        require_utf8(line.partition("#")[0], f"{path}, line {number}")
        if line.count(".") > _MAX_DOTS and not line.lstrip().startswith("#"):
            raise BadInput(f"{path}, line {number}: a key is nested too deeply")
    try:
        reader = BoardReader(tomllib.loads(text))
        wiring, is_pico = reader.wiring(), reader.flag("board.pico", True)
        return Board(path.stem, reader.pins, wiring, is_pico, reader.micropython())
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise BadInput(f"{path}: {error}") from error
    except RecursionError as error:
        raise BadInput(f"{path}: a value is nested too deeply") from error
    except ValueError as error:  # Python converts no more than some thousands of digits
        raise BadInput(f"{path}: a number has too many digits") from error
