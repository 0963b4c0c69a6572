"""Finds modules whose files are missing or have the wrong size.

MicroPython never returns from importing an `.mpy` file that is cut short, so each folder is
checked before anything in it is imported. Only `boot` and this module are imported unchecked.

The build writes the file `sizes`. Each line has a folder, the total size of its modules, and then
`name:size` for each, with spaces between. The last line is `end`.
"""

import os

from micropython import const

# Folders that boot does not need, as their lines of `sizes` begin
TOP_FOLDER = const(" ")  # the referee and its neighbours; this folder's name is empty
GAMES_FOLDER = const("games/")
LINK_FOLDER = const("shell/link/")

_CHECKED_LATER = const((TOP_FOLDER, GAMES_FOLDER, LINK_FOLDER))
_HOME = __file__[: __file__.rfind("shell/")]


def broken_files(folder: str = "") -> "list[str]":
    """Return the damaged files under `folder`, or by default in the folders that boot needs."""
    try:
        with open(_HOME + "sizes", "rb") as file:
            lines = file.read().decode().split("\n")
    except OSError:
        lines = []
    if lines[-1:] != ["end"]:
        return ["sizes"]
    broken = []
    for line in lines[:-1]:
        if line.startswith(folder) if folder else not line.startswith(_CHECKED_LATER):
            path, total, files = line.split(" ", 2)
            try:
                found = [each for each in os.ilistdir(_HOME + path) if each[0].endswith(".mpy")]
            except OSError:
                found = []
            if sum([each[-1] for each in found]) != int(total):  # far quicker than the names
                whole = [f"{each[0]}:{each[-1]}" for each in found]
                broken += [path + each.split(":")[0] for each in files.split() if each not in whole]
    return broken
