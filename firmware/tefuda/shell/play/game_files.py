"""Checks and imports the files of added games. No game's code runs until it is played."""

import gc
import sys

from micropython import const

from load_tefuda import Archive, DamagedFileError
from tefuda.games import KIT_VERSION, MAX_FILE_BYTES, MAX_FILES
from tefuda.hw import files
from tefuda.shell.play.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Why a file cannot be played
DAMAGED = const(0)
NOT_A_GAME = const(1)
TOO_NEW = const(2)
TOO_LARGE = const(3)
TOO_MANY = const(4)

_REPORTS = const(
    (
        "is damaged; copy it again",
        "is not a game file; remove it",
        "needs a newer Tefuda",
        "is larger than a game file may be",
        "and any after it are left out, because there are too many games",
    )
)

# Each file leaves about 4 KB of garbage. Without collections, the games would be scattered through
# a Pico W's whole heap, and leave no gap in which to read a large module.
_FILES_PER_COLLECTION = const(5)
_NAME_CHARACTERS = const("abcdefghijklmnopqrstuvwxyz0123456789-")

_GAMES = const("tefuda.games")
_HELPERS = const(("scale", "search"))  # the modules in that package that any game may import


def read_all(paths: "list[str]") -> "tuple[dict[str, Game], list[tuple[str, int]]]":
    """Read the description in each file that can be played, and print why any other cannot.

    Return the games by name, and the other files' names, each with its problem. Of two files with
    the same game, the later is used.
    """
    games, bad_files = {}, []
    for number, path in enumerate(paths[: MAX_FILES + 1]):
        if number % _FILES_PER_COLLECTION == _FILES_PER_COLLECTION - 1:
            gc.collect()
        found = _read(path) if number < MAX_FILES else TOO_MANY
        if isinstance(found, Game):
            games[found.name] = found
        else:
            print("Tefuda:", path, _REPORTS[found])
            bad_files.append((path.split("/")[-1], found))
    return games, bad_files


def import_package(game: Game, package: str) -> None:
    """Import an added game's package as part of `tefuda.games`, although it is in another file.

    A package has only one `__path__` in MicroPython, so that of `tefuda.games` points at the game's
    file during this import. The game's other modules are then found by its own `__path__`.
    """
    try:
        files.read_asset(game.path("__init__.mpy"))
    except OSError:
        pass
    else:  # that code runs while the helpers cannot be found
        for helper in _HELPERS:
            __import__(_GAMES + "." + helper)
    __import__(_GAMES)
    parent: Any = sys.modules[_GAMES]
    usual, parent.__path__ = parent.__path__, game.folder()
    try:
        __import__(package)
    finally:
        parent.__path__ = usual


def _read(path: str) -> "Game | int":
    """Return the game in a file, or why it cannot be played."""
    try:
        archive = Archive(path)
        line = archive.read(b"about").strip()
        if int(line.split(b":", 1)[0]) > KIT_VERSION:
            return TOO_NEW
        game = Game(line, path)
    except DamagedFileError:
        return DAMAGED if _starts_like_an_archive(path) else NOT_A_GAME
    except (OSError, ValueError, MemoryError):
        return NOT_A_GAME
    if archive.size > MAX_FILE_BYTES:
        return TOO_LARGE
    return game if _is_usable(game) else NOT_A_GAME


def _starts_like_an_archive(path: str) -> bool:
    """Return whether a file's first entry is an index, or it is empty, as after a failed copy."""
    try:
        with open(path, "rb") as file:
            start = file.read(35)  # a header, and the name "index"
    except OSError:
        return False
    return not start or start.endswith(b"index")


def _is_usable(game: Game) -> bool:
    """Return whether the launcher can draw a game, and its names are safe to use in paths."""
    is_plain = game.name not in ("", "settings") and not game.name.strip(_NAME_CHARACTERS)
    return is_plain and game.save_name in (game.name, game.name + "+outside") and all(game.titles)
