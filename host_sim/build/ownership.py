"""Tells the files that a build wrote, which the next may replace, from the user's own.

This runs on the computer for a build folder, and on the board as part of the installer. So it
must be valid MicroPython, and may import nothing of ours.
"""

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

PACKAGE = "tefuda"
MAIN = "main.py"
WIRING = "tefuda_wiring.py"
MANIFEST = "tefuda/manifest.sha256"
MANIFEST_HEADING = "# The files that Tefuda installed, and so may replace."
FOLDER = "folder"  # what a folder has in place of a digest

# The digests of an empty file, and of the first release's main.py
_EMPTY = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
_FIRST_MAIN = "4bd55cf914884c10bcc224ad8367debe0968a546358ca218a0244ec7132f3fa8"

# Files that only earlier releases had. The first release wrote no manifest, and an install with
# plain mpremote replaces the manifest but deletes nothing, so these are known by their names.
_RETIRED = """
    overlay.mpy overlay_boot.mpy games/forty_one/view.mpy games/uno/view.mpy ui/cover.mpy
    shell/glass.mpy shell/notices.mpy shell/record.mpy shell/statistics.mpy shell/link/line.mpy
    shell/link/record.mpy shell/menus/crash.mpy shell/menus/menu.mpy shell/menus/preferences.mpy
    shell/menus/reader.mpy shell/menus/stick_test.mpy shell/menus/tally.mpy
    shell/menus/trouble.mpy text/ascii-font text/games text/joined text/prints
""".split()


def parents(path: str) -> list[str]:
    """Return the folders above a path, outermost first."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def _is_retired(path: str) -> bool:
    is_string_table = path.startswith(PACKAGE + "/text/") and path[-3:] in (".en", ".ja")
    return is_string_table or path[len(PACKAGE) + 1 :] in _RETIRED


def our_files(found: dict[str, str], manifest: "Iterable[str]", wanted: dict[str, str]) -> set[str]:
    """Return the files in `found` that a build wrote and nobody has edited, and their folders.

    `found` is what the destination holds, and `wanted` is the build to be installed: each gives a
    SHA-256 digest, or FOLDER, by path. `manifest` is the lines of the destination's manifest.
    """
    ours: set[str] = set()
    listed: set[str] = set()  # the retired files that the manifest knows, and so can judge
    has_manifest = False
    for line in manifest:
        has_manifest = has_manifest or line.startswith(MANIFEST_HEADING)
        digest, _, path = line.strip().partition("  ")
        if _is_retired(path):
            listed.add(path)
        if found.get(path) == digest:
            ours.add(path)
    for path, digest in found.items():
        # A power cut leaves a new file empty.
        is_same = path in wanted and digest in (wanted[path], _EMPTY)
        if path.endswith(".py") or not path.startswith(PACKAGE + "/"):
            is_known = digest == _FIRST_MAIN  # people write such files, so a name proves nothing
        elif path == MANIFEST:
            is_known = has_manifest
        elif has_manifest:
            is_known = _is_retired(path) and path not in listed
        else:
            is_known = _is_retired(path) or path in wanted
        if is_same or is_known and digest != FOLDER and wanted.get(path) != FOLDER:
            ours.add(path)
    for path in list(ours):
        ours.update(parents(path))
    return ours


def is_unedited_wiring(data: bytes) -> bool:
    """Return whether a wiring file still matches the checksum at the end of its last line."""
    text = data[: data.rfind(b"\n#") + 1]
    return data.endswith(b" %d\n" % binascii.crc32(text)) and data.count(b"\n", len(text)) == 1


def in_the_way(path: str, wanted: dict[str, str]) -> bool:
    """Return whether a user's file would be overwritten by the build, or would shadow part of it.

    MicroPython imports a .py in preference to the .mpy of the same name.
    """
    return path in wanted or (path.endswith(".py") and path[:-3] + ".mpy" in wanted)
