"""The board's half of an install, which both `tefuda flash` and the install page drive.

They send the files that `flashing/program.py` lists to the raw REPL, where all share one namespace.
Then they use `call`, for these methods of `Installer` in turn:

1. `want`, with the size and digest of each file that the board should end up with.
2. `plan_firmware` or `plan_saves`, which changes nothing and says which files to send.
3. `receive`, for each piece of each of those files. They are staged in a few large files.
4. `commit`. One rename makes upgrade.py the board's main.py. Until then the old files are whole,
   and from then on that script puts the new ones in place, even after a power cut.
"""

import binascii
import errno
import gc
import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ownership import (
        FOLDER,
        MAIN,
        MANIFEST,
        PACKAGE,
        WIRING,
        in_the_way,
        is_unedited_wiring,
        our_files,
        parents,
    )
    from staging import Problem, Stage, remove_tree, staged_path
    from survey import (
        BLOCK,
        SPARE_BLOCKS,
        blocks_needed,
        blocks_of,
        digests_under,
        free_blocks,
        largest,
        size_of,
        walk,
    )
    from upgrade import STAGING, complete_renames, finish, ignoring, is_folder

SAVES = "tefuda-saves"
_SAVE_BYTES = 1024  # the most that a save may have
_UPGRADE_SIGNATURE = b"# Tefuda is being upgraded."
_WIRING_BYTES = 8192
_NO_SPACE = 28  # ENOSPC
_OLD_PACKAGE = "~tefuda-outgoing"  # where an earlier release's installer put the old firmware
# Where plain mpremote may have put a copy: `mip install` by default, or `cp -r` run twice
_OTHER_HOMES = ("lib/", PACKAGE + "/")


def call(method: "Any", *arguments: "Any") -> None:
    """Call a method, and print its result or its problem as a last line of JSON."""
    try:
        print(json.dumps({"result": method(*arguments)}))
    except (OSError, Problem) as error:
        if isinstance(error, OSError) and error.errno != _NO_SPACE:
            raise
        problem = error if isinstance(error, Problem) else _full(SPARE_BLOCKS)
        print(json.dumps({"problem": problem.args[0], "details": problem.args[1:]}))


