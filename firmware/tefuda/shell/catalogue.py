"""Loading a game's code."""

import gc
import sys

from micropython import const

from tefuda.hw.files import BrokenFileError
from tefuda.shell import boot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.opponent import Strategy
    from tefuda.ui.table import Table

_GAMES = const("tefuda.games.")
_LEVELS = const(("classic", "sharp", "sensible"))  # by the value of the option OPPONENT

# What every table needs, with nothing before what it imports
_SHARED = const(
    "pack chance match opponent referee seats shell.statistics shell.session "
    "ui.cards ui.cover ui.faces ui.result ui.motion ui.turns ui.table ui.hand"
)


def preload() -> bool:
    """Import one more of those, in a moment that would be idle. False once all are there."""
    for name in _SHARED.split():
        if "tefuda." + name not in sys.modules:
            load("tefuda." + name)
            return True
    return False


def load(name: str) -> "Any":
    if name not in sys.modules:
        gc.collect()  # so that it is packed low in the heap, and not scattered among garbage
        __import__(name)
    return sys.modules[name]


def _load(game: str, leaf: str) -> "Any":
    return load(_GAMES + game.replace("-", "_") + "." + leaf)


def check(folder: str) -> None:
    broken = boot.broken_files(folder)
    if broken:
        raise BrokenFileError(broken[0])


def table(game: str) -> "type[Table]":
    screen: type[Table] = _load(game, "screen").Screen
    return screen


def strategy(game: str, level: int) -> "Strategy":
    named = table(game).STRATEGIES
    return named[level] if level < len(named) else _load(game, _LEVELS[level]).strategy


check(boot.TOP_FOLDER)  # the referee and the rest, which only a game needs
