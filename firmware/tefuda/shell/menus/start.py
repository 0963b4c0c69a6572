"""A game's start menu, and the menu of its options."""

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.match import GUESTS, OPPONENT, OPTIONS
from tefuda.shell.menus import GAME_TITLE, Menu, words
from tefuda.shell.menus.confirm import ConfirmMenu
from tefuda.shell.menus.rules_page import RulesPage
from tefuda.shell.menus.statistics_page import StatisticsPage
from tefuda.shell.play import game_code
from tefuda.shell.saves.save_game import SaveGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.play.game import Game
    from tefuda.ui.screen import UserInterface


class OptionsMenu(Menu):
    """A row for each of a game's options. A change is saved at once, for the next match."""

    def __init__(self, ui: "UserInterface", title: int, save_game: SaveGame) -> None:
        super().__init__(ui, title, [], save_game.game.path("guide"))
        self.save_game, self.options = save_game, save_game.options
        index = self.guide_index()[:OPTIONS]
        self.labels = [label for label, _ in index]
        self.counts = [count for _, count in index]  # of values; 0 if the game lacks that option
        self.rows = [label for label, count in index if count] + [words.BACK]
        self._seat_everyone(1)

    def value(self, row: int) -> int:
        if row not in self.labels:
            return 0
        option = self.labels.index(row)
        return row + 1 + self.options[option] % self.counts[option]

    def press(self, key: int) -> None:
        """Act on a key, and then explain the value that is pointed at, if there is one."""
        super().press(key)
        row = self.rows[self.cursor]
        value = self.value(row)  # the explanations follow the values, in the same order
        self.show_note(value and value + self.counts[self.labels.index(row)])

    def change(self, row: int, step: int) -> None:
        option, options = self.labels.index(row), self.options
        if option == OPPONENT:  # stored as classic, sharp, sensible; backwards, they get harder
            step = -step
        options[option] = (options[option] + step) % self.counts[option]
        self._seat_everyone(1 if option == GUESTS else step)
        self.save_game.save()

    def _seat_everyone(self, step: int) -> None:
        """Step the game's "seats" option on, if it has one, until each person has a seat."""
        seats, options = self.save_game.game.seats, self.options
        while seats and seats[1 + options[seats[0]]] <= options[GUESTS]:
            options[seats[0]] = (options[seats[0]] + step) % self.counts[seats[0]]
            self.refresh(self.parts)


class StartMenu(OptionsMenu):
    """Starts or continues a match, and leads to link play, the rules and the statistics."""

    def __init__(self, ui: "UserInterface", navigator: "Navigation", game: "Game") -> None:
        save_game = SaveGame(game, ui.notices)
        super().__init__(ui, GAME_TITLE, save_game)
        self.navigator = navigator
        if save_game.in_progress():  # that match keeps its own options
            options = [words.NEXT_OPTIONS] if any(self.counts) else []
            self.rows = [words.CONTINUE, words.NEW_MATCH] + options
        else:
            self.rows = [words.START] + self.rows[:-1]
        if board.LINK_TX >= 0 and self.counts[GUESTS] > 1:
            self.rows.append(words.LINK_PLAY)
        self.rows += self.chapters() + [words.STATISTICS, words.BACK]
        self._loading = True

    def tick(self, elapsed: int) -> int:
        """Use the idle time to load what a match needs, so that it starts sooner."""
        self._loading = self._loading and game_code.preload(self.save_game.game)
        return 0 if self._loading else MAX_IDLE_MS

    def choose(self, row: int) -> None:
        ui, save_game = self.ui, self.save_game
        if row == words.START:
            self._start()
        elif row == words.CONTINUE:
            self.navigator.play(save_game, new_match=False)
        elif row == words.NEW_MATCH:
            ui.show(ConfirmMenu(ui, words.ASK_NEW_MATCH, words.LOSS_IF_UNDECIDED, self._start))
        elif row == words.LINK_PLAY:
            self.navigator.open_lobby(save_game.game, bytes(save_game.options))
        elif row == words.NEXT_OPTIONS:
            ui.show(OptionsMenu(ui, row, save_game))
        elif row == words.STATISTICS:
            ui.show(StatisticsPage(ui, save_game))
        else:
            ui.show(RulesPage(ui, row))

    def _start(self) -> None:
        self.navigator.play(self.save_game, new_match=True)
