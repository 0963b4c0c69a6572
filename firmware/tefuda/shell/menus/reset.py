"""Resetting the settings or the statistics."""

from tefuda import board
from tefuda.match import OPTIONS
from tefuda.shell import game_list
from tefuda.shell.menus import LAUNCHER_TEXT, Menu, words
from tefuda.shell.save_game import SaveGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.settings import Settings


class ResetMenu(Menu):
    """Asks whether to reset, with the pointer on "No".

    It resets every game's statistics, or else the settings and every game's options. The menu
    that opened it then says so.
    """

    def __init__(self, opener: Menu, settings: "Settings", of_statistics: bool) -> None:
        super().__init__(
            opener.ui, words.QUESTIONS + of_statistics, [words.KEEP, words.RESET], LAUNCHER_TEXT
        )
        self.opener, self.settings, self.of_statistics = opener, settings, of_statistics

    def choose(self, row: int) -> None:
        if row == words.RESET:
            games = [game.name for game in game_list.games()]
            if self.of_statistics:
                self._reset_statistics(games)
            else:
                self._reset_settings(games)
            self.opener.show_note(words.WERE_RESET + self.of_statistics)
        self.back()

    def _reset_settings(self, games: "list[str]") -> None:
        for game in games:
            save_game = SaveGame(game, self.ui.notices)
            save_game.options = bytearray(OPTIONS)
            save_game.save()
        self.settings.reset()

    def _reset_statistics(self, games: "list[str]") -> None:
        for game in games:
            _erase_statistics(SaveGame(game, self.ui.notices))
        if board.LINK_TX >= 0:
            from tefuda.shell.link.save_game import LinkedSaveGame

            for game in games:
                save_game = LinkedSaveGame(game, self.ui.notices)
                if any(save_game.statistics):
                    _erase_statistics(save_game)


def _erase_statistics(save_game: SaveGame) -> None:
    save_game.statistics = [0] * len(save_game.statistics)
    save_game.wins = [0] * len(save_game.wins)
    save_game.save()
