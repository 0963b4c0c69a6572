"""Reads a user's file, up to a limit on its size."""

import io
from pathlib import Path

from host_sim.errors import BadInput


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's contents. Refuse a file of more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // 1024:,} KB")
    return data


def read_text(path: Path, limit: int) -> str:
    """Return the text of a UTF-8 file, without any byte order mark and with LF line endings."""
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(path, limit)), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInput(f"{path}, line {line}: this is not UTF-8 text; save it as UTF-8") from error
