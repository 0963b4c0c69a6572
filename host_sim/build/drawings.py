"""Converts drawings made of `#` (lit) and `.` to the display's format: columns of 8 pixels."""

from __future__ import annotations

Rows = list[str]
MONO_VLSB = 0


def pieces(drawing: str) -> list[Rows]:
    """Split a drawing into the pieces that stand side by side in it, with spaces between."""
    rows = [row.split() for row in drawing.strip().split("\n")]
    if len({tuple(map(len, row)) for row in rows}) != 1:
        raise ValueError(f"the rows of this drawing differ in length:\n{drawing}")
    return [[row[piece] for row in rows] for piece in range(len(rows[0]))]


def columns(rows: Rows, width: int = 0) -> bytes:
    """Return the first 8 rows as a byte for each column, padded to `width`. Bit 0 is the top."""
    inked = (
        sum((row[x] == "#") << y for y, row in enumerate(rows[:8])) for x in range(len(rows[0]))
    )
    return bytes(inked).ljust(width, b"\0")


def as_picture(rows: Rows) -> tuple[bytes, int, int, int]:
    """Return (pixels, width, height, format), which `FrameBuffer.blit` accepts."""
    pages = b"".join(columns(rows[top:]) for top in range(0, len(rows), 8))
    return pages, len(rows[0]), len(rows), MONO_VLSB


def doubled(rows: Rows, smooth: bool = True) -> Rows:
    """Return the rows at twice the size. `smooth` fills in diagonals, as Scale2x does."""

    def at(x: int, y: int) -> str:
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else "."

    def quarter(x: int, y: int, dx: int, dy: int) -> str:
        side, end = at(x + dx, y), at(x, y + dy)
        corner = side == end and side != at(x - dx, y) and end != at(x, y - dy)
        return side if corner and smooth else at(x, y)

    return [
        "".join(quarter(x, y, dx, dy) for x in range(len(rows[0])) for dx in (-1, 1))
        for y in range(len(rows))
        for dy in (-1, 1)
    ]


def picture(drawing: str) -> tuple[bytes, int, int, int]:
    """Return a drawing as a picture for `blit`."""
    return as_picture(pieces(drawing)[0])


def sheet(*drawings: str) -> bytes:
    """Return every piece of the drawings as an 8 by 8 mark of 8 bytes, for `Canvas.stamp`."""
    return b"".join(columns(piece, 8) for drawing in drawings for piece in pieces(drawing))


def large_sheet(*drawings: str) -> bytes:
    """Return every piece doubled to 16 by 16 pixels: 16 bytes of top half, then 16 of bottom."""
    large = (doubled(piece + ["." * len(piece[0])]) for each in drawings for piece in pieces(each))
    return b"".join(columns(rows[top:], 16) for rows in large for top in (0, 8))
