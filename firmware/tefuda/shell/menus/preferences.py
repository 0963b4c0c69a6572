"""The settings screen."""

from micropython import const

from tefuda import board
from tefuda.shell.menus import Menu, words
from tefuda.shell.settings import CHOICES, LANGUAGE, PANEL, SOUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_IN_MENU = const(PANEL + 1)  # the settings that have a row


class Preferences(Menu):
    def __init__(self, console: "Console", in_game: bool) -> None:
        rows = [words.LABELS + setting for setting in range(_IN_MENU)]
        if board.PANEL_IS_KNOWN:
            rows.remove(words.LABELS + PANEL)
        if not in_game:  # a match holds its own record, and would write the old one back
            rows += [words.RESET_SETTINGS, words.RESET_STATISTICS]
        super().__init__(console, words.SETTINGS, rows + [words.SELF_TEST, words.BACK])

    def value(self, row: int) -> int:
        setting, settings = row - words.LABELS, self.console.settings
        if not 0 <= setting < _IN_MENU:
            return 0
        choice = settings.controller() if setting == PANEL else settings.choices[setting]
        return words.VALUES[setting] + choice

    def change(self, row: int, step: int) -> None:
        setting, console = row - words.LABELS, self.console
        if setting == PANEL:
            console.settings.switch_controller()
            console.apply_settings()
            return
        choices = console.settings.choices
        choices[setting] = (choices[setting] + step) % CHOICES[setting]
        console.settings.save()
        console.apply_settings()
        if setting == LANGUAGE:
            self.repaint()
        elif setting == SOUND:
            console.piezo.play((783, 80))

    def choose(self, row: int) -> None:
        if row == words.SELF_TEST:
            from tefuda.shell.menus.self_test import SelfTest

            self.console.show(SelfTest(self.console))
        else:
            from tefuda.shell.menus.reset import Reset

            self.console.show(Reset(self.console, row))
