"""What is drawn over every screen: a passing notice, and the marks in the top right corner."""

from time import ticks_add, ticks_diff

from micropython import const

from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.ui import art
from tefuda.ui.canvas import DARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_NOTICE_MS = const(4000)


class Notices:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._posted = self._notice = self._until = 0
        self._marks = self._painted_marks = self._held = 0

    def post(self, notice: int) -> None:
        """Show two consecutive phrases for a while. Play goes on beneath them."""
        self._posted = notice

    def hold(self, notice: int) -> None:
        """Show one until another is held, or 0."""
        if notice != self._held:
            self._held, self._painted_marks = notice, -1

    def mark(self, mark: int, shown: bool) -> None:
        self._marks = self._marks & ~(1 << mark) | shown << mark

    def is_marked(self, mark: int) -> bool:
        return self._marks >> mark & 1 > 0

    def saved(self, success: bool, excuse: int) -> None:
        if not success and not self.is_marked(art.UNSAVED):
            self.post(excuse)
        self.mark(art.UNSAVED, not success)

    def step(self, now: int) -> int:
        """Have the screen repainted when something comes or goes."""
        screen = self._console.screen
        if not screen:
            return MAX_IDLE_MS
        if self._posted:
            self._notice, self._posted = self._posted, 0
            self._until = ticks_add(now, _NOTICE_MS)
        elif self._notice and ticks_diff(now, self._until) >= 0:
            self._notice = 0
        elif self._marks == self._painted_marks:
            return ticks_diff(self._until, now) if self._notice else MAX_IDLE_MS
        self._painted_marks = self._marks
        screen.repaint()
        return 0

    def paint(self) -> None:
        canvas = self._console.canvas
        notice = self._notice or self._held
        if notice:
            canvas.fill_rect(0, 0, 128, 16, 1)
            canvas.write(notice, 2, 1, DARK)
            canvas.write(notice + 1, 2, 9, DARK)
        if self._marks:
            canvas.clear(120, 0, 8, 2)
            for mark in range(2):
                if self.is_marked(mark):
                    canvas.stamp(art.CORNER_MARKS, mark, 121, 8 * mark)
