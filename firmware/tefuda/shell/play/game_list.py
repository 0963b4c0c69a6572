"""The games on this console: the built-in ones, and those whose files are in `tefuda-games`.

The folder is read once, when the list is first needed.
"""

import os

from micropython import const

from tefuda.hw import files
from tefuda.shell.play.game import Game

_FOLDER = const("tefuda-games")
_MIP_FOLDER = const("lib/tefuda-games")  # where `mip install` puts them, unless given a target

_games: "list[Game]" = []
_bad_files: "list[tuple[str, int]]" = []


def games() -> "list[Game]":
    """Return the games in the launcher's order: the built-in ones, and then the rest by name.

    An added game that has a built-in game's name takes its place.
    """
    if not _games:
        lines = files.read_asset("games.list").split()
        built_in, added = [Game(line, False) for line in lines], _added_games()
        _games.extend([added.pop(game.name, game) for game in built_in])
        _games.extend([added[name] for name in sorted(added)])
    return _games


def names() -> "list[str]":
    return [game.name for game in games()]


def bad_files() -> "list[tuple[str, int]]":
    """Return the name of each file that cannot be played, and why."""
    games()
    return _bad_files


def find(name: str) -> Game:
    """Return the game of this name. Raise KeyError if there is none."""
    for game in games():
        if game.name == name:
            return game
    raise KeyError(name)


def _added_games() -> "dict[str, Game]":
    """Return the added games by name, and note the files that cannot be played."""
    paths = _game_files(_MIP_FOLDER) + _game_files(_FOLDER)
    if not paths:
        return {}
    from tefuda.shell.play import game_files  # only now, so that start-up is quicker without any

    added, _bad_files[:] = game_files.mount_all(paths)
    return added


def _game_files(folder: str) -> "list[str]":
    """List a folder's game files. Make the usual folder if need be, to copy files into.

    Longer names come later, and so win, because a browser names a newer download of the same game
    "NAME (1).tefuda".
    """
    try:
        names = os.listdir(folder)
    except OSError:
        if folder == _FOLDER:
            files.make_folder(folder)
        return []
    wanted = [(len(name), name) for name in names if ".tefuda" in name.lower() and name[0] != "."]
    return [folder + "/" + name for _, name in sorted(wanted)]
