"""Writes and reads the format of the firmware file and of game files: a ZIP file with an index.

firmware/load_tefuda.py reads it on the console. docs/developing/file-formats.md has the format.
"""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath

from host_sim.errors import Failure

INDEX = "index"
HEADER_BYTES = 30  # before each entry's name and contents

_HASH_MASK = 0x3FFFFFFF
_FOLDER = 0  # in the index, in place of an offset
_SLOT = struct.Struct("<II")
_HEADER_FIELDS = struct.Struct("<14xIIIHH")  # CRC, two sizes, lengths of the name and extra field


def _hash(name: str) -> int:
    return zlib.crc32(name.encode()) & _HASH_MASK | 1


def _index(entries: Mapping[str, bytes]) -> bytes:
    """Return the index of a file that has these entries after it: a hash table of their offsets."""
    folders = {str(folder) for name in entries for folder in PurePosixPath(name).parents}
    offsets = dict.fromkeys(sorted(folders - {"."} | {""}), _FOLDER)
    slots = [(0, 0)] * (4 * (len(offsets) + len(entries)) // 3 + 1)  # a quarter stay empty
    offset = HEADER_BYTES + len(INDEX) + _SLOT.size * len(slots)
    for name, data in entries.items():
        offsets[name] = offset
        offset += HEADER_BYTES + len(name.encode()) + len(data)
    # Folders must go in first. Games go last, since the later entries take longer to find.
    order = sorted(offsets, key=lambda name: (offsets[name] != _FOLDER, "/games/" in name))
    for name in order:
        key = at = _hash(name)
        while found := slots[at % len(slots)][0]:
            if found == key:
                raise Failure(f"{name} has the same hash as another file's name; rename it")
            at += 1
        slots[at % len(slots)] = key, offsets[name]
    return b"".join(_SLOT.pack(*slot) for slot in slots)


def pack(entries: Mapping[str, bytes]) -> bytes:
    """Return a file with these entries, in this order. The same entries give the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in {INDEX: _index(entries), **entries}.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain file of Unix
            archive.writestr(entry, data)
    return file.getvalue()


def unpack(data: bytes) -> dict[str, bytes]:
    """Return the entries of a file that `pack` wrote. Raise ValueError if any part is damaged."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            listed = archive.infolist()
            is_compressed = any(entry.compress_type != zipfile.ZIP_STORED for entry in listed)
            if is_compressed or sum(entry.file_size for entry in listed) > len(data):
                raise ValueError("it is compressed")
            entries = {entry.filename: archive.read(entry) for entry in listed}
        offsets = dict(_SLOT.iter_unpack(entries.pop(INDEX)))
    except (zipfile.BadZipFile, EOFError, KeyError, RuntimeError, struct.error) as error:
        raise ValueError(str(error)) from error
    for entry in listed:  # `zipfile` goes by the directory, and the console by these
        size, name = entry.file_size, entry.filename
        fields = _HEADER_FIELDS.unpack_from(data, entry.header_offset)
        is_indexed = offsets.get(_hash(name), 0) == entry.header_offset
        if not is_indexed or fields != (entry.CRC, size, size, len(name.encode()), 0):
            raise ValueError(f"the header of {name} is wrong")
    return entries
