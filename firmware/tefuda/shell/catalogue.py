"""The games on the flash, and having only one of them in memory."""

import sys

from micropython import const

from tefuda.hw import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.opponent import Strategy
    from tefuda.ui.table import Table

_GAMES = const("tefuda.games.")
_LEVELS = const(("classic", "sharp"))  # by the value of the option OPPONENT


def names() -> "list[str]":
    """In the launcher's order."""
    return files.asset("games").decode().split()


def _load(game: str, leaf: str) -> "Any":
    name = _GAMES + game.replace("-", "_") + "." + leaf
    __import__(name)
    return sys.modules[name]


def table(game: str) -> "type[Table]":
    screen: type[Table] = _load(game, "screen").Screen
    return screen


def strategy(game: str, level: int) -> "Strategy":
    named = table(game).STRATEGIES
    return named[level] if named else _load(game, _LEVELS[level]).strategy


def unload(prefix: str = _GAMES) -> None:
    """Let these modules go when nothing uses them any more."""
    for name in sorted(sys.modules, reverse=True):  # a package after its contents
        if name.startswith(prefix):
            del sys.modules[name]
            package, leaf = name.rsplit(".", 1)
            if hasattr(sys.modules[package], leaf):
                delattr(sys.modules[package], leaf)
