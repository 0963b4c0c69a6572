"""Whole small files. A fault of the flash is an answer here, never an exception."""

import os

from micropython import const

_ASSETS = __file__[: __file__.rfind("tefuda/")] + "tefuda/text/"
_SAVES = const("tefuda-saves")  # beside the firmware's folder, which flashing replaces


class BrokenFileError(Exception):
    """A file of ours is missing, or is not as it was built."""


def asset(name: str) -> bytes:
    """Each ends with its own length, in two bytes."""
    try:
        with open(_ASSETS + name, "rb") as file:
            data: bytes = file.read()
    except OSError:
        data = b""
    if len(data) < 2 or int.from_bytes(data[-2:], "little") != len(data):
        raise BrokenFileError("text/" + name)
    return data[:-2]


def read(name: str, limit: int) -> "bytes | None":
    """The start of a saved file, or None if there is none."""
    try:
        with open(_SAVES + "/" + name, "rb") as file:
            return file.read(limit)  # type: ignore[no-any-return]
    except OSError as error:
        return None if error.errno == 2 else b""  # ENOENT


def write(name: str, data: bytes) -> bool:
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
