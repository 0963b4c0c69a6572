"""Finds what has changed in a frame that has colours."""

from array import array

from framebuf import RGB565, FrameBuffer
from micropython import const

from tefuda.hw.panel import WIDTH, Panel

TYPE_CHECKING = False

GROUP = const(8)  # columns are found and sent in groups of so many
GROUPS = const(WIDTH // GROUP)
ROWS = const(8)  # in a page

_BITS = const(4)
_ROW_ELEMENTS = const(WIDTH * _BITS // 16)  # of the frame's array
_PAGE_ELEMENTS = const(_ROW_ELEMENTS * ROWS)
_GROUP_ELEMENTS = const(_ROW_ELEMENTS // GROUPS)


class ColourPanel(Panel):
    """A panel whose frame is in the format GS4_HMSB: row after row, with four bits for a pixel.

    A pixel's lowest bit says whether it is lit, and the others are its colour, or 0 for none.
    """

    def __init__(self) -> None:
        super().__init__(_BITS)
        # Slicing allocates, so a page is compared in two copies, whose rows have views ready.
        # Between comparisons, a driver may use their memory.
        self.scratch = scratch = memoryview(array("H", bytes(2 * 2 * _PAGE_ELEMENTS)))
        self._new, self._old = scratch[:_PAGE_ELEMENTS], scratch[_PAGE_ELEMENTS:]
        self._row_views = [
            scratch[at : at + _ROW_ELEMENTS] for at in range(0, len(scratch), _ROW_ELEMENTS)
        ]
        # Seen as 16-bit pixels, the frame's own are blitted four at a time.
        self._new_picture = FrameBuffer(self._new, _ROW_ELEMENTS, ROWS, RGB565)
        self._old_groups = [
            FrameBuffer(self._old[at:], _GROUP_ELEMENTS, ROWS, RGB565, _ROW_ELEMENTS)
            for at in range(0, _ROW_ELEMENTS, _GROUP_ELEMENTS)
        ]

    if TYPE_CHECKING:  # what each driver provides

        def _send_area(self, group: int, y: int, groups: int, height: int) -> None:
            """Send a rectangle of one page. `group` and `groups` count groups of columns."""

    def _send_run(self, page: int) -> int:
        """Send a rectangle around all of a page's changes. Return its count of columns."""
        new, old, sent = self._new, self._old, self._sent[page]
        new[:] = self._pages[page]
        old[:] = sent
        rows, top, bottom = self._row_views, 0, ROWS - 1
        while rows[top] == rows[ROWS + top]:
            top += 1
        while rows[bottom] == rows[ROWS + bottom]:
            bottom -= 1
        # Bring `old` up to date from the left. The first group to alter it has the first change,
        # and the group that makes it equal to `new` has the last.
        groups, picture, end = self._old_groups, self._new_picture, 0
        while old == sent:
            groups[end].blit(picture, -_GROUP_ELEMENTS * end, 0)
            end += 1
        first = end - 1
        while old != new:
            groups[end].blit(picture, -_GROUP_ELEMENTS * end, 0)
            end += 1
        sent[:] = new
        self._send_area(first, ROWS * page + top, end - first, bottom + 1 - top)
        return GROUP * (end - first)
