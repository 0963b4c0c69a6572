"""The first screen: the list of games, and the way to the settings."""

from framebuf import MONO_VLSB

from tefuda.shell.menus import LINES, Menu, art, words
from tefuda.shell.play import game_list
from tefuda.ui import words as common
from tefuda.ui.canvas import RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.shell.navigation import Navigation
    from tefuda.ui.screen import UserInterface


class Launcher(Menu):
    """Lists the installed games, with the pointer on `last_game` if that is one.

    A game's row has no phrase, because its title comes with it as pixels. After the games comes a
    row for each file that cannot be played.
    """

    RIGHT_EDGE = 81
    ROWS_BEFORE_MORE = LINES  # the count of further rows goes under the picture

    def __init__(self, ui: "UserInterface", navigator: "Navigation", last_game: str) -> None:
        self.navigator = navigator
        self.games = game_list.games()
        self._titles: list[Any] = []
        rows = [common.NOTHING] * len(self.games)
        rows += [words.FILE_PROBLEMS + problem for _, problem in game_list.bad_files]
        super().__init__(ui, 0, rows + [words.SETTINGS_IN_BOTH])
        for row, game in enumerate(self.games):
            if game.name == last_game:
                self.point(row)

    def enter(self) -> None:
        """Take the titles each time, since the language may have been changed."""
        super().enter()
        is_japanese = self.canvas.language == "ja"
        titles = [game.titles[is_japanese] for game in self.games]
        self._titles = [(title, len(title), 8, MONO_VLSB) for title in titles]

    def choose(self, row: int) -> None:
        if row == words.SETTINGS_IN_BOTH:
            self.navigator.open_settings(in_game=False)
        elif self.cursor < len(self.games):
            self.navigator.open_start_menu(self.games[self.cursor])
        else:
            from tefuda.shell.menus.bad_file import BadFilePage  # only now, for a quick start-up

            name, _ = game_list.bad_files[self.cursor - len(self.games)]
            self.ui.show(BadFilePage(self.ui, name, row))

    def paint_heading(self) -> None:
        self.canvas.blit(art.LOGO, 2, 1)
        self.canvas.blit(art.LOGO_KANJI, 88, 0)
        self.canvas.hline(0, 15, 128, 1)
        self.canvas.blit(art.FAN, 83, 18)

    def paint_line(self, line: int, y: int) -> None:
        super().paint_line(line, y)
        if self.first + line < len(self._titles):
            self.canvas.blit(self._titles[self.first + line], 9, y)
        if line == LINES - 1:
            below = len(self.rows) - self.first - LINES
            self.canvas.fill_rect(82, y + 2, 43, 8, 0)
            if below > 0:
                self.canvas.write(words.MORE_ROWS, 124, y + 2, RIGHT_ALIGNED, below)
