"""The page of a game's statistics."""

from tefuda.hw.keys import A, B
from tefuda.match import CLASSIC, SENSIBLE, SHARP
from tefuda.shell.menus import LAUNCHER_TEXT, LINES, Page, words
from tefuda.shell.save_game import BEST_BANKROLL, PLAYED, WON
from tefuda.ui import words as common
from tefuda.ui.canvas import DARK, RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.save_game import SaveGame
    from tefuda.ui.screen import UserInterface


class StatisticsPage(Page):
    """Shows the counts of results, and on a second page the wins against each level."""

    def __init__(self, ui: "UserInterface", save_game: "SaveGame") -> None:
        super().__init__(ui, LAUNCHER_TEXT)
        counts = [
            (words.COUNTS + kind, count)
            for kind, count in enumerate(save_game.statistics)
            if count or kind != BEST_BANKROLL
        ]
        # A game with a bankroll counts each hand, and its labels say so. The others have a note.
        has_bankroll = save_game.statistics[BEST_BANKROLL] > 0
        for kind in (PLAYED, WON) if has_bankroll else ():
            counts[kind] = words.HAND_COUNTS + kind, save_game.statistics[kind]
        self._notes = () if has_bankroll else (words.WHAT_IS_A_WIN, words.WHOSE_RESULTS)
        levels = [level for level in (CLASSIC, SENSIBLE, SHARP) if level < save_game.levels()]
        self.pages = (
            counts,
            [(words.WINS_AGAINST + level, save_game.wins[level]) for level in levels],
        )
        self.page = 0

    def press(self, key: int) -> None:
        if key in (A, B):
            self.back()
        elif not self.ui.keys.is_repeat:
            self.page = 1 - self.page
            self.repaint()

    def paint_heading(self) -> None:
        self.canvas.heading(words.STATISTICS)
        self.canvas.write(words.PAGE, 118, 4, DARK | RIGHT_ALIGNED, self.page + 1, len(self.pages))

    def paint_line(self, line: int, y: int) -> None:
        if line < len(self.pages[self.page]):
            label, count = self.pages[self.page][line]
            self.canvas.write(label, 4, y)
            self.canvas.write(common.NUMBER, 124, y, RIGHT_ALIGNED, count)
        elif line == LINES - 1 and self._notes:
            self.canvas.write(self._notes[self.page], 4, y + 1)
