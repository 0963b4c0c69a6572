"""Resetting the settings or the statistics."""

from tefuda import board
from tefuda.match import OPTIONS
from tefuda.shell.link.save_game import LinkedSaveGame
from tefuda.shell.menus import Menu, words
from tefuda.shell.play import game_list
from tefuda.shell.saves.save_game import SaveGame
from tefuda.shell.solitaire.saved import Saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.saves.settings import Settings
    from tefuda.ui.screen import UserInterface


class ResetMenu(Menu):
    """Asks whether to reset, with the pointer on "No".

    It resets every game's statistics, or else the settings and every game's options. The menu
    that opened it then says so.
    """

    parent: Menu

    def __init__(self, ui: "UserInterface", settings: "Settings", of_statistics: bool) -> None:
        super().__init__(ui, words.QUESTIONS + of_statistics, [words.KEEP, words.RESET])
        self.settings, self.of_statistics = settings, of_statistics

    def choose(self, row: int) -> None:
        if row == words.RESET:
            if self.of_statistics:
                self._reset_statistics()
            else:
                self._reset_settings()
            self.parent.show_note(words.WERE_RESET + self.of_statistics)
        self.back()

    def _reset_settings(self) -> None:
        for game in game_list.games():
            save_game = SaveGame(game, self.ui.notices)
            save_game.options = bytearray(OPTIONS)
            save_game.save()
        self.settings.reset()

    def _reset_statistics(self) -> None:
        for game in game_list.games():
            for kind in (SaveGame, LinkedSaveGame) if board.LINK_TX >= 0 else (SaveGame,):
                save_game = kind(game, self.ui.notices)
                if any(save_game.statistics):
                    save_game.statistics = [0] * len(save_game.statistics)
                    save_game.wins = [0] * len(save_game.wins)
                    saved = Saved(save_game.solitaire)
                    saved.bests = [0] * len(saved.bests)
                    save_game.solitaire = saved.pack()
                    save_game.save()
