"""The first screen: the games, and the way to the settings."""

from micropython import const

from tefuda.shell.menus import Menu, art, words
from tefuda.ui.canvas import GUIDE_BOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_TITLES = const(GUIDE_BOOK << 8)  # the launcher's book has one for each game


class Launcher(Menu):
    RIGHT_EDGE = 81

    def __init__(self, console: "Console", game: str) -> None:
        self.games = console.navigator.games()
        rows = [_TITLES + index for index in range(len(self.games))]
        super().__init__(console, 0, rows + [words.SETTINGS_IN_BOTH], "launcher")
        if game in self.games:
            self.point(self.games.index(game))

    def choose(self, row: int) -> None:
        if row == words.SETTINGS_IN_BOTH:
            from tefuda.shell.menus.preferences import Preferences

            self.console.show(Preferences(self.console, in_game=False))
        else:
            from tefuda.shell.menus.start import Start

            self.console.show(Start(self.console, self.games[self.cursor]))

    def paint_heading(self) -> None:
        self.canvas.blit(art.LOGO, 2, 1)
        self.canvas.blit(art.LOGO_KANJI, 88, 0)
        self.canvas.hline(0, 15, 128, 1)
        self.canvas.blit(art.FAN, 83, 21)
