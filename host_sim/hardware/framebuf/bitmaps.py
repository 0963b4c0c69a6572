"""Pixel storage in each `framebuf` format, with fast paths for those that the console uses."""

import struct
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

MONO_VLSB, RGB565, GS4_HMSB, MONO_HLSB, MONO_HMSB, GS2_HMSB, GS8 = range(7)

_BITS = {MONO_VLSB: 1, MONO_HLSB: 1, MONO_HMSB: 1, GS2_HMSB: 2, GS4_HMSB: 4, GS8: 8, RGB565: 16}
_LEFT_IS_HIGH = (MONO_HLSB, GS4_HMSB)  # whatever their names say
_MAX_SIZE = 0xFFFF
_DIGITS = "0123456789abcdef"
_FROM_DIGITS = bytes.maketrans(_DIGITS.encode(), bytes(range(16)))


class Bitmap:
    """A buffer seen as rows of pixels, each row starting on a byte. `kind` is its format."""

    def __init__(self, buffer: Any, width: int, height: int, kind: int, stride: int) -> None:
        self.data = memoryview(buffer).cast("B")
        self.width, self.height, self.kind, self.stride = width, height, kind, stride
        self.bits = _BITS[kind]

    def locate(self, x: int, y: int) -> tuple[int, int]:
        """Return the index of a pixel's first byte, and the position of its lowest bit there."""
        at, shift = divmod(x * self.bits, 8)
        if self.kind in _LEFT_IS_HIGH:
            shift = 8 - self.bits - shift
        return y * ((self.stride * self.bits + 7) // 8) + at, shift

    def get(self, x: int, y: int) -> int:
        at, shift = self.locate(x, y)
        if self.kind == RGB565:
            return int.from_bytes(self.data[at : at + 2], "little")
        return self.data[at] >> shift & (1 << self.bits) - 1

    def put(self, x: int, y: int, colour: int) -> None:
        at, shift = self.locate(x, y)
        mask = (1 << self.bits) - 1
        colour = bool(colour) if self.bits == 1 else colour & mask
        if self.kind == RGB565:
            self.data[at : at + 2] = colour.to_bytes(2, "little")
        else:
            self.data[at] = self.data[at] & ~(mask << shift) | colour << shift

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        columns, rows = self._clip(x, y, width, height)
        if columns and rows:
            self._fill(columns, rows, colour)

    def draw_runs(self, runs: Iterable[tuple[int, int, int]], x: int, y: int, colour: int) -> None:
        """Draw horizontal runs of pixels, each (x, y, length), moved by `x` and `y`."""
        for left, row, length in runs:
            self.fill(x + left, y + row, length, 1, colour)

    def blit(self, source: "Bitmap", x: int, y: int, key: int, palette: "Bitmap | None") -> None:
        """Copy `source` to (x, y) through any palette, skipping pixels of the colour `key`."""
        columns, rows = self._clip(x, y, source.width, source.height)
        if not columns or not rows:
            return
        # Within one buffer, the result depends on the order of the pixels.
        is_separate = source.data.obj is not self.data.obj
        alike = is_separate and source.kind == self.kind
        if alike and self._blit_quickly(source, x, y, columns, rows, key, palette):
            return
        if is_separate and (not palette or palette.width >= 1 << source.bits):
            self._blit_rows(source, x, y, columns, rows, key, palette)
            return
        for row in rows:
            for column in columns:
                colour = source.get(column - x, row - y)
                colour = palette.get(colour, 0) if palette else colour
                if colour != key:
                    self.put(column, row, colour)

    def _blit_rows(
        self, source: Any, x: int, y: int, columns: range, rows: range, key: int, palette: Any
    ) -> None:
        left, count = columns.start, len(columns)
        table = palette.get_row(0, 0, palette.width) if palette else None
        for row in rows:
            colours = source.get_row(left - x, row - y, count)
            colours = [table[colour] for colour in colours] if table else colours
            if key in colours:
                under = zip(colours, self.get_row(left, row, count), strict=True)
                colours = [old if new == key else new for new, old in under]
            self.put_row(left, row, colours)

    def get_row(self, x: int, y: int, count: int) -> Sequence[int]:
        return [self.get(column, y) for column in range(x, x + count)]

    def put_row(self, x: int, y: int, colours: Sequence[int]) -> None:
        for column, colour in enumerate(colours, x):
            self.put(column, y, colour)

    def _clip(self, x: int, y: int, width: int, height: int) -> tuple[range, range]:
        """Return the columns and the rows of a rectangle that lie inside the bitmap."""
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        return range(max(x, 0), right), range(max(y, 0), bottom)

    def _fill(self, columns: range, rows: range, colour: int) -> None:
        for row in rows:
            self.put_row(columns.start, row, [colour] * len(columns))

    def _blit_quickly(
        self, source: Any, x: int, y: int, columns: range, rows: range, key: int, palette: Any
    ) -> bool:
        """Blit from a bitmap of the same format by a fast path. Return False if there is none."""
        return False


class _ByteBitmap(Bitmap):
    """A GS8 bitmap: one byte for each pixel, so a row is copied as a slice."""

    def get_row(self, x: int, y: int, count: int) -> Sequence[int]:
        return self.data[y * self.stride + x :][:count].tolist()

    def put_row(self, x: int, y: int, colours: Sequence[int]) -> None:
        self.data[y * self.stride + x :][: len(colours)] = bytes(each & 0xFF for each in colours)

    def _fill(self, columns: range, rows: range, colour: int) -> None:
        for row in rows:
            at = row * self.stride + columns.start
            self.data[at : at + len(columns)] = bytes([colour & 0xFF]) * len(columns)

    def _blit_quickly(
        self, source: Any, x: int, y: int, columns: range, rows: range, key: int, palette: Any
    ) -> bool:
        if palette or key != -1:
            return False
        left, width = columns.start, len(columns)
        for row in rows:
            to, start = row * self.stride + left, (row - y) * source.stride + left - x
            self.data[to : to + width] = source.data[start : start + width]
        return True


class _WordBitmap(Bitmap):
    """An RGB565 bitmap: two bytes for each pixel."""

    def get_row(self, x: int, y: int, count: int) -> Sequence[int]:
        return struct.unpack_from(f"<{count}H", self.data, 2 * (y * self.stride + x))

    def put_row(self, x: int, y: int, colours: Sequence[int]) -> None:
        words = [each & 0xFFFF for each in colours]
        struct.pack_into(f"<{len(words)}H", self.data, 2 * (y * self.stride + x), *words)


class _NibbleBitmap(Bitmap):
    """A GS4_HMSB bitmap, whose pixels are the digits of its bytes in hexadecimal."""

    def get_row(self, x: int, y: int, count: int) -> Sequence[int]:
        at = self.locate(x, y)[0]
        digits = self.data[at : at + count // 2 + 1].hex().encode()
        return list(digits[x & 1 :][:count].translate(_FROM_DIGITS))

    def put_row(self, x: int, y: int, colours: Sequence[int]) -> None:
        bytes_ = self.data[self.locate(x, y)[0] : self.locate(x + len(colours) - 1, y)[0] + 1]
        old, new = bytes_.hex(), "".join([_DIGITS[each & 15] for each in colours])
        bytes_[:] = bytes.fromhex(old[: x & 1] + new + old[(x & 1) + len(new) :])


class _PagedBitmap(Bitmap):
    """A MONO_VLSB bitmap. A run of columns is changed at once, as the bytes of one integer."""

    def locate(self, x: int, y: int) -> tuple[int, int]:
        return (y >> 3) * self.stride + x, y & 7

    def _fill(self, columns: range, rows: range, colour: int) -> None:
        top, bottom, width = rows.start, rows.stop, len(columns)
        for page in range(top >> 3, (bottom + 7) >> 3):
            mask = _rows(top - 8 * page, bottom - 8 * page, width)
            self._merge(page, columns.start, width, mask, -bool(colour))

    def _blit_quickly(
        self, source: Any, x: int, y: int, columns: range, rows: range, key: int, palette: Any
    ) -> bool:
        left, width, top, bottom = columns.start, len(columns), rows.start, rows.stop
        colours = (palette.get(0, 0), palette.get(1, 0)) if palette else (0, 1)
        for page in range(top >> 3, (bottom + 7) >> 3):
            ink = source._eight_rows(8 * page - y, left - x, width)
            bits = mask = 0
            for colour, where in zip(colours, (~ink, ink), strict=True):
                mask |= 0 if colour == key else where
                bits |= where if colour else 0
            mask &= _rows(top - 8 * page, bottom - 8 * page, width)
            self._merge(page, left, width, mask, bits)
        return True

    def _merge(self, page: int, x: int, width: int, mask: int, bits: int) -> None:
        """Write those of `bits` that are in `mask` to `width` columns of a page."""
        at = page * self.stride + x
        old = int.from_bytes(self.data[at : at + width], "little")
        self.data[at : at + width] = (old & ~mask | bits & mask).to_bytes(width, "little")

    def _eight_rows(self, y: int, x: int, width: int) -> int:
        """Return the eight rows from `y`, which may span two pages, with a byte for each column."""
        page, shift = y >> 3, y & 7
        upper = self._columns(page, x, width) >> shift & _rows(0, 8 - shift, width)
        return upper | self._columns(page + 1, x, width) << (8 - shift) & _rows(8 - shift, 8, width)

    def _columns(self, page: int, x: int, width: int) -> int:
        """Return `width` bytes of a page as one integer, or 0 if there is no such page."""
        if not 0 <= 8 * page < self.height:
            return 0
        at = page * self.stride + x
        return int.from_bytes(self.data[at : at + width], "little")


_LAYOUTS = {MONO_VLSB: _PagedBitmap, GS4_HMSB: _NibbleBitmap, GS8: _ByteBitmap, RGB565: _WordBitmap}


@cache
def _rows(top: int, bottom: int, width: int) -> int:
    """Return a mask of a page's rows from `top` up to `bottom`, repeated for `width` columns."""
    byte = (1 << min(bottom, 8)) - (1 << max(top, 0))
    return int.from_bytes(bytes([byte]) * width, "little")


def bitmap(buffer: Any, width: int, height: int, kind: int, stride: int | None = None) -> Bitmap:
    """Return the fastest kind of Bitmap for a format. Raise ValueError where MicroPython does."""
    stride = width if stride is None else stride
    if kind not in _BITS or not (0 < width <= stride <= _MAX_SIZE and 0 < height <= _MAX_SIZE):
        raise ValueError("invalid format or size")
    made = _LAYOUTS.get(kind, Bitmap)(buffer, width, height, kind, stride)
    if len(made.data) < made.locate(width - 1, height - 1)[0] + (made.bits + 7) // 8:
        raise ValueError("buffer too small")
    return made
