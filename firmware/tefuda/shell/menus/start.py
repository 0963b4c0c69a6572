"""A game's start menu, and the menus of its options and of giving up a match."""

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.match import GUESTS, OPPONENT, OPTIONS
from tefuda.shell import catalogue
from tefuda.shell.menus import GAME_TITLE, Menu, guide_of, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.save_game import SaveGame
    from tefuda.ui.screen import UserInterface


class OptionsMenu(Menu):
    """A row for each of a game's options. A change is saved at once, for the next match."""

    def __init__(self, ui: "UserInterface", title: int, save_game: "SaveGame") -> None:
        super().__init__(ui, title, [], guide_of(save_game.game))
        self.save_game = save_game
        index = self.guide_index()[:OPTIONS]
        self.labels = [label for label, _ in index]
        self.counts = [count for _, count in index]  # of values; 0 if the game lacks that option
        self.rows = [label for label, count in index if count] + [words.BACK]

    def value(self, row: int) -> int:
        if row not in self.labels:
            return 0
        option = self.labels.index(row)
        return row + 1 + self.save_game.options[option] % self.counts[option]

    def change(self, row: int, step: int) -> None:
        option, options = self.labels.index(row), self.save_game.options
        if option == OPPONENT:  # stored as classic, sharp, sensible; backwards, they get harder
            step = -step
        options[option] = (options[option] + step) % self.counts[option]
        self.save_game.save()


class StartMenu(OptionsMenu):
    """Starts or continues a match, and leads to link play, the rules and the statistics."""

    def __init__(self, ui: "UserInterface", navigator: "Navigation", save_game: "SaveGame") -> None:
        super().__init__(ui, GAME_TITLE, save_game)
        self.navigator = navigator
        if save_game.in_progress():  # that match keeps its own options
            self.rows = [words.CONTINUE, words.NEW_MATCH, words.NEXT_OPTIONS]
        else:
            self.rows = [words.START] + self.rows[:-1]
        if board.LINK_TX >= 0 and self.counts[GUESTS] > 1:
            self.rows.append(words.LINK_PLAY)
        self.rows += self.chapters() + [words.STATISTICS, words.BACK]
        self._loading = True

    def tick(self, elapsed: int) -> int:
        """Use the idle time to load what a match needs, so that it starts sooner."""
        self._loading = self._loading and catalogue.preload()
        return 0 if self._loading else MAX_IDLE_MS

    def choose(self, row: int) -> None:
        ui, save_game = self.ui, self.save_game
        if row in (words.CONTINUE, words.START):
            self.navigator.play(save_game, new_match=row == words.START)
        elif row == words.NEW_MATCH:
            ui.show(GiveUpMenu(ui, self.navigator, save_game, words.COSTS_A_LOSS))
        elif row == words.LINK_PLAY:
            self.navigator.open_lobby(save_game.game, save_game.options)
        elif row == words.NEXT_OPTIONS:
            ui.show(OptionsMenu(ui, row, save_game))
        elif row == words.STATISTICS:
            from tefuda.shell.menus.statistics_page import StatisticsPage

            ui.show(StatisticsPage(ui, save_game))
        else:
            from tefuda.shell.menus.rules_page import RulesPage

            ui.show(RulesPage(ui, row))


class GiveUpMenu(Menu):
    """Asks whether to replace the saved match, with the pointer on "No" and a two-line warning."""

    def __init__(
        self, ui: "UserInterface", navigator: "Navigation", save_game: "SaveGame", warning: int
    ) -> None:
        super().__init__(ui, words.GIVE_UP, [words.KEEP_MATCH, words.DROP_MATCH])
        self.navigator, self.save_game, self.warning = navigator, save_game, warning

    def choose(self, row: int) -> None:
        if row == words.DROP_MATCH:
            self.navigator.play(self.save_game, new_match=True)
        else:
            self.back()

    def paint_line(self, line: int, y: int) -> None:
        below = line - len(self.rows) - 1
        if below >= 0:
            self.canvas.write(self.warning + below, 9, y)
        else:
            super().paint_line(line, y)
