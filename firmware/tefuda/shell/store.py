"""A record on the flash that survives a cut at any moment.

It is written to two files in turn, so the one before is never at risk. docs/saves.md has
the format.
"""

import struct
from binascii import crc32

from micropython import const

from tefuda.hw import files
from tefuda.ui import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.notices import Notices

_MAGIC = const(b"TF")
_HEADER = const(7)
_LARGEST = const(1024)  # of any version


class Store:
    def __init__(self, name: str, notices: "Notices", version: int = 1) -> None:
        self._name = name
        self._notices = notices
        self._version = self.found_version = version  # to write; and of the record last loaded
        self._serial = 0
        self._too_new = False

    def fall_back(self) -> bytes:
        """The record last loaded is impossible. The one before it, or nothing."""
        return self.load(self._serial)

    def load(self, before: int = 0) -> bytes:
        """The latest good record, or nothing."""
        record, damaged, self._serial = b"", before > 0, 0
        for copy in (".0", ".1"):
            data = files.read(self._name + copy, _LARGEST)
            if data is None:
                continue
            if len(data) < _HEADER + 4 or data[:2] != _MAGIC or data != _sealed(data[:-4]):
                damaged = True
                continue
            version, serial = struct.unpack_from("<BI", data, 2)
            self._too_new = self._too_new or version > self._version
            if serial > self._serial and not 0 < before <= serial:
                record, self._serial = data[_HEADER:-4], serial
                self.found_version = version
        if self._too_new:
            self._notices.post(words.TOO_NEW)
            return b""
        if damaged and not record:
            self._serial = before  # what is saved next must outrank what was impossible
            self._notices.post(words.DAMAGED)
        return record

    def set_aside(self) -> None:
        """Keep a copy of the record last loaded, which its game can no longer read."""
        files.write(self._name + ".old", files.read(self._copy(self._serial), _LARGEST) or b"")
        self._notices.post(words.SET_ASIDE)

    def _copy(self, serial: int) -> str:
        return self._name + (".1" if serial & 1 else ".0")

    def save(self, record: bytes) -> None:
        serial = self._serial + 1
        data = _sealed(_MAGIC + struct.pack("<BI", self._version, serial) + record)
        saved = not self._too_new and files.write(self._copy(serial), data)
        if saved:
            self._serial = serial
        self._notices.saved(saved, words.TOO_NEW if self._too_new else words.NOT_SAVED)


def _sealed(data: bytes) -> bytes:
    return data + struct.pack("<I", crc32(data))
