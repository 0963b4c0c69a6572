"""The menu inside a game."""

from tefuda.shell.menus import Menu, reader, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console
    from tefuda.shell.record import Record
    from tefuda.ui.table import Table


class Pause(Menu):
    parent: "Table"

    def __init__(self, console: "Console", record: "Record") -> None:
        super().__init__(console, words.PAUSED, [], reader.guide_of(record.game))

    def enter(self) -> None:
        super().enter()
        # Afresh each time: another language has chapters of other lengths.
        rows = reader.chapters(self.canvas) + [words.SETTINGS]
        if self.parent.is_finished():
            self.title = reader.TITLE
            self.rows = [words.PLAY_AGAIN] + rows + [words.TO_GAMES]
        else:
            hint = [words.HINT] if self.parent.turns.can_hint() else []
            self.rows = [words.RESUME] + hint + rows + [words.LEAVE]

    def choose(self, row: int) -> None:
        console = self.console
        if row in (words.LEAVE, words.TO_GAMES):
            console.navigator.launcher()
        elif row == words.PLAY_AGAIN:
            self.parent.session.play_again()
        elif row == words.SETTINGS:
            from tefuda.shell.menus.preferences import Preferences

            console.show(Preferences(console, in_game=True))
        elif row in (words.RESUME, words.HINT):
            if row == words.HINT:
                self.parent.turns.hint()
            self.back()
        else:
            console.show(reader.Reader(console, row))
