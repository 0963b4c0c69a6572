"""The manifest: a list of the files that a build installed, with their SHA-256 digests.

The next build reads it to tell its own files from the user's, in a folder or on a board.
"""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

PACKAGE = "tefuda"
MAIN = "main.py"
PATH = f"{PACKAGE}/manifest.sha256"
FOLDER = "folder"  # what a folder has in place of a digest

Digests = dict[str, str]  # by path

_HEADING = b"# The files that Tefuda installed, and so may replace."

# The first release wrote no manifest. Its main.py is known by its digest, and its other files by
# their names, since their bytecode varies with the board.
_FIRST_MAIN = "4bd55cf914884c10bcc224ad8367debe0968a546358ca218a0244ec7132f3fa8"
_FIRST_GAMES = ("uno", "pigs-tail", "forty-one", "poker")
_FIRST_MENUS = "crash launcher menu pause preferences reader self_test start trouble".split()
_FIRST_TABLES = ["common", "menus", "menus-font"] + [
    game + part for game in _FIRST_GAMES for part in ("", "-font", "-guide")
]
_FIRST_FILES = {
    f"{PACKAGE}/{path}"
    for path in (
        *("overlay.mpy", "overlay_boot.mpy", "shell/console.mpy", "text/ascii-font", "text/joined"),
        *(f"shell/menus/{menu}.mpy" for menu in _FIRST_MENUS),
        *(f"games/{game.replace('-', '_')}/screen.mpy" for game in _FIRST_GAMES),
        *(f"text/{table}.{language}" for table in _FIRST_TABLES for language in ("en", "ja")),
    )
}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def folders(paths: Iterable[str]) -> Digests:
    """Return an entry for every folder above these paths."""
    return {str(each): FOLDER for path in paths for each in PurePosixPath(path).parents[:-1]}


def digests(tree: Mapping[str, bytes]) -> Digests:
    """Return an entry for every file and folder of a tree."""
    return {**folders(tree), **{path: digest(data) for path, data in tree.items()}}


def listing(files: Digests) -> bytes:
    """Return the manifest's contents, in the format that `sha256sum -c` reads."""
    lines = (f"{files[path]}  {path}\n" for path in sorted(files) if files[path] != FOLDER)
    return _HEADING + b"\n" + "".join(lines).encode()


def added_to(tree: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a copy of the tree that includes its own manifest."""
    files = {path: data for path, data in tree.items() if path != PATH}
    return {**files, PATH: listing(digests(files))}


def user_files(found: Digests, manifest: bytes, wanted: Digests) -> Digests:
    """Return the files and folders in `found` that no build wrote.

    `found` is what the destination holds, `manifest` is the manifest there (empty if it has none),
    and `wanted` is the build that is about to be installed.
    """
    lines = (line.partition("  ") for line in manifest.decode(errors="replace").splitlines())
    written = {(path, value) for value, _, path in lines} | {(MAIN, _FIRST_MAIN), *wanted.items()}
    written |= {(path, digest(b"")) for path in wanted}  # a power cut leaves a new file empty
    if manifest.startswith(_HEADING):
        by_name = {PATH}
    else:
        by_name = _FIRST_FILES | {path for path in wanted if wanted[path] != FOLDER} - {MAIN, PATH}
    ours = {
        path
        for path, value in found.items()
        if (path, value) in written or (path in by_name and value != FOLDER)
    }
    ours.update(folders(ours))
    return {path: value for path, value in found.items() if path not in ours}


def in_the_way(path: str, wanted: Digests) -> bool:
    """Return whether a user's file would be overwritten by the build, or would shadow part of it.

    MicroPython imports a .py in preference to the .mpy of the same name.
    """
    return path in wanted or (path.endswith(".py") and f"{path[:-3]}.mpy" in wanted)
