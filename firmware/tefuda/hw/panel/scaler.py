"""Turns rectangles of a colour frame into an LCD's pixels, at the largest size that fits it."""

import struct
from array import array

from framebuf import GS4_HMSB, GS8, RGB565, FrameBuffer
from micropython import const

from tefuda.hw.panel import HEIGHT, WIDTH
from tefuda.hw.panel.colour import GROUP, GROUPS, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# In RGB565, a dark pixel and a lit one: with no colour, and then in the order of `ui.canvas`.
# A dark pixel with a colour is part of a mark on a white card, so it has a deeper shade.
_COLOURS = const(
    (0x0000, 0xFFFF)
    + (0x1A19, 0x4C7F)  # blue
    + (0x0444, 0x2F09)  # green
    + (0xD000, 0xFA08)  # red
    + (0xB460, 0xFEE0)  # yellow
    + (0x0000, 0xFFFF) * 3
)
_GROUP_BYTES = const(GROUP // 2)  # in the frame


class Scaler:
    """Converts pixels with blits, since a loop over them would be far too slow.

    A group of 8 columns becomes `across` pixels: 16; or 15, where the last column is not doubled;
    or 8. Each row becomes `down` rows. `send` overwrites `scratch`, which holds two pages.
    """

    def __init__(self, frame: "Any", scratch: memoryview, width: int, height: int) -> None:
        self.down = 2 if width >= 15 * GROUPS and height >= 2 * HEIGHT else 1
        self.across = min(GROUP * self.down, width // GROUPS)
        self._palette: Any = FrameBuffer(bytearray(struct.pack(">16H", *_COLOURS)), 16, 1, RGB565)
        # The line and its source are seen as pictures with one group in each row. So a single blit
        # converts all the groups, and leaves out the pixel that each may have to lose.
        line = memoryview(bytearray(2 * self.across * GROUPS))
        self._line = FrameBuffer(line, self.across, GROUPS, RGB565)
        self._views = [line[: 2 * self.across * groups] for groups in range(GROUPS + 1)]
        self._source: Any = [frame, self.across, 0, GS4_HMSB, GROUP * self.down]
        if self.down == 2:
            # The source is then a doubled copy: a palette turns each byte of the frame, which is
            # two pixels, into a 16-bit word, which is four.
            words = array("H", ((byte >> 4) * 0x11 | (byte & 15) * 0x1100 for byte in range(256)))
            self._twice: Any = FrameBuffer(words, 256, 1, RGB565)
            self._source[0] = scratch
            self._doubled = FrameBuffer(scratch, WIDTH // 2, ROWS, RGB565)
            self._area: Any = [frame, 0, 0, GS8, WIDTH // 2]

    def send(
        self, write: "Callable[[Any], object]", group: int, y: int, groups: int, rows: int
    ) -> None:
        """Pass each of the LCD's rows to `write`, for a rectangle within one page of the frame."""
        source, view, at = self._source, self._views[groups], GROUPS * y + group
        if self.down == 2:
            self._area[1], self._area[2], at = _GROUP_BYTES * (group + groups), y + rows, 0
            self._doubled.blit(self._area, -_GROUP_BYTES * group, -y, -1, self._twice)
        line, palette, is_doubled = self._line, self._palette, self.down == 2
        for start in range(at, at + GROUPS * rows, GROUPS):
            source[2] = start + groups
            line.blit(source, 0, -start, -1, palette)
            write(view)
            if is_doubled:
                write(view)

    def fill(self, write: "Callable[[Any], object]", count: int, colour: int) -> None:
        """Pass at least `count` pixels of black or white to `write`."""
        self._line.fill(colour)
        for _ in range(count // (self.across * GROUPS) + 1):
            write(self._views[GROUPS])
