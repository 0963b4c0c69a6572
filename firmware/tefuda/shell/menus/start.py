"""A game's start screen: its options, rules and statistics."""

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.match import GUESTS, OPPONENT, OPTIONS
from tefuda.shell import catalogue
from tefuda.shell.menus import Menu, reader, words
from tefuda.shell.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console


class Options(Menu):
    """A menu with a game's options among its rows."""

    def __init__(self, console: "Console", title: int, record: Record) -> None:
        super().__init__(console, title, [], reader.guide_of(record.game))
        self.record = record
        index = reader.index(console.canvas)[:OPTIONS]
        self.labels = [label for label, _ in index]
        self.counts = [count for _, count in index]
        self.rows = [label for label, count in index if count] + [words.BACK]

    def value(self, row: int) -> int:
        if row not in self.labels:
            return 0
        option = self.labels.index(row)
        return row + 1 + self.record.options[option] % self.counts[option]

    def change(self, row: int, step: int) -> None:
        option, options = self.labels.index(row), self.record.options
        if option == OPPONENT:  # the level in between has the last number
            step = -step
        options[option] = (options[option] + step) % self.counts[option]
        self.record.save()


class Start(Options):
    def __init__(self, console: "Console", game: str) -> None:
        super().__init__(console, reader.TITLE, Record(game, console.notices))
        if self.record.in_progress():  # which keeps its own options
            self.rows = [words.CONTINUE, words.NEW_MATCH, words.NEXT_OPTIONS]
        else:
            self.rows = [words.START] + self.rows[:-1]
        if board.LINK_TX >= 0 and self.counts[GUESTS] > 1:
            self.rows.append(words.LINK_PLAY)
        self.rows += reader.chapters(console.canvas) + [words.STATISTICS, words.BACK]
        self._loading = True

    def open_lobby(self) -> None:
        self.console.navigator.check_link()
        from tefuda.shell.menus.lobby import Lobby

        self.console.show(Lobby(self.console, self.record.game, self.record.options))

    def tick(self, elapsed: int) -> int:
        self._loading = self._loading and catalogue.preload()
        return 0 if self._loading else MAX_IDLE_MS

    def choose(self, row: int) -> None:
        console = self.console
        if row in (words.CONTINUE, words.START):
            console.navigator.play(self.record, afresh=row == words.START)
        elif row == words.NEW_MATCH:
            console.show(GiveUp(console, self.record))
        elif row == words.LINK_PLAY:
            self.open_lobby()
        elif row == words.NEXT_OPTIONS:
            console.show(Options(console, row, self.record))
        elif row == words.STATISTICS:
            from tefuda.shell.menus.tally import Statistics

            console.show(Statistics(console, self.record))
        else:
            console.show(reader.Reader(console, row))


class GiveUp(Menu):
    """Asks first, with the pointer on no."""

    WARNING = words.COSTS_A_LOSS

    def __init__(self, console: "Console", record: Record) -> None:
        super().__init__(console, words.GIVE_UP, [words.KEEP_MATCH, words.DROP_MATCH])
        self.record = record

    def choose(self, row: int) -> None:
        if row == words.DROP_MATCH:
            self.console.navigator.play(self.record, afresh=True)
        else:
            self.back()

    def paint_line(self, line: int, y: int) -> None:
        below = line - len(self.rows) - 1
        if below >= 0:
            self.canvas.write(self.WARNING + below, 9, y)
        else:
            super().paint_line(line, y)
