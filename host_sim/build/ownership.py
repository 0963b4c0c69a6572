"""Tells the files that a build wrote, which the next may replace, from the user's own.

This runs on the computer for a build folder, and on the board as part of the installer. So it
must be valid MicroPython, and may import nothing of ours.
"""

import binascii
import hashlib
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

MAIN = "main.py"
LOADER = "load_tefuda.mpy"
FIRMWARE = "tefuda-firmware.zip"
WIRING = "tefuda_wiring.py"
GAMES = "tefuda-games"
PACKAGE = "tefuda"  # also the folder in which releases up to 1.2 kept their loose files

_LARGEST_SOURCE = 8192  # of main.py or the wiring file
_EMPTY = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"  # as a cut leaves it
_OLD_MAINS = (  # the digests of main.py in release 1.0, and in 1.1 and 1.2
    "4bd55cf914884c10bcc224ad8367debe0968a546358ca218a0244ec7132f3fa8",
    "b6d876a72cbbf7c45abde9488e40c12300044b53fc285ed4e142e3fdc8ed9289",
)
# Releases 1.1 and 1.2 list their files in a manifest, and only 1.0 has an overlay.
OLD_MANIFEST, _OVERLAY = "tefuda/manifest.sha256", "tefuda/overlay.mpy"
# Plain mpremote replaced the manifest but deleted nothing, so these of 1.1 may be in no list.
_RETIRED = """
    games/forty_one/view games/uno/view ui/cover shell/glass shell/notices shell/record
    shell/statistics shell/link/line shell/link/record shell/menus/crash shell/menus/menu
    shell/menus/preferences shell/menus/reader shell/menus/stick_test shell/menus/tally
    shell/menus/trouble overlay overlay_boot text/ascii-font text/games text/joined text/prints
""".split()


def size_of(path: str) -> int:
    """Return a file's size, or -1 if there is nothing at this path."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def is_folder(path: str) -> bool:
    try:
        return bool(os.stat(path)[0] & 0x4000)
    except OSError:
        return False


def walk(path: str) -> "Iterator[str]":
    """Yield a path, if it exists, and everything under it. Contents come before their folder."""
    for name in sorted(os.listdir(path)) if is_folder(path) else ():
        yield from walk(path + "/" + name)
    if size_of(path) >= 0:
        yield path


def read(path: str, limit: int) -> bytes:
    """Return up to `limit` bytes of a file, or nothing if there is no file."""
    size = size_of(path)
    if size < 0 or is_folder(path):
        return b""
    with open(path, "rb") as file:
        return bytes(file.read(min(size, limit)))  # MicroPython allocates all that is asked for


def digest_of(path: str) -> str:
    """Return a file's SHA-256, or "" if there is no file."""
    if size_of(path) < 0 or is_folder(path):
        return ""
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1024):
            digest.update(block)
    return binascii.hexlify(digest.digest()).decode()


def is_unedited(data: bytes) -> bool:
    """Return whether a Python file still matches the checksum at the end of its last line."""
    text = data[: data.rfind(b"\n#") + 1]
    return data.endswith(b" %d\n" % binascii.crc32(text)) and data.count(b"\n", len(text)) == 1


def is_our_main(path: str) -> bool:
    """Return whether a file is the main.py of some release, unedited."""
    return is_unedited(read(path, _LARGEST_SOURCE)) or digest_of(path) in _OLD_MAINS + (_EMPTY,)


def old_files(home: str) -> "list[str]":
    """List the unedited loose files of releases up to 1.2, in the `tefuda` folder inside `home`.

    Every folder there is listed too, after its contents, for `remove` to take if it is then empty.
    """
    digests = {}
    if size_of(home + OLD_MANIFEST) > 0:
        with open(home + OLD_MANIFEST, "rb") as manifest:
            digests = {line[66:].strip(): line[:64] for line in manifest}
    is_first_release = not digests and size_of(home + _OVERLAY) >= 0
    found = []
    for path in walk(home + PACKAGE):
        name = path[len(home) :]
        if name.encode() in digests:
            is_ours = digest_of(path) in (digests[name.encode()].decode(), _EMPTY)
        else:
            is_text = name.startswith(PACKAGE + "/text/") and name[-3:] in (".en", ".ja")
            is_retired = is_text or name[len(PACKAGE) + 1 :].replace(".mpy", "") in _RETIRED
            is_ours = (
                is_retired or name == OLD_MANIFEST or is_first_release and name.endswith(".mpy")
            )
        if is_ours or is_folder(path):
            found.append(path)
    return found


def remove(paths: "Iterable[str]") -> None:
    """Remove each of these that is a file, or a folder that is empty by then."""
    for path in paths:
        if is_folder(path):
            if not os.listdir(path):
                os.rmdir(path)
        elif size_of(path) >= 0:
            os.remove(path)
