"""Reading the firmware's text, and reading and writing saves, each as a whole file."""

import io
import os

from micropython import const

from tefuda.target import IS_FROZEN

if IS_FROZEN:
    from tefuda import frozen_strings

_STRINGS = __file__[: __file__.rfind("tefuda/")] + "tefuda/strings"
_SAVES = const("tefuda-saves")  # beside the firmware's folder, which flashing replaces


class BrokenFileError(Exception):
    """A file of the firmware is missing, or does not have the size that it was built with."""


def read_asset(name: str) -> "bytes | memoryview":
    """Return a string table or a list from the file `strings`.

    The file starts with two bytes for the length of its index, and then the index, which has
    ` NAME:START:SIZE` for each asset. START counts from the end of the index.
    """
    try:
        with io.BytesIO(frozen_strings.DATA) if IS_FROZEN else open(_STRINGS, "rb") as file:
            index = file.read(int.from_bytes(file.read(2), "little"))
            at = index.index(b" " + name.encode() + b":") + 1
            fields = index[at : index.index(b" ", at)].split(b":")
            start, size = 2 + len(index) + int(fields[1]), int(fields[2])
            if IS_FROZEN:  # then it can be used where it is, with no copy in the heap
                return memoryview(frozen_strings.DATA)[start : start + size]
            file.seek(start)
            data: bytes = file.read(size)
        if len(data) == size:
            return data
    except (OSError, ValueError):
        pass
    raise BrokenFileError("strings")


def read_rows(name: str) -> "list[list[str]]":
    """Return the lines of a list in the file `strings`, each split at its colons."""
    return [line.split(":") for line in str(read_asset(name), "utf-8").split()]


def read(name: str, limit: int) -> "bytes | None":
    """Return up to `limit` bytes of a save: None if it is missing, empty if it is unreadable."""
    try:
        with open(_SAVES + "/" + name, "rb") as file:
            return file.read(limit)  # type: ignore[no-any-return]
    except OSError as error:
        return None if error.errno == 2 else b""  # ENOENT


def write(name: str, data: bytes) -> bool:
    """Write a save, making its folder if need be. Return False if the flash refuses."""
    for first_try in (True, False):
        try:
            if not first_try:
                os.mkdir(_SAVES)
            with open(_SAVES + "/" + name, "wb") as file:
                file.write(data)
            return True
        except OSError:
            pass
    return False
