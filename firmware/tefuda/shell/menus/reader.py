"""A game's guide book, and the pages that it is read on.

Entry 0 of the book is its index: a first phrase and a count for each option (its label,
then its values), and then for each chapter (its heading, then its lines).
"""

from micropython import const

from tefuda.hw.keys import LEFT, UP, A, B
from tefuda.match import OPTIONS
from tefuda.shell.menus import LINES, Page, words
from tefuda.ui.canvas import DARK, GAMES_SHELF, GUIDE_BOOK, RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console
    from tefuda.ui.canvas import Canvas

TITLE = const(GUIDE_BOOK << 8 | 1)


def guide_of(game: str) -> str:
    return GAMES_SHELF + game + "-guide"


def index(canvas: "Canvas") -> "list[tuple[int, int]]":
    book = canvas.books[GUIDE_BOOK]
    entry = book[book[0] | book[1] << 8 : book[2] | book[3] << 8]
    return [(GUIDE_BOOK << 8 | entry[at], entry[at + 1]) for at in range(0, len(entry), 2)]


def chapters(canvas: "Canvas") -> "list[int]":
    return [heading for heading, _ in index(canvas)[OPTIONS:]]


class Reader(Page):
    def __init__(self, console: "Console", heading: int) -> None:
        super().__init__(console)
        self.heading = heading
        self.lines = dict(index(self.canvas))[heading]
        self.pages = (self.lines + LINES - 1) // LINES
        self.page = 0

    def press(self, key: int) -> None:
        if key == B or (key == A and self.page == self.pages - 1):
            self.back()
        else:
            self.page = (self.page + (-1 if key in (LEFT, UP) else 1)) % self.pages
            self.repaint()

    def paint_heading(self) -> None:
        self.canvas.heading(self.heading)
        self.canvas.write(words.PAGE, 118, 4, DARK | RIGHT_ALIGNED, self.page + 1, self.pages)

    def paint_line(self, line: int, y: int) -> None:
        line += self.page * LINES
        if line < self.lines:
            self.canvas.write(self.heading + 1 + line, 1, y)
