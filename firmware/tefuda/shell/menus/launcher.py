"""The first screen: the list of games, and the way to the settings."""

from tefuda.hw import files
from tefuda.shell.menus import LAUNCHER_TEXT, LINES, Menu, art, words
from tefuda.ui.canvas import RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.ui.screen import UserInterface


class Launcher(Menu):
    """Lists the installed games, with the pointer on `last_game` if that is one."""

    RIGHT_EDGE = 81
    ROWS_BEFORE_MORE = LINES  # the count of further rows goes under the picture

    def __init__(self, ui: "UserInterface", navigator: "Navigation", last_game: str) -> None:
        self.navigator = navigator
        self.games = [row[0] for row in files.read_rows("games")]
        rows = [words.TITLES + index for index in range(len(self.games))]
        super().__init__(ui, 0, rows + [words.SETTINGS_IN_BOTH], LAUNCHER_TEXT)
        if last_game in self.games:
            self.point(self.games.index(last_game))

    def choose(self, row: int) -> None:
        if row == words.SETTINGS_IN_BOTH:
            self.navigator.open_settings(in_game=False)
        else:
            self.navigator.open_start_menu(self.games[self.cursor])

    def paint_heading(self) -> None:
        self.canvas.blit(art.LOGO, 2, 1)
        self.canvas.blit(art.LOGO_KANJI, 88, 0)
        self.canvas.hline(0, 15, 128, 1)
        self.canvas.blit(art.FAN, 83, 18)

    def paint_line(self, line: int, y: int) -> None:
        super().paint_line(line, y)
        if line == LINES - 1:
            below = len(self.rows) - self.first - LINES
            self.canvas.fill_rect(82, y + 2, 43, 8, 0)
            if below > 0:
                self.canvas.write(words.MORE_ROWS, 124, y + 2, RIGHT_ALIGNED, below)
