"""Mounts the firmware file, or a game file, as a read-only folder that modules are imported from.

Both are uncompressed ZIP files, whose first entry is an index of the others.
docs/developing/file-formats.md has the format.

This module is a file of its own on the board, and an upgrade can stop between replacing it and
replacing the firmware. So every release's firmware must work with every release's loader.
"""

import sys

# A file may replace any of these built-in modules, so an ordinary import would search the flash
# for one. Importing them once with an empty path saves 100 ms of the start-up.
_path, sys.path[:] = sys.path[:], []
for _name in "array binascii io machine os select struct time".split():
    if _name not in sys.modules:
        sys.modules[_name] = __import__(_name)
sys.path[:] = _path

import struct
from array import array
from binascii import crc32
from io import BytesIO

import vfs
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

FIRMWARE_FILE = const("tefuda-firmware.zip")
MOUNT_POINT = const("/_")  # short, since the path of each module stays in memory

_SIGNATURE = const(b"PK\x03\x04")  # begins the header before each entry
_HEADER_BYTES = const(30)  # not counting the entry's name, which ends it
_CRC_AT = const(14)  # in the header; the entry's size follows, twice
_HASH_MASK = const(0x3FFFFFFF)  # so that a hash is a small int, which needs no memory
_FOLDER = const(0)  # in the index, in place of an offset
_FOLDER_STAT = const((0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0))
_FILE_STAT = const((0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0))
_ENOENT = const(2)


class DamagedFileError(Exception):
    """An archive is missing, cut short or corrupt. The message is its path."""


class Archive:
    """A ZIP file, with as much of a file system's interface as `import` and `open` need.

    `size` is the file's size in bytes. The names of entries are bytes, which are quicker to make
    than strings: MicroPython looks for each new string among all the names that it knows.
    """

    # Only the archive that was read last keeps its file open, since that takes 1 KB of heap.
    _owner: "Archive | None" = None
    _file: "IO[bytes]"

    def __init__(self, path: str) -> None:
        self.path = path
        self._index = array("I", self._read(0, b"index"))
        self.size = Archive._file.seek(0, 2)

    def mount_at(self, folder: str) -> None:
        """Make the entries appear in a folder, in place of any archive that is there already."""
        try:
            vfs.umount(folder)
        except OSError:
            pass
        vfs.mount(self, folder)

    def read(self, name: bytes) -> bytes:
        """Return an entry's contents. Raise OSError if there is no such entry."""
        return self._read(self._offset(name), name)

    def _offset(self, name: bytes, is_folder: bool = False) -> int:
        """Return where an entry's header is in the file.

        The index is a hash table with linear probing. Each slot has a hash, or 0, and an offset.
        Folders were put in first, so the search for one can end at any file.
        """
        index, wanted = self._index, crc32(name) & _HASH_MASK | 1
        slots = len(index) // 2
        for probe in range(slots):
            at = (wanted + probe) % slots * 2
            if index[at] == wanted:
                return index[at + 1]  # type: ignore[no-any-return]
            if not index[at] or is_folder and index[at + 1]:
                break
        raise OSError(_ENOENT)

    def _read(self, offset: int, name: bytes) -> bytes:
        """Return the contents of the entry at an offset, after checking its name and its CRC."""
        try:
            if Archive._owner is not self:
                previous, Archive._owner = Archive._owner, None
                if previous:
                    Archive._file.close()
                Archive._file, Archive._owner = open(self.path, "rb"), self  # noqa: SIM115
            Archive._file.seek(offset)
            header = Archive._file.read(_HEADER_BYTES + len(name))
            if header.startswith(_SIGNATURE) and header[_HEADER_BYTES:] == name:
                crc, size, size_again = struct.unpack_from("<III", header, _CRC_AT)
                if size == size_again:  # a damaged size could be more than the heap
                    data = Archive._file.read(size)
                    if crc32(data) == crc:
                        return data
        except OSError:
            pass
        raise DamagedFileError(self.path)

    # For MicroPython, which gives paths that start with a slash. It calls these at the deepest
    # point of an import, where little stack is left, so their own calls go only one level down.

    def mount(self, read_only: bool, make_new: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        if path.endswith(".py"):  # each import asks for source first, but only bytecode is run
            raise OSError(_ENOENT)
        offset = self._offset(path.encode()[1:], "." not in path)
        return _FOLDER_STAT if offset == _FOLDER else _FILE_STAT

    def open(self, path: str, mode: str) -> BytesIO:
        name = path.encode()[1:]
        return BytesIO(self._read(self._offset(name), name))


def mount_firmware() -> None:
    """Mount the firmware file that is beside this module, as the package `tefuda`.

    The package's modules are at the top of that file, and not in its folder `tefuda`, since each
    path is stored twice in the file and stays in memory.
    """
    Archive(__file__[: __file__.rfind("/") + 1] + FIRMWARE_FILE).mount_at(MOUNT_POINT)
    sys.path.insert(0, MOUNT_POINT)
    package = __import__("tefuda")
    package.__path__ = sys.path.pop(0)  # type: ignore[assignment]
