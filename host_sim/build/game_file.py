"""Game files: their names and limits, and reading one without running any of its code.

`tree.package` writes one. docs/developing/file-formats.md has the format.
"""

from __future__ import annotations

import atexit
import re
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from host_sim import paths
from host_sim.build import archive
from host_sim.build.layout import games_constant
from host_sim.build.ownership import GAMES
from host_sim.errors import BadInput
from host_sim.textfile import read_bytes

SUFFIX = ".tefuda"
KIT_VERSION: int = games_constant(paths.FIRMWARE, "KIT_VERSION")
MAX_FILES: int = games_constant(paths.FIRMWARE, "MAX_FILES")
MAX_BYTES: int = games_constant(paths.FIRMWARE, "MAX_FILE_BYTES")

ABOUT, SOURCE, TITLE = "about", "source", "title"


class DamagedGameFile(BadInput):
    """A game file is cut short or corrupt."""


@dataclass(frozen=True)
class GameFile:
    """A game file that is whole. `source` has its game's Python files, by their paths in it."""

    path: Path
    game: str
    data: bytes
    source: dict[str, bytes]

    def extract(self) -> Path:
        """Write the game's source to a temporary folder, which lasts until exit. Return that."""
        folder = Path(_scratch(self.data), self.game + SUFFIX, SOURCE, self.game.replace("-", "_"))
        for name, data in self.source.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder


@cache
def _scratch(data: bytes) -> str:
    """Return a temporary folder, which is the same one each time for the same file's bytes."""
    folder = tempfile.mkdtemp(prefix="tefuda-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def path_on_board(game: str) -> str:
    return f"{GAMES}/{game}{SUFFIX}"


def is_named_like_one(path: Path) -> bool:
    """Return whether the console would look for a game in a file of this name."""
    return SUFFIX in path.name.lower() and not path.name.startswith(".")


def files_in(folder: Path) -> list[Path]:
    """List the game files in a folder. Of two with the same game, a console uses the later."""
    found = (path for path in folder.glob("*") if path.is_file() and is_named_like_one(path))
    return sorted(found, key=lambda path: (len(path.name), path.name))


def read(path: Path) -> GameFile:
    """Read a game file. Raise BadInput unless it is whole and this Tefuda can play it."""
    data = read_bytes(path, MAX_BYTES)
    not_a_game = BadInput(f"{path} is not a game file; `tefuda package` makes one from a folder")
    if data and not data.startswith(archive.INDEX.encode(), archive.HEADER_BYTES):
        raise not_a_game
    try:
        entries = archive.unpack(data)
    except ValueError as error:
        raise DamagedGameFile(f"{path} is damaged; get another copy of it") from error
    about = re.match(rb"([0-9]{1,9}):(?:([a-z0-9-]+):)?", entries.get(ABOUT, b""))
    if about and int(about[1]) > KIT_VERSION:
        raise BadInput(f"{path} needs a newer Tefuda; upgrade the tefuda command")
    game = about[2].decode() if about and about[2] else ""
    home = f"{SOURCE}/{game.replace('-', '_')}/"
    source = {name.removeprefix(home): entries[name] for name in entries if name.startswith(home)}
    if not game or "rules.py" not in source or not all(map(_is_module_path, source)):
        raise not_a_game
    return GameFile(path, game, data, source)


def _is_module_path(name: str) -> bool:
    """Return whether a name is like `host/tour.py`. Such a path cannot lead out of its folder."""
    parts = name.removesuffix(".py").split("/")
    return PurePosixPath(name).suffix == ".py" and all(map(str.isidentifier, parts))
