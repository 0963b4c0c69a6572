"""Stores a few bytes on the flash, so that they survive a power cut at any moment."""

import struct
from binascii import crc32

from micropython import const

from tefuda.hw import files
from tefuda.ui import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.notices import Notices

_MAGIC = const(b"TF")
_HEADER_BYTES = const(7)  # the magic, the format's version and the serial number
_CRC_BYTES = const(4)
_LARGEST = const(1024)  # the size of a file, in any version


class Store:
    """Writes its data to `NAME.1` and `NAME.0` in turn, so the last good copy is never at risk.

    Each copy has a serial number and a CRC. `load` takes the highest serial whose CRC is right.
    The Pico's file system, littlefs, commits a file when it is closed, and a power cut during a
    write cannot damage any other file. docs/developing/performance.md times a save.
    Problems are reported to `notices`. docs/developing/save-format.md has the format.
    """

    def __init__(self, name: str, notices: "Notices", version: int = 1) -> None:
        self._name = name
        self._notices = notices
        self._version = version  # of the format to write
        self.found_version = version  # of the copy last loaded
        self._serial = 0  # of the copy last loaded or saved
        self._too_new = False  # a later release wrote it, so it must not be overwritten

    def load(self, before: int = 0) -> bytes:
        """Return the latest good data, or nothing. With `before`, only a lower serial will do."""
        latest, damaged, self._serial = b"", before > 0, 0
        for suffix in (".0", ".1"):
            data = files.read(self._name + suffix, _LARGEST)
            if data is None:
                continue
            has_header = len(data) >= _HEADER_BYTES + _CRC_BYTES and data[:2] == _MAGIC
            if not has_header or data != _with_crc(data[:-_CRC_BYTES]):
                damaged = True
                continue
            version, serial = struct.unpack_from("<BI", data, 2)
            self._too_new = self._too_new or version > self._version
            if serial > self._serial and not 0 < before <= serial:
                latest, self._serial = data[_HEADER_BYTES:-_CRC_BYTES], serial
                self.found_version = version
        if self._too_new:
            self._notices.post(words.TOO_NEW)
            return b""
        if damaged and not latest:
            self._serial = before  # so that the next save outranks the copy that was rejected
            self._notices.post(words.DAMAGED)
        return latest

    def load_older(self) -> bytes:
        """Reject the copy last loaded, and return the one before it, or nothing."""
        return self.load(self._serial)

    def save(self, payload: bytes) -> None:
        """Overwrite the older copy."""
        serial = self._serial + 1
        data = _with_crc(_MAGIC + struct.pack("<BI", self._version, serial) + payload)
        saved = not self._too_new and files.write(self._file(serial), data)
        if saved:
            self._serial = serial
        self._notices.report_save(saved, words.TOO_NEW if self._too_new else words.NOT_SAVED)

    def set_aside(self) -> None:
        """Keep the copy last loaded as `NAME.old`, because its game can no longer read it."""
        files.write(self._name + ".old", files.read(self._file(self._serial), _LARGEST) or b"")
        self._notices.post(words.SET_ASIDE)

    def _file(self, serial: int) -> str:
        return self._name + (".1" if serial & 1 else ".0")


def _with_crc(data: bytes) -> bytes:
    return data + struct.pack("<I", crc32(data))
