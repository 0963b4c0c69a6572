"""The games on this console: the built-in ones, and those whose files are in `tefuda-games`.

The folder is read once, when the list is first needed. No game's code runs until it is played.
"""

import os

from micropython import const

from load_tefuda import MOUNT_POINT, Archive, DamagedFileError
from tefuda.games import KIT_VERSION, MAX_FILE_BYTES, MAX_FILES
from tefuda.hw import files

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

_FOLDER = const("tefuda-games")
_MIP_FOLDER = const("lib/tefuda-games")  # where `mip install` puts them, unless given a target
_NAME_CHARACTERS = const("abcdefghijklmnopqrstuvwxyz0123456789-")

_games: "list[Game]" = []
_bad_files: "list[tuple[str, int]]" = []


class Game:
    """What the menus know of a game without loading it. The build writes this as one line.

    name            as in the settings and on the command line, such as "forty-one"
    save_name       of its save files
    choices         how many values each option has
    seats           the index of its option "seats" and then that option's values, if it has one
    has_hints       whether it has a sharp strategy
    best_label      the phrase in its guide that names its personal best, or 0
    fingerprints    checksums of its name and its code, which linked consoles compare
    titles          its title in each language, as a byte for each column of pixels
    package         the name of its Python package, such as "forty_one"
    mount_point     where its file is mounted, or "" if it is part of the firmware
    """

    def __init__(self, line: str, is_added: bool) -> None:
        _, name, save_name, choices, seats, hints, best, name_crc, code_crc, en, ja = line.split(
            ":"
        )
        self.name, self.save_name, self.package = name, save_name, name.replace("-", "_")
        self.choices, self.seats = bytes.fromhex(choices), bytes.fromhex(seats)
        self.has_hints, self.best_label = hints == "1", int(best)
        self.fingerprints = int(name_crc), int(code_crc)
        self.titles = bytes.fromhex(en), bytes.fromhex(ja)
        self.mount_point = MOUNT_POINT + "-" + name if is_added else ""

    def path(self, name: str) -> str:
        """Return the path of one of the game's own files, as `files.read_asset` takes it."""
        return f"{self.mount_point or 'games'}/{self.package}/{name}"


def games() -> "list[Game]":
    """Return the games in the launcher's order: the built-in ones, and then the rest by name.

    An added game that has a built-in game's name takes its place.
    """
    if not _games:
        lines = str(files.read_asset("games.list"), "utf-8").split()
        built_in, added = [Game(line, False) for line in lines], _added_games()
        _games.extend([added.pop(game.name, game) for game in built_in])
        _games.extend([added[name] for name in sorted(added)])
    return _games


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
    """Mount each game file that can be played, and report the others. Return the games by name."""
    added = {}
    paths = _game_files(_MIP_FOLDER) + _game_files(_FOLDER)
    for number, path in enumerate(paths[: MAX_FILES + 1]):
        found = _open(path) if number < MAX_FILES else TOO_MANY
        if isinstance(found, Game):
            added[found.name] = found
        else:
            print("Tefuda:", path, _REPORTS[found])
            _bad_files.append((path.split("/")[-1], found))
    return added


def _game_files(folder: str) -> "list[str]":
    """List a folder's game files. Make the usual folder if need be, so that files can be copied in.

    Of two files with the same game, the later in this list is used. Longer names come later,
    because a browser names a second download "NAME (1).tefuda".
    """
    try:
        names = os.listdir(folder)
    except OSError:
        if folder == _FOLDER:
            files.make_folder(folder)
        return []
    wanted = [(len(name), name) for name in names if ".tefuda" in name.lower() and name[0] != "."]
    return [folder + "/" + name for _, name in sorted(wanted)]


def _open(path: str) -> "Game | int":
    """Mount a game file and return its game, or return why it cannot be played."""
    try:
        archive = Archive(path)
        line = str(archive.read("about"), "utf-8")
        if int(line.split(":")[0]) > KIT_VERSION:
            return TOO_NEW
        game = Game(line, True)
    except DamagedFileError:
        return DAMAGED if _starts_like_an_archive(path) else NOT_A_GAME
    except (OSError, ValueError, MemoryError):
        return NOT_A_GAME
    if archive.size > MAX_FILE_BYTES:
        return TOO_LARGE
    if not _has_safe_names(game):
        return NOT_A_GAME
    archive.mount_at(game.mount_point)
    return game


def _starts_like_an_archive(path: str) -> bool:
    """Return whether a file's first entry is an index, or it is empty, as after a failed copy."""
    try:
        with open(path, "rb") as file:
            start = file.read(35)
    except OSError:
        return False
    return not start or start.endswith(b"index")


def _has_safe_names(game: Game) -> bool:
    """Return whether a game's names, which become paths, can reach only its own files."""
    is_plain = game.name not in ("", "settings") and not game.name.strip(_NAME_CHARACTERS)
    return is_plain and game.save_name in (game.name, game.name + "+outside")
