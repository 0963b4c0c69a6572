"""The games on this console: the built-in ones, and those whose files are in `tefuda-games`."""

import os

from micropython import const

from tefuda.hw import files
from tefuda.shell.play.game import Game

_FOLDER = const("tefuda-games")
_MIP_FOLDER = const("lib/tefuda-games")  # where `mip install` puts them, unless given a target

_added: "dict[str, Game] | None" = None  # the folders are read once, by `games`
bad_files: "list[tuple[str, int]]" = []  # the name of each file that cannot be played, and why


def games() -> "list[Game]":
    """Return the games in the launcher's order: the built-in ones, and then the rest by name.

    An added game that has a built-in game's name takes its place.
    """
    global _added
    if _added is None:
        _added = _added_games()
    built_in = [Game(line) for line in files.read_asset("games.list").split()]
    added = _added.copy()
    listed = [added.pop(game.name, game) for game in built_in]
    return listed + [added[name] for name in sorted(added)]


def find(name: str) -> "Game | None":
    """Return the game of this name, if there is one."""
    for game in games():
        if game.name == name:
            return game
    return None


def _added_games() -> "dict[str, Game]":
    """Return the added games by name, and note the files that cannot be played."""
    paths = _game_files(_MIP_FOLDER) + _game_files(_FOLDER)
    if not paths:
        return {}
    from tefuda.shell.play import game_files  # only now, so that start-up is quicker without any

    added, bad_files[:] = game_files.read_all(paths)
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
