"""Reading the firmware's text, and reading and writing saves, each as a whole file."""

import os

from micropython import const

from tefuda.target import IS_FROZEN

if IS_FROZEN:
    from tefuda import frozen_strings

_PACKAGE = __file__[: __file__.rfind("hw/")]
_SAVES = const("tefuda-saves")
_OLD_SAVES = const("~tefuda-old-saves")  # where the installer moves them, to restore a backup
_TEMPORARY = const("~tefuda-file")


def read_asset(path: str) -> bytes:
    """Return a file that is not code. Its path is absolute, or relative to the `tefuda` package."""
    if path[0] != "/":
        if IS_FROZEN:
            return frozen_strings.FILES[path]
        path = _PACKAGE + path
    with open(path, "rb") as file:
        size = file.seek(0, 2)  # without a size, `read` grows its buffer and fragments the heap
        file.seek(0)
        return file.read(size)  # type: ignore[no-any-return]


def make_folder(path: str) -> None:
    """Make a folder, unless the flash refuses."""
    try:
        os.mkdir(path)
    except OSError:
        pass


def create(path: str, data: bytes) -> None:
    """Write a new file, unless the flash refuses. A power cut leaves all of it or no file."""
    try:
        with open(_TEMPORARY, "wb") as file:
            file.write(data)
        os.rename(_TEMPORARY, path)
    except OSError:
        pass


def recover_saves() -> None:
    """Put the saves back, if the power was cut just as a backup was about to take their place."""
    try:
        os.rename(_OLD_SAVES, _SAVES)
    except OSError:
        pass  # as usual, there are no old saves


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
