"""Opens a file that a command was asked to write, which may be a pipe."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from host_sim.errors import Failure

_STDOUT = 1


@contextmanager
def open_output(path: Path, mode: str = "wb") -> Iterator[IO[Any]]:
    """Open a file for writing. If it is a pipe whose reader goes away, fail and name it.

    If that pipe is our own output, as in `--record /dev/stdout | head`, the reader has all that it
    wanted. Then the `with` just ends early.
    """
    is_stdout = False
    try:
        with path.open(mode, encoding=None if "b" in mode else "utf-8") as file:
            is_stdout = os.path.sameopenfile(file.fileno(), _STDOUT)
            yield file
    except BrokenPipeError as error:
        if not is_stdout:
            raise Failure(f"cannot write {path}: the program that read it has gone") from error
