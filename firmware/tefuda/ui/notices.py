"""What is drawn over every screen: a two-line notice, and icons in the top right corner."""

from time import ticks_add, ticks_diff

from micropython import const

from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.ui import art
from tefuda.ui.canvas import DARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.ui.canvas import Canvas

_NOTICE_MS = const(4000)


class Notices:
    """Shows notices and icons, and calls `repaint` whenever one comes or goes.

    A notice is two consecutive phrases, given by the first. Play goes on beneath it.
    """

    def __init__(self, canvas: "Canvas", repaint: "Callable[[], None]") -> None:
        self._canvas, self._repaint = canvas, repaint
        self._posted = 0  # a notice whose time has yet to start
        self._notice = self._until = 0  # the one being shown, and when it ends
        self._pinned = 0
        self._icons = 0  # a bit for each
        self._changed = False

    def post(self, notice: int) -> None:
        """Show a notice for a few seconds."""
        self._posted = notice

    def pin(self, notice: int) -> None:
        """Show a notice until another is pinned, or 0 for none."""
        if notice != self._pinned:
            self._pinned, self._changed = notice, True

    def set_icon(self, icon: int, shown: bool) -> None:
        """Show or hide `art.LOW_BATTERY` or `art.UNSAVED`."""
        if shown != self.has_icon(icon):
            self._icons, self._changed = self._icons ^ 1 << icon, True

    def has_icon(self, icon: int) -> bool:
        return self._icons >> icon & 1 > 0

    def report_save(self, success: bool, notice: int) -> None:
        """Show the "unsaved" icon while saves fail, and post `notice` at the first failure."""
        if not success and not self.has_icon(art.UNSAVED):
            self.post(notice)
        self.set_icon(art.UNSAVED, not success)

    def step(self, now: int) -> int:
        """Start or end a notice that is due. Return the ms until the next change."""
        if self._posted:
            self._notice, self._posted = self._posted, 0
            self._until = ticks_add(now, _NOTICE_MS)
        elif self._notice and ticks_diff(now, self._until) >= 0:
            self._notice = 0
        elif not self._changed:
            return ticks_diff(self._until, now) if self._notice else MAX_IDLE_MS
        self._changed = False
        self._repaint()
        return 0

    def paint(self) -> None:
        """Draw over the finished frame."""
        canvas = self._canvas
        notice = self._notice or self._pinned
        if notice:
            canvas.fill_rect(0, 0, 128, 16, 1)
            canvas.write(notice, 2, 1, DARK)
            canvas.write(notice + 1, 2, 9, DARK)
        page = 0
        for icon in range(2):
            if self.has_icon(icon):
                canvas.clear(120, page, 8, 1)
                canvas.stamp(art.ICONS, icon, 121, 8 * page)
                page += 1
