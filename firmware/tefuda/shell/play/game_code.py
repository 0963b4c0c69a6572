"""Loads a game's code, and the code that games share."""

import gc
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.opponent import Strategy
    from tefuda.shell.play.game import Game
    from tefuda.shell.saves.save_game import SaveGame
    from tefuda.ui.table import Table

_LEVELS = const(("classic", "sharp", "sensible"))  # indexed by the option OPPONENT

# What most matches need. Each comes after those that it imports, since a Pico's stack has room for
# only a few nested imports.
_SHARED = const(
    "pack chance match opponent referee seats shell.play.session "
    "ui.cards ui.faces ui.motion ui.turns ui.overlays ui.table_input ui.table_runner ui.table"
)


def preload(game: "Game") -> bool:
    """Import one more of the modules that such a game needs. Return False if none was left."""
    last = " shell.solitaire.session" if game.is_solitaire else " ui.hand ui.hand_table"
    for name in (_SHARED + last).split():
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


def session_class(save_game: "SaveGame") -> "Any":
    """Load the shared code. Return the subclass of `Session` that plays this kind of save."""
    while preload(save_game.game):  # the start menu has done this already, unless at power-on
        pass
    if save_game.SUFFIX:
        return load("tefuda.shell.link.session").LinkedSession
    if save_game.game.is_solitaire or screen_class(save_game.game).RULES.ALLOWS_UNDO:
        return load("tefuda.shell.solitaire.session").SolitaireSession
    return load("tefuda.shell.play.session").Session


def _package(game: "Game") -> str:
    """Return the full name of a game's package, from which its modules can then be imported."""
    package = "tefuda.games." + game.package
    if game.file and package not in sys.modules:
        from tefuda.shell.play import game_files

        game_files.import_package(game, package)
    return package


def screen_class(game: "Game") -> "type[Table]":
    """Return the game's `Screen` class."""
    screen: type[Table] = load(_package(game) + ".screen").Screen
    return screen


def strategy(game: "Game", level: int) -> "Strategy":
    """Return the game's computer player of this level."""
    named = screen_class(game).STRATEGIES
    if level < len(named):
        return named[level]
    found: Strategy = load(_package(game) + "." + _LEVELS[level]).strategy
    return found
