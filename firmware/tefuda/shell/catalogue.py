"""Loads a game's code when it is needed, and finds the save to go on with at power-on."""

import gc
import sys

from micropython import const

from tefuda import board
from tefuda.hw.files import BrokenFileError, read_rows
from tefuda.shell.file_check import GAMES_FOLDER, LINK_FOLDER
from tefuda.shell.save_game import LINK_SUFFIX, SaveGame
from tefuda.target import IS_FROZEN

if not IS_FROZEN:
    from tefuda.shell import file_check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.opponent import Strategy
    from tefuda.ui.notices import Notices
    from tefuda.ui.table import Table

_GAMES = const("tefuda.games.")
_LEVELS = const(("classic", "sharp", "sensible"))  # indexed by the option OPPONENT

# The modules that every match needs. Each comes after those that it imports.
_SHARED = const(
    "pack chance match opponent referee seats shell.session shell.opening "
    "ui.cards ui.faces ui.motion ui.turns ui.table ui.hand "
    "shell.menus.pause"
)


def check(folder: str) -> None:
    """Raise BrokenFileError if a module in one of `file_check`'s folders is damaged."""
    broken = [] if IS_FROZEN else file_check.broken_files(folder)
    if broken:
        raise BrokenFileError(broken[0])


def preload() -> bool:
    """Import one more of the modules that every match needs. Return False if none was left."""
    for name in _SHARED.split():
        if "tefuda." + name not in sys.modules:
            load("tefuda." + name)
            return True
    return False


def load(name: str) -> "Any":
    """Import a module by its full name, and return it."""
    if name not in sys.modules:
        gc.collect()  # so that it is packed low in the heap, and not scattered among garbage
        __import__(name)
    return sys.modules[name]


def find_save(name: str, notices: "Notices") -> "SaveGame | None":
    """Return the save that the settings name, or None if this console cannot play that game."""
    game = name.replace(LINK_SUFFIX, "")
    if game not in [row[0] for row in read_rows("games")]:
        return None
    if game == name:
        return SaveGame(game, notices)
    if board.LINK_TX < 0:
        return None
    check(LINK_FOLDER)
    from tefuda.shell.link.save_game import LinkedSaveGame

    return LinkedSaveGame(game, notices)


def prepare(save_game: SaveGame) -> "Any":
    """Load what every match needs. Return the module whose `open_session` opens this save."""
    check(GAMES_FOLDER + save_game.game.replace("-", "_") + "/")
    while preload():  # the start menu has done this already, unless at power-on
        pass
    return load("tefuda.shell.link.session" if save_game.SUFFIX else "tefuda.shell.opening")


def _load(game: str, leaf: str) -> "Any":
    return load(_GAMES + game.replace("-", "_") + "." + leaf)


def screen_class(game: str) -> "type[Table]":
    """Return the game's `Screen` class."""
    screen: type[Table] = _load(game, "screen").Screen
    return screen


def strategy(game: str, level: int) -> "Strategy":
    """Return the game's computer player of this level."""
    named = screen_class(game).STRATEGIES
    return named[level] if level < len(named) else _load(game, _LEVELS[level]).strategy
