"""Resetting the settings or the statistics."""

from tefuda import board
from tefuda.match import OPTIONS
from tefuda.shell.menus import Menu, words
from tefuda.shell.record import Record
from tefuda.shell.settings import STICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console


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
        for game in console.navigator.games():
            record = Record(game, console.notices)
            if self.what == words.RESET_SETTINGS:
                record.options = bytearray(OPTIONS)
            else:
                record.forget_results()
            record.save()
            if self.what == words.RESET_STATISTICS and board.LINK_TX >= 0:
                self._reset_linked(game)
        if self.what == words.RESET_SETTINGS:
            console.settings.choices[:STICK] = bytes(STICK)  # the stick's axes are no preference
            console.settings.save()
            console.apply_settings()

    def _reset_linked(self, game: str) -> None:
        self.console.navigator.check_link()
        from tefuda.shell.link.record import LinkedRecord

        record = LinkedRecord(game, self.console.notices)
        if any(record.statistics):
            record.forget_results()
            record.save()
