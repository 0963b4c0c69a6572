"""The settings screen."""

from micropython import const

from tefuda import board
from tefuda.shell.menus import Menu, words
from tefuda.shell.saves.settings import CHOICES, LANGUAGE, PANEL, SOUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.saves.settings import Settings
    from tefuda.ui.screen import UserInterface

_IN_MENU = const(PANEL + 1)  # how many of the settings have a row


class SettingsMenu(Menu):
    """A row for each setting and, outside a game, for the resets and the self-test.

    In a game, the match's next save would undo a reset.
    """

    def __init__(
        self, ui: "UserInterface", navigator: "Navigation", settings: "Settings", in_game: bool
    ) -> None:
        self.navigator, self.settings = navigator, settings
        rows = [words.LABELS + setting for setting in range(_IN_MENU)]
        if board.PANEL_IS_KNOWN:
            rows.remove(words.LABELS + PANEL)
        if not in_game:
            rows += [words.RESET_SETTINGS, words.RESET_STATISTICS, words.SELF_TEST]
        super().__init__(ui, words.SETTINGS, rows + [words.BACK])

    def press(self, key: int) -> None:
        self.show_note(0)  # the note that says that something was reset
        super().press(key)

    def value(self, row: int) -> int:
        setting, settings = row - words.LABELS, self.settings
        if not 0 <= setting < _IN_MENU:
            return 0
        choice = settings.controller() if setting == PANEL else settings.choices[setting]
        return words.VALUES[setting] + choice

    def change(self, row: int, step: int) -> None:
        setting, settings = row - words.LABELS, self.settings
        if setting == PANEL:
            settings.switch_controller()
        else:
            settings.change(setting, (settings.choices[setting] + step) % CHOICES[setting])
        if setting == LANGUAGE:
            self.repaint()
        elif setting == SOUND:
            self.ui.piezo.play((783, 80))

    def choose(self, row: int) -> None:
        if row == words.SELF_TEST:
            self.navigator.open_self_test()
        else:
            self.navigator.open_reset_menu(of_statistics=row == words.RESET_STATISTICS)
