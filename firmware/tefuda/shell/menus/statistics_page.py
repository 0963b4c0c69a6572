"""The page of a game's statistics."""

from micropython import const

from tefuda.hw.keys import A, B
from tefuda.match import CLASSIC, OPPONENT, OPTIONS, SENSIBLE, SHARP
from tefuda.shell.menus import LINES, Page, words
from tefuda.shell.saves.save_game import PERSONAL_BEST, PLAYED, WON
from tefuda.shell.solitaire.saved import Saved
from tefuda.ui import words as common
from tefuda.ui.canvas import DARK, RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.saves.save_game import SaveGame
    from tefuda.ui.screen import UserInterface

_NO_NUMBER = const(-1)


class StatisticsPage(Page):
    """Shows the counts of results. A second page has the wins against each level of opponent, or
    a solitaire's personal best for each value of an option.
    """

    def __init__(self, ui: "UserInterface", save_game: "SaveGame") -> None:
        super().__init__(ui, save_game.game.path("guide"))
        statistics = save_game.statistics
        counts = [(words.COUNTS + kind, statistics[kind]) for kind in range(PERSONAL_BEST)]
        best, label = statistics[PERSONAL_BEST], save_game.game.best_label
        if best and label:
            counts.append((label, best - 1))
        elif best:  # a game with a bankroll counts each hand, and its labels say so
            counts.append((words.COUNTS + PERSONAL_BEST, best))
            for kind in (PLAYED, WON):
                counts[kind] = words.HAND_COUNTS + kind, statistics[kind]
        count = save_game.game.choices[OPPONENT]  # a solitaire has no levels
        levels = [level for level in (CLASSIC, SENSIBLE, SHARP) if level < count]
        wins = [(words.WINS_AGAINST + level, save_game.wins[level]) for level in levels]
        self.pages = [counts, wins] if wins else [counts]
        self._notes = (words.WHAT_IS_A_WIN, words.WHOSE_RESULTS) if wins and not best else ()
        self.page = 0
        saved = Saved(save_game.solitaire)
        self._option, count = self.guide_index()[saved.variant % OPTIONS]
        self._values = range(self._option + 1, self._option + 1 + count)  # their phrases
        bests = [(value, best - 1) for value, best in zip(self._values, saved.bests) if best]
        if label and bests:
            self.pages.append([(label, _NO_NUMBER)] + bests)

    def press(self, key: int) -> None:
        if key in (A, B):
            self.back()
        elif not self.ui.keys.is_repeat:
            self.page = (self.page + 1) % len(self.pages)
            self.repaint()

    def paint_heading(self) -> None:
        self.canvas.heading(words.STATISTICS)
        pages = len(self.pages)
        if pages > 1:
            self.canvas.write(words.PAGE, 118, 4, DARK | RIGHT_ALIGNED, self.page + 1, pages)

    def paint_line(self, line: int, y: int) -> None:
        if line < len(self.pages[self.page]):
            label, count = self.pages[self.page][line]
            if label in self._values:
                self.canvas.write(words.OPTION_VALUE, 10, y, 0, self._option, label)
            else:
                self.canvas.write(label, 4, y)
            if count != _NO_NUMBER:
                self.canvas.write(common.NUMBER, 124, y, RIGHT_ALIGNED, count)
        elif line == LINES - 1 and self._notes:
            self.canvas.write(self._notes[self.page], 4, y + 1)
