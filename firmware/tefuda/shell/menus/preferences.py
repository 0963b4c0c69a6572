"""The settings screen."""

from tefuda.match import OPTIONS
from tefuda.shell import catalogue
from tefuda.shell.menus import words
from tefuda.shell.menus.menu import Menu
from tefuda.shell.record import Record
from tefuda.shell.settings import CHOICES, LANGUAGE, PANEL, SETTINGS, SOUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console


class Preferences(Menu):
    def __init__(self, console: "Console", in_game: bool) -> None:
        rows = [words.LABELS + setting for setting in range(SETTINGS)]
        if not in_game:  # a match holds its own record, and would write the old one back
            rows += [words.RESET_SETTINGS, words.RESET_STATISTICS]
        super().__init__(console, words.SETTINGS, rows + [words.SELF_TEST, words.BACK])

    def value(self, row: int) -> int:
        setting, settings = row - words.LABELS, self.console.settings
        if not 0 <= setting < SETTINGS:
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
            self.console.show(Reset(self.console, row))


class Reset(Menu):
    """Asks first, with the pointer on no."""

    def __init__(self, console: "Console", what: int) -> None:
        self.what = what
        question = words.QUESTIONS + (what == words.RESET_STATISTICS)
        super().__init__(console, question, [words.KEEP, words.RESET])

    def choose(self, row: int) -> None:
        if row == words.RESET:
            self._reset()
        self.back()

    def _reset(self) -> None:
        console = self.console
        for game in catalogue.names():
            record = Record(game, console.notices)
            if self.what == words.RESET_SETTINGS:
                record.options = bytearray(OPTIONS)
            else:
                record.statistics = [0] * len(record.statistics)
            record.save()
        if self.what == words.RESET_SETTINGS:
            console.settings.choices = bytearray(SETTINGS)
            console.settings.save()
            console.apply_settings()
