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


def read_asset(name: str) -> bytes:
    """Return a string table or a list from the file `strings`.

    The file starts with two bytes for the length of its index, and then the index, which has
    ` NAME:START:SIZE` for each asset. START counts from the end of the index.
    """
    try:
        with io.BytesIO(frozen_strings.DATA) if IS_FROZEN else open(_STRINGS, "rb") as file:
            index = file.read(int.from_bytes(file.read(2), "little"))
            at = index.index(b" " + name.encode() + b":") + 1
            _, start, size = index[at : index.index(b" ", at)].split(b":")
            file.seek(2 + len(index) + int(start))
            data: bytes = file.read(int(size))
        if len(data) == int(size):
            return data
    except (OSError, ValueError):
        pass
    raise BrokenFileError("strings")


def read_rows(name: str) -> "list[list[str]]":
    """Return the lines of a list in the file `strings`, each split at its colons."""
    return [line.split(":") for line in read_asset(name).decode().split()]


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
