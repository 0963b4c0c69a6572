"""Reads a user's file. Text may be in UTF-8 or UTF-16, with any kind of line ending."""

import codecs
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
    """Return a file's text with LF line endings. Refuse a file of more than `limit` bytes."""
    data = read_bytes(path, limit)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # All that matters in our formats is ASCII, so a comment in another encoding does no harm.
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_utf8(text: str, where: str) -> None:
    """Refuse a piece of `read_text`'s result that did not decode properly.

    NUL characters mean that the file was UTF-16 without a byte order mark.
    """
    if "\ufffd" in text or "\0" in text:
        raise BadInput(f"{where}: this is not UTF-8 text; save it as UTF-8")
