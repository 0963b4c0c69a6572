"""The menus, which are all made of a page of five rows, or of such a page with a pointer."""

from micropython import const

from tefuda.hw.keys import DOWN, LEFT, MAX_IDLE_MS, UP, A, B
from tefuda.shell.menus import art, words
from tefuda.ui.canvas import GUIDE_BOOK, OWN_BOOK, RIGHT_ALIGNED
from tefuda.ui.screen import FIRST_PART, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

LINES = const(5)

# Parts. Each line is one, from the top.
_HEADING = const(FIRST_PART)
_TOP_LINE = const(FIRST_PART << 1)
_POINTER = const(_TOP_LINE << LINES)
_ALL_LINES = const(_POINTER - _TOP_LINE)

_TOP = const(18)
_LINE_HEIGHT = const(9)
_BAR_X = const(126)
_BAR_TOP = const(17)
_BAR_HEIGHT = const(46)


class Page(Screen):
    """It goes back to the screen that opened it."""

    console: "Console"

    def __init__(self, console: "Console", guide: str = "") -> None:
        """`guide` is the book that it reads beside the menus' own."""
        super().__init__(console)
        self.parts = _HEADING | _ALL_LINES
        self.parent, self.guide = console.screen, guide
        self.open_books()

    def open_books(self) -> None:
        self.canvas.open_book(OWN_BOOK, "menus")
        if self.guide:
            self.canvas.open_book(GUIDE_BOOK, self.guide)

    def enter(self) -> None:
        self.open_books()

    def tick(self, elapsed: int) -> int:
        return MAX_IDLE_MS

    def back(self) -> None:
        if self.parent:
            self.console.show(self.parent)

    def paint(self, part: int) -> None:
        if part == _HEADING:
            self.paint_heading()
        for line in range(LINES):
            if part == _TOP_LINE << line:
                self.paint_line(line, _TOP + _LINE_HEIGHT * line)

    def paint_heading(self) -> None:
        raise NotImplementedError

    def paint_line(self, line: int, y: int) -> None:
        raise NotImplementedError


class Menu(Page):
    """A row is known by its label's phrase."""

    RIGHT_EDGE = 124
    VALUE = words.CHOICE

    def __init__(self, console: "Console", title: int, rows: "list[int]", guide: str = "") -> None:
        super().__init__(console, guide)
        self.parts |= _POINTER
        self.title = title
        self.rows = rows
        self.cursor = self.first = 0

    def choose(self, row: int) -> None:
        """A, on a row that has no value."""
        raise NotImplementedError

    def value(self, row: int) -> int:
        """The phrase for the row's setting, or 0 if it has none."""
        return 0

    def change(self, row: int, step: int) -> None:
        raise NotImplementedError

    def press(self, key: int) -> None:
        row = self.rows[self.cursor]
        if key in (UP, DOWN):
            self.point((self.cursor + (1 if key == DOWN else -1)) % len(self.rows))
        elif self.console.keys.is_repeat:
            return
        elif key != B and self.value(row):
            self.change(row, -1 if key == LEFT else 1)
            self.refresh(_TOP_LINE << (self.cursor - self.first))
        elif key == B or (key == A and row == words.BACK):
            self.back()
        elif key == A:
            self.choose(row)

    def point(self, cursor: int) -> None:
        first = min(max(self.first, cursor - LINES + 1), cursor)
        self.refresh(_POINTER if first == self.first else _POINTER | _ALL_LINES)
        self.cursor, self.first = cursor, first

    def paint(self, part: int) -> None:
        if part == _POINTER:
            self.canvas.clear(0, 2, 7, 6)
            self.canvas.blit(art.POINTER, 1, _TOP + _LINE_HEIGHT * (self.cursor - self.first))
        else:
            super().paint(part)

    def paint_heading(self) -> None:
        self.canvas.heading(self.title)

    def paint_line(self, line: int, y: int) -> None:
        canvas = self.canvas
        if line < len(self.rows):
            row = self.rows[self.first + line]
            canvas.fill_rect(8, y, self.RIGHT_EDGE - 7, _LINE_HEIGHT, 0)
            canvas.write(row, 9, y)
            if self.value(row):
                canvas.write(self.VALUE, self.RIGHT_EDGE, y, RIGHT_ALIGNED, self.value(row))
        if not line and len(self.rows) > LINES:
            self._paint_scroll_bar()

    def _paint_scroll_bar(self) -> None:
        size = _BAR_HEIGHT * LINES // len(self.rows)
        top = (_BAR_HEIGHT - size) * self.first // (len(self.rows) - LINES)
        self.canvas.fill_rect(_BAR_X, _BAR_TOP, 2, _BAR_HEIGHT, 0)
        self.canvas.fill_rect(_BAR_X, _BAR_TOP + top, 2, size, 1)
