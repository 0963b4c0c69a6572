"""The canvas of a colour display.

Its frame holds each pixel's colour, so whatever is drawn over a coloured pixel replaces the colour
too, and no game has to remove one.
"""

from framebuf import GS4_HMSB, GS8, FrameBuffer
from micropython import const

from tefuda.hw.panel import HEIGHT, WIDTH
from tefuda.ui.art import STANDARD_MARKS, SUITS
from tefuda.ui.canvas import RED, SPRITE_WIDTH, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RED_SUITS = const((SUITS + 2, SUITS + 3))
_GLYPH_SIZE = const(7)
_MOST_COLOURED = const(16)  # glyphs in one line; any more are left plain
_SPRITE_HEIGHT = const(24)
_TILE = const(16)  # a blit cannot alter pixels in place, so a copy of this size is tinted at a time
_UNCHANGED = const(16)  # in a palette, the key of a blit


class ColourCanvas(Canvas):
    """A canvas in the format of `ColourPanel`. It colours the red suits without being asked."""

    def __init__(self, frame: "Any") -> None:
        super().__init__(frame, GS4_HMSB)
        under = bytearray((SPRITE_WIDTH + 1) // 2 * _SPRITE_HEIGHT)
        self._under = FrameBuffer(under, SPRITE_WIDTH, _SPRITE_HEIGHT, GS4_HMSB)
        self._area: Any = [frame, 0, 0, GS4_HMSB, WIDTH]
        self._copy: Any = [bytearray(_TILE * _TILE // 2), 0, 0, GS4_HMSB, _TILE]
        self._tile = FrameBuffer(self._copy[0], _TILE, _TILE, GS4_HMSB)
        palette = bytearray(16)
        self._palette: Any = FrameBuffer(palette, 16, 1, GS8)
        self._dark_and_lit = FrameBuffer(palette, 2, 8, GS8)  # the same, with a column for each
        self._coloured = bytearray(2 * _MOST_COLOURED)  # each glyph's x in the line, and its code
        self._coloured_end = 0

    def tint(self, x: int, y: int, width: int, height: int, colour: int, dark: int = 0) -> None:
        lit = 0 if dark else 1
        self._dark_and_lit.fill(_UNCHANGED)
        self._dark_and_lit.vline(lit, 0, 8, colour << 1 | lit)
        area, copy = self._area, self._copy
        right, bottom = min(x + width, WIDTH), min(y + height, HEIGHT)
        for top in range(max(y, 0), bottom, _TILE):
            for left in range(max(x, 0), right, _TILE):
                area[1], area[2] = min(left + _TILE, right), min(top + _TILE, bottom)
                copy[1], copy[2] = area[1] - left, area[2] - top
                self._tile.blit(area, -left, -top)
                self.blit(copy, left, top, _UNCHANGED, self._palette)

    def _colour_glyph(self, x: int, code: int) -> None:
        at = self._coloured_end
        if at < len(self._coloured) and x < WIDTH:
            self._coloured[at], self._coloured[at + 1], self._coloured_end = x, code, at + 2

    def place(self, x: int, y: int, width: int, dark: int) -> None:
        Canvas.place(self, x, y, width, dark)
        for at in range(0, self._coloured_end, 2):
            left, code = self._coloured[at], self._coloured[at + 1]
            self.tint(x + left, y, code & 15, _GLYPH_SIZE, code >> 4, dark)
        self._coloured_end = 0

    def stamp(self, sheet: bytes, mark: int, x: int, y: int, dark: int = 0) -> None:
        Canvas.stamp(self, sheet, mark, x, y, dark)
        if mark in _RED_SUITS and sheet == STANDARD_MARKS:
            self.tint(x, y, _GLYPH_SIZE, _GLYPH_SIZE, RED, dark)

    def pixel(self, x: int, y: int, colour: "int | None" = None) -> "Any":
        """Set a pixel, or read it as on an OLED: 1 if it is lit, whatever its colour."""
        if colour is not None:
            return self.hline(x, y, 1, colour)
        value = super().pixel(x, y)
        return value and value & 1

    def clear(self, x: int, page: int, width: int, pages: int) -> None:
        self.fill_rect(x, 8 * page, width, 8 * pages, 0)

    def begin_sprite(self, x: int, y: int) -> None:
        self._under_x, self._under_y, self.has_sprite = x, y, True
        self._under.blit(self, -x, -y)

    def erase_sprite(self) -> None:
        self.blit(self._under, self._under_x, self._under_y)
        self.has_sprite = False