def _full(blocks: int) -> Problem:
    """Return the problem of a full flash, with the KB to free and the user's largest files."""
    ours = (PACKAGE, SAVES, STAGING, _OLD_PACKAGE, MAIN, WIRING)
    others = [name for name in os.listdir() if name not in ours]
    name = "unfinished" if _is_upgrading() else "full"
    return Problem(name, blocks * BLOCK // 1024, largest(others))


def _is_upgrading() -> bool:
    """Return whether main.py is the upgrade script, of this release or an earlier one."""
    if size_of(MAIN) <= 0 or is_folder(MAIN):
        return False
    with open(MAIN, "rb") as file:
        return bool(file.read(len(_UPGRADE_SIGNATURE)) == _UPGRADE_SIGNATURE)


def _is_frozen() -> bool:
    """Return whether Tefuda is part of this MicroPython. Only frozen modules are on the path."""
    try:
        __import__(PACKAGE)
    except ImportError:
        return False
    return True


def _kind(digests: "dict[str, str]", path: str) -> str:
    """Return what a set of digests has at a path: "file", FOLDER or "nothing"."""
    if path not in digests:
        return "nothing"
    return FOLDER if digests[path] == FOLDER else "file"


def _is_save(name: str) -> bool:
    return name.rpartition(".")[2] in ("0", "1", "old")


def _save_paths() -> "list[str]":
    return [path for path in walk(SAVES) if _is_save(path) and not is_folder(path)]


def _backup_name(path: str, digest: str) -> str:
    """Return a .bak name that is free, or that has the same bytes already."""
    number, name = 1, path + ".bak"
    while digests_under([name]).get(name, digest) != digest:
        number += 1
        name = f"{path}.bak{number}"
    return name


class Installer:
    """Brings the board's firmware or its saves up to date, all at once or not at all."""

    def __init__(self) -> None:
        self._wanted: dict[str, str] = {}  # digests, by path
        self._sizes: dict[str, int] = {}
        self._rename: dict[str, str] = {}
        self._remove: list[str] = []
        self._stage = Stage({})

    def recover(self) -> None:
        """Finish an install that was committed, and throw away one that was not."""
        complete_renames()
        if _is_upgrading():
            script: dict[str, Any] = {"__name__": "upgrade"}
            with open(MAIN) as file:
                exec(file.read(), script)
            script["finish"]()
        if size_of(_OLD_PACKAGE) >= 0 > size_of(PACKAGE):
            os.rename(_OLD_PACKAGE, PACKAGE)
        remove_tree(STAGING)
        remove_tree(_OLD_PACKAGE)

    def read_saves(self) -> "dict[str, str]":
        """Return each save in base64, by its path."""
        return {
            path: binascii.b2a_base64(b"".join(blocks_of(path))).decode().strip()
            for path in _save_paths()
            if size_of(path) <= _SAVE_BYTES
        }

    def want(self, files: "list[tuple[str, int, str]]") -> None:
        """Note some of the files to install, each as its path, its size and its SHA-256."""
        for path, size, digest in files:
            self._wanted[path], self._sizes[path] = digest, size
            self._wanted.update({folder: FOLDER for folder in parents(path)})

    def plan_saves(self) -> "dict[str, Any]":
        """Plan to replace all the saves with the wanted files. See `_plan` for the result."""
        found = digests_under(_save_paths())
        self._remove = [path for path in found if path not in self._wanted]
        return self._plan(found)

    def plan_firmware(self, keep_wiring: bool) -> "dict[str, Any]":
        """Plan to replace any earlier Tefuda with the wanted files. See `_plan` for the result.

        With `keep_wiring`, a wiring file that the board has is kept in place of the wanted one.
        """
        if _is_frozen():
            raise Problem("frozen")
        wanted = self._wanted
        found = digests_under([PACKAGE, MAIN, WIRING])
        ours = self._our_files("", found)
        stale = {path for path in ours if _kind(found, path) != _kind(wanted, path)}
        for home in _OTHER_HOMES:
            there = digests_under([home + name for name in (PACKAGE, MAIN, WIRING)])
            copy = self._our_files(home, {path[len(home) :]: there[path] for path in there})
            stale.update(home + path for path in copy)
        wirings = [path for path in (WIRING, _OTHER_HOMES[0] + WIRING) if size_of(path) > 0]
        if keep_wiring and wirings:
            del wanted[WIRING], self._sizes[WIRING]
            stale.discard(wirings[0])
            if wirings[0] != WIRING:
                self._rename[wirings[0]] = WIRING
        self._remove = sorted(stale, reverse=True)  # contents before their folders
        backups = {}
        for path, digest in found.items():
            if path not in ours and in_the_way(path, wanted):
                if digest == FOLDER:
                    raise Problem("folder", path)
                backups[path] = _backup_name(path, digest)
        self._rename.update({staged_path(path): backups[path] for path in backups})
        in_games = (path.split("/") for path in stale if path.startswith(PACKAGE + "/games/"))
        return self._plan(found) | {
            "backups": backups,
            "kept_wiring": WIRING not in wanted,
            "removed_games": sorted(parts[2] for parts in in_games if parts[3:] == ["rules.mpy"]),
        }

    def _our_files(self, home: str, found: "dict[str, str]") -> "set[str]":
        """Return the files in `found` that a build wrote. Their paths are relative to `home`."""
        try:
            with open(home + MANIFEST) as manifest:
                ours = our_files(found, manifest, self._wanted)
        except (OSError, UnicodeError):  # it is missing, or damaged
            ours = our_files(found, [], self._wanted)
        is_small = _kind(found, WIRING) == "file" and size_of(home + WIRING) <= _WIRING_BYTES
        if is_small and is_unedited_wiring(b"".join(blocks_of(home + WIRING))):
            ours.add(WIRING)
        return ours

    def _plan(self, found: "dict[str, str]") -> "dict[str, Any]":
        """Check that there is room. Return {"send": the paths for `receive`, in order}."""
        send = sorted(path for path in self._sizes if found.get(path) != self._wanted[path])
        self._stage = Stage({path: self._sizes[path] for path in send})
        if self._has_changes():
            lacking = blocks_needed(self._stage.packs, self._remove) - free_blocks()
            if lacking > 0:
                raise _full(lacking)
        return {"send": send}

    def _has_changes(self) -> bool:
        return bool(self._stage.packs or self._remove or self._rename)

    def _staging(self, action: "Any", *arguments: "Any") -> None:
        """Do a step of staging. If it fails, throw away all that is staged."""
        try:
            ignoring(errno.EEXIST, os.mkdir, STAGING)
            action(*arguments)
        except (OSError, Problem):
            self._stage.discard()
            raise

    def receive(self, path: str, piece: str) -> None:
        """Stage the next piece of a file, which is in base64."""
        self._staging(self._stage.append, path, binascii.a2b_base64(piece))

    def commit(self) -> None:
        """Put everything that was planned in place, and read it back."""
        if self._has_changes():
            plan = {"rename": self._rename, "remove": self._remove}
            self._staging(self._stage.commit, self._wanted, plan)
            finish()
        for path in (path for sizes in self._stage.packs for path in sizes):
            if digests_under([path]).get(path) != self._wanted[path]:
                raise Problem("unreadable", path)


# Collecting often keeps the lists of files together, which leaves large gaps in a small heap.
gc.threshold(16 * 1024)
installer = Installer()
