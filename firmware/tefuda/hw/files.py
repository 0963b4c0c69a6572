"""Reading the firmware's text files, and reading and writing saves, each as a whole file."""

import os

from micropython import const

_ASSETS = __file__[: __file__.rfind("tefuda/")] + "tefuda/text/"
_SAVES = const("tefuda-saves")  # beside the firmware's folder, which flashing replaces


class BrokenFileError(Exception):
    """A file of the firmware is missing, or does not have the size that it was built with."""


def read_asset(name: str) -> bytes:
    """Return a file of `text/`. Its last two bytes give its length, and are checked and removed."""
    try:
        with open(_ASSETS + name, "rb") as file:
            data: bytes = file.read()
    except OSError:
        data = b""
    if len(data) < 2 or int.from_bytes(data[-2:], "little") != len(data):
        raise BrokenFileError("text/" + name)
    return data[:-2]


def read_rows(name: str) -> "list[list[str]]":
    """Return the lines of a file of `text/`, each split at its colons."""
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
