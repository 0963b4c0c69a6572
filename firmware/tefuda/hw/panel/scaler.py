"""Turns rows of a colour frame into an LCD's pixels, at the largest size that fits the LCD."""

import struct

from framebuf import GS4_HMSB, GS8, RGB565, FrameBuffer
from micropython import const

from tefuda.hw.panel import HEIGHT, WIDTH
from tefuda.hw.panel.colour import GROUP, GROUPS, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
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


class Scaler:
    """Converts one row at a time, with blits, since a loop over the pixels would be far too slow.

    A group of 8 columns becomes `across` pixels: 16; or 15, where the last column is not doubled;
    or 8. Each row must be sent `down` times.
    """

    def __init__(self, frame: "Any", width: int, height: int) -> None:
        self.down = 2 if width >= 15 * GROUPS and height >= 2 * HEIGHT else 1
        self.across = min(GROUP * self.down, width // GROUPS)
        self._palette = FrameBuffer(bytearray(struct.pack(">16H", *_COLOURS)), 16, 1, RGB565)
        # The line and its source are seen as pictures with one group in each row. So a single blit
        # converts all the groups, and leaves out the pixel that each may have to lose.
        line = memoryview(bytearray(2 * self.across * GROUPS))
        self.line = FrameBuffer(line, self.across, GROUPS, RGB565)
        self.views = [line[: 2 * self.across * groups] for groups in range(GROUPS + 1)]
        self._source: Any = [frame, self.across, 0, GS4_HMSB, GROUP * self.down]
        if self.down == 2:
            # With four bits in each half of a byte, a pixel is two pixels.
            self._source[0] = bytearray(WIDTH * ROWS)
            self._doubled = FrameBuffer(self._source[0], WIDTH, ROWS, GS8)
            self._twice = FrameBuffer(bytearray(range(0, 0x100, 0x11)), 16, 1, GS8)
            self._area: Any = [frame, 0, 0, GS4_HMSB, WIDTH]

    def start(self, group: int, y: int, groups: int, height: int) -> int:
        """Get ready to convert a rectangle of one page. Return the `at` of its first row."""
        if self.down == 1:
            return GROUPS * y + group
        self._area[1], self._area[2] = GROUP * (group + groups), y + height
        self._doubled.blit(self._area, -GROUP * group, -y, -1, self._twice)
        return 0

    def convert(self, at: int, groups: int) -> None:
        """Put a row's pixels in `views[groups]`. The next row is at `at + GROUPS`."""
        self._source[2] = at + groups
        self.line.blit(self._source, 0, -at, -1, self._palette)
