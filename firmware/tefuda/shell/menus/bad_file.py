"""The page that says why a file in `tefuda-games` cannot be played."""

from micropython import const

from tefuda.hw.keys import A, B
from tefuda.shell.menus import Page
from tefuda.shell.menus.words import FILE_PROBLEMS
from tefuda.shell.start import words
from tefuda.shell.start.crash import draw_ascii
from tefuda.ui.canvas import TROUBLESHOOTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface

_NAME_LETTERS = const(24)  # about as many as fit on a line


class BadFilePage(Page):
    """Shows a file's name, and what to do about it. `problem` is its row in the launcher."""

    def __init__(self, ui: "UserInterface", name: str, problem: int) -> None:
        super().__init__(ui, TROUBLESHOOTING)
        self._name = name if len(name) <= _NAME_LETTERS else name[: _NAME_LETTERS - 2] + "..."
        self._problem = problem

    def press(self, key: int) -> None:
        if key in (A, B) and not self.ui.keys.is_repeat:
            self.back()

    def paint_heading(self) -> None:
        self.canvas.heading(self._problem)

    def paint_line(self, line: int, y: int) -> None:
        if line == 0:
            draw_ascii(self.canvas, self._name, 4, y)
        elif line < 3:
            advice = words.FILE_ADVICE + 2 * (self._problem - FILE_PROBLEMS)
            self.canvas.write(advice + line - 1, 4, y + 4)
        elif line == 4:
            self.canvas.write(words.A_TO_GO_BACK, 4, y + 1)
