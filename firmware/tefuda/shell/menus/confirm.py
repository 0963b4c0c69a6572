"""The menu that asks before something is deleted."""

from tefuda.shell.menus import Menu, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.ui.screen import UserInterface


class ConfirmMenu(Menu):
    """Asks whether to end the saved match, with the pointer on "No", and calls `on_yes` if so.

    `question` is the first of two phrases, the heading and the "Yes" row. `effect` is the first of
    two lines that say how the match will be counted.
    """

    def __init__(
        self, ui: "UserInterface", question: int, effect: int, on_yes: "Callable[[], None]"
    ) -> None:
        super().__init__(ui, question, [words.KEEP_MATCH, question + 1])
        self._effect, self._on_yes = effect, on_yes

    def choose(self, row: int) -> None:
        if row == words.KEEP_MATCH:
            self.back()
        else:
            self._on_yes()

    def paint_line(self, line: int, y: int) -> None:
        if line > len(self.rows):
            self.canvas.write(self._effect + line - 3, 9, y)
        else:
            super().paint_line(line, y)
