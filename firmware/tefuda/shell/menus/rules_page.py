"""The pages of a game's rules."""

from tefuda.hw.keys import LEFT, UP, A, B
from tefuda.shell.menus import LINES, Page, words
from tefuda.ui.canvas import DARK, RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface


class RulesPage(Page):
    """Shows one chapter of the loaded guide, five lines at a time."""

    def __init__(self, ui: "UserInterface", heading: int) -> None:
        super().__init__(ui)
        self.heading = heading
        self.lines = dict(self.guide_index())[heading]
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
