"""All of MicroPython's `framebuf`, for CPython. A test compares it with the real one."""

from pathlib import Path
from typing import Any

from host_sim.hardware.framebuf import shapes
from host_sim.hardware.framebuf.bitmaps import (
    GS2_HMSB,
    GS4_HMSB,
    GS8,
    MONO_HLSB,
    MONO_HMSB,
    MONO_VLSB,
    RGB565,
    Bitmap,
    bitmap,
)

__all__ = [
    "GS2_HMSB",
    "GS4_HMSB",
    "GS8",
    "MONO_HLSB",
    "MONO_HMSB",
    "MONO_VLSB",
    "MVLSB",
    "RGB565",
    "FrameBuffer",
    "FrameBuffer1",
]

MVLSB = MONO_VLSB
_FONT = bytes.fromhex(Path(__file__).with_name("font-8x8.txt").read_text(encoding="ascii"))
_SPACE, _UNKNOWN = 32, 127


class FrameBuffer:
    """A stand-in for `framebuf.FrameBuffer`. As there, no argument can be given by name."""

    def __init__(
        self, buffer: Any, width: int, height: int, kind: int, stride: int | None = None, /
    ) -> None:
        if memoryview(buffer).readonly:
            raise TypeError("object with buffer protocol required")
        self._bitmap = bitmap(buffer, width, height, kind, stride)

    def pixel(self, x: int, y: int, colour: int | None = None, /) -> int | None:
        if colour is not None:
            self._bitmap.fill(x, y, 1, 1, colour)
        elif 0 <= x < self._bitmap.width and 0 <= y < self._bitmap.height:
            return self._bitmap.get(x, y)
        return None

    def fill(self, colour: int, /) -> None:
        self._bitmap.fill(0, 0, self._bitmap.width, self._bitmap.height, colour)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None:
        self._bitmap.fill(x, y, width, height, colour)

    def hline(self, x: int, y: int, width: int, colour: int, /) -> None:
        self._bitmap.fill(x, y, width, 1, colour)

    def vline(self, x: int, y: int, height: int, colour: int, /) -> None:
        self._bitmap.fill(x, y, 1, height, colour)

    def rect(
        self, x: int, y: int, width: int, height: int, colour: int, filled: bool = False, /
    ) -> None:
        if filled:
            self._bitmap.fill(x, y, width, height, colour)
            return
        for edge in (y, y + height - 1):
            self._bitmap.fill(x, edge, width, 1, colour)
        for edge in (x, x + width - 1):
            self._bitmap.fill(edge, y, 1, height, colour)

    def line(self, x: int, y: int, to_x: int, to_y: int, colour: int, /) -> None:
        self._bitmap.draw_runs(shapes.line((x, y), (to_x, to_y)), 0, 0, colour)

    def ellipse(
        self,
        x: int,
        y: int,
        x_radius: int,
        y_radius: int,
        colour: int,
        filled: bool = False,
        quadrants: int = 0b1111,
        /,
    ) -> None:
        self._bitmap.draw_runs(shapes.ellipse(x_radius, y_radius, filled, quadrants), x, y, colour)

    def poly(self, x: int, y: int, corners: Any, colour: int, filled: bool = False, /) -> None:
        numbers = memoryview(corners).tolist()
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        self._bitmap.draw_runs((shapes.area if filled else shapes.outline)(points), x, y, colour)

    def text(self, text: str | bytes, x: int, y: int, colour: int = 1, /) -> None:
        """Draw a glyph for each byte of the text's UTF-8, stopping at a zero byte."""
        encoded = text.encode() if isinstance(text, str) else text
        for place, code in enumerate(encoded.partition(b"\0")[0]):
            at = 8 * ((code if _SPACE <= code < _UNKNOWN else _UNKNOWN) - _SPACE)
            self._bitmap.draw_runs(shapes.glyph(_FONT[at : at + 8]), x + 8 * place, y, colour)

    def scroll(self, right: int, down: int, /) -> None:
        """Shift the picture. The area that this uncovers keeps its old pixels."""
        own = self._bitmap
        before = bitmap(bytes(own.data), own.width, own.height, own.kind, own.stride)
        own.blit(before, right, down, -1, None)

    def blit(self, source: Any, x: int, y: int, key: int = -1, palette: Any = None, /) -> None:
        colours = None if palette is None else _bitmap_of(palette)
        self._bitmap.blit(_bitmap_of(source), x, y, key, colours)


def _bitmap_of(source: Any) -> Bitmap:
    """Return the bitmap of a FrameBuffer, or of a tuple of a FrameBuffer's arguments."""
    return source._bitmap if isinstance(source, FrameBuffer) else bitmap(*source)


def FrameBuffer1(buffer: Any, width: int, height: int, stride: int | None = None, /) -> FrameBuffer:
    return FrameBuffer(buffer, width, height, MONO_VLSB, stride)
