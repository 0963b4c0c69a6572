"""Finds what is on the board: its games, any older release, its free room and its largest files."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ownership import (
        FIRMWARE,
        GAMES,
        LOADER,
        MAIN,
        PACKAGE,
        WIRING,
        is_folder,
        is_our_main,
        old_files,
        size_of,
        walk,
    )

    from load_tefuda import Archive, DamagedFileError

BLOCK = 4096
_INLINE_BYTES = 512  # littlefs keeps a file this small inside its folder's blocks
_FOLDER_BLOCKS = 2
_FIRST_GAMES = ("uno", "forty-one", "poker", "pigs-tail", "sevens")  # built in up to release 1.1
_OLD_HOMES = ("", "lib/", PACKAGE + "/")  # `mip install` and `cp -r` may use the last two
_REMOVED_LAST = ("strings", "manifest.sha256", "overlay.mpy")  # they tell which files are old


class Survey:
    """What an install needs to know of the board. "Old" means of release 1.2 or earlier.

    added           the name of the game in each game file, by path
    old_games       the paths of each game that was added to an old release, by name
    old_firmware    the other files of old releases, and any copy of this one in /lib
    old_remains     the old folders, and the old files that are needed until all the rest are gone
    """

    def __init__(self) -> None:
        self.is_frozen, self.plays_game_files = _can_import(PACKAGE), _can_import("load_tefuda")
        self.has_wiring = size_of(WIRING) > 0 or size_of("lib/" + WIRING) > 0
        self.added = game_files()
        self.old_games: dict[str, list[str]] = {}
        old = []
        for home in _OLD_HOMES:
            old += old_files(home)
            self.old_games.update(_old_added_games(home))
        for path in self.added if self.old_games else ():
            self.old_games.pop(_name_in(path), None)  # the game file has taken its place already
        self.has_old_code = any(path.endswith(".mpy") for path in old)
        last = [path for path in old if path.split("/")[-1] in _REMOVED_LAST or is_folder(path)]
        self.old_remains = sorted(last, reverse=True)
        others = set(last + [path for paths in self.old_games.values() for path in paths])
        in_lib = [FIRMWARE, LOADER] + [MAIN] * is_our_main("lib/" + MAIN)
        self.old_firmware = [p for p in old if p not in others] + ["lib/" + p for p in in_lib]

    def files_of(self, game: str) -> "list[str]":
        """List every path that holds an added game."""
        files = [path for path in self.added if self.added[path] == game]
        return files + self.old_games.get(game, [])


def _can_import(name: str) -> bool:
    """Return whether a module is frozen into this MicroPython. Only those are on the path."""
    try:
        __import__(name)
    except ImportError:
        return False
    return True


def entry_of(path: str, name: bytes) -> bytes:
    """Return an entry of the firmware file or of a game file, or nothing if it cannot be read."""
    try:
        return Archive(path).read(name)
    except (DamagedFileError, OSError, ValueError, MemoryError):
        return b""


def _name_in(path: str) -> str:
    """Return the name of the game in a game file, or "" if the file is damaged."""
    try:
        return entry_of(path, b"about").decode().split(":")[1]
    except (ValueError, IndexError):
        return ""


def game_files() -> "dict[str, str]":
    """Return the name of the game in each game file, by path. A damaged file goes by its own."""
    found = {}
    for folder in filter(is_folder, (GAMES, "lib/" + GAMES)):
        for name in os.listdir(folder):
            path = folder + "/" + name
            if ".tefuda" in name.lower() and name[0] != "." and not is_folder(path):
                own_name = name.lower().split(".")[0].split(" (")[0].replace("_", "-")
                found[path] = _name_in(path) or own_name
    return found


def _old_listing(path: str) -> bytes:
    """Return release 1.2's list of games, which has the name of each one's save, or nothing."""
    if size_of(path) < 2 or is_folder(path):
        return b""
    with open(path, "rb") as file:
        file.seek(2 + int.from_bytes(file.read(2), "little"))  # past the file's index
        return bytes(file.read(3072))


def _old_added_games(home: str) -> "dict[str, list[str]]":
    """Return the files and folders of each game that was built into release 1.1 or 1.2, by name."""
    found, folder = {}, home + PACKAGE + "/games"
    listing = _old_listing(home + PACKAGE + "/strings")
    for package in os.listdir(folder) if is_folder(folder) else ():
        name = package.replace("_", "-")
        is_built_in = name in _FIRST_GAMES or f":{name}+built-in:".encode() in listing
        if not is_built_in or f":{name}+outside:".encode() in listing:
            paths = [p for p in walk(folder + "/" + package) if p.endswith(".mpy") or is_folder(p)]
            if f"{folder}/{package}/rules.mpy" in paths:
                found[name] = paths
    return found


def block_count(size: int) -> int:
    """Return the blocks that a file of this size takes. Each has about 8 bytes of littlefs's."""
    return 0 if size <= _INLINE_BYTES else (size + BLOCK - 9) // (BLOCK - 8)


def blocks_at(path: str) -> int:
    return _FOLDER_BLOCKS if is_folder(path) else block_count(size_of(path))


def _folder_count(folder: str) -> int:
    """Return how many folders there are under one whose path ends with a slash."""
    names = [entry[0] for entry in os.ilistdir(folder) if entry[1] & 0x4000]
    return sum(1 + _folder_count(folder + name + "/") for name in names)


def free_blocks() -> int:
    """Return the free blocks. On littlefs, `statvfs` counts each folder's blocks twice."""
    size, _, total, free = os.statvfs("/")[:4]
    if free > total:  # that has taken it below zero, which a 64-bit port gives as unsigned
        free -= 1 << 32
    return int(size * free // BLOCK) + _FOLDER_BLOCKS * _folder_count("/")


def largest(paths: "list[str]") -> "list[tuple[str, int]]":
    """Return the three of these files or folders that take the most room, each with its KB."""
    blocks = [(sum(map(blocks_at, walk(path))), path) for path in paths]
    return [(path, count * BLOCK // 1024) for count, path in sorted(blocks)[::-1][:3] if count]
