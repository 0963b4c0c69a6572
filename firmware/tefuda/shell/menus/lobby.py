"""Before a linked match: offering one, or hearing of one and accepting it."""

import os

from tefuda.chance import SEED_BYTES
from tefuda.match import GUESTS, OPTIONS
from tefuda.shell.link import frames
from tefuda.shell.link.line import Line
from tefuda.shell.link.record import LinkedRecord
from tefuda.shell.menus import Menu, reader, words
from tefuda.shell.menus.start import GiveUp, Options
from tefuda.shell.menus.tally import Statistics
from tefuda.ui import words as common

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console


class Lobby(Menu):
    def __init__(self, console: "Console", game: str, options: bytearray) -> None:
        self.record = LinkedRecord(game, console.notices)
        rows = [words.CONTINUE] if self.record.snapshot else []
        rows += [words.OFFER, words.STATISTICS, words.BACK]
        super().__init__(console, words.LINK_PLAY, rows)
        terms = bytearray(options)
        terms[GUESTS] = 1
        # Seven bits a byte, for a frame; and another match than the last, even if entropy repeats
        fresh = os.urandom(SEED_BYTES)
        seed = bytes((new + old) & 0x7F for new, old in zip(fresh, self.record.seed))
        self.record.terms = bytes(terms), seed, 0
        console.use_link(_Listener(console, self))

    def back(self) -> None:
        self.console.use_link(None)
        super().back()

    def choose(self, row: int) -> None:
        console = self.console
        if row == words.STATISTICS:
            console.show(Statistics(console, self.record))
        elif row == words.OFFER and self.record.in_progress():
            console.show(GiveUp(console, self.record))
        elif row == words.OFFER and self.record.is_unsettled():
            console.show(Unsettled(console, self.record))
        else:
            console.navigator.play(self.record, afresh=row == words.OFFER)

    def paint_line(self, line: int, y: int) -> None:
        if line == 4:
            self.canvas.write(words.LISTENING, 9, y)
        else:
            super().paint_line(line, y)


class Unsettled(GiveUp):
    """A new match would take the place of a move that the other console needs for its result."""

    WARNING = words.MAY_LACK_MOVE


class Offer(Options):
    """What the other console offers."""

    VALUE = words.FIXED_CHOICE

    def __init__(self, console: "Console", record: LinkedRecord) -> None:
        super().__init__(console, reader.TITLE, record)
        self.rows.remove(self.labels[GUESTS])
        self.rows.insert(0, words.ACCEPT)

    def change(self, row: int, step: int) -> None:
        """They are the other person's to choose."""

    def choose(self, row: int) -> None:
        self.console.navigator.play(self.record, afresh=True)


class _Listener(Line):
    def __init__(self, console: "Console", lobby: Lobby) -> None:
        super().__init__(console)
        self._lobby = lobby
        self._prints = frames.prints()
        self._answered = bytearray(frames.HELLO_SIZE)

    def hear_hello(self, hello: bytearray, now: int) -> None:
        console = self.console
        is_offer = hello[0] & frames.OFFERING
        if not is_offer or hello == self._answered or console.screen is not self._lobby:
            return
        self._answered[:] = hello
        firmware, name, code = (frames.get(hello, frames.FIRMWARE_AT + at, 2) for at in (0, 2, 4))
        games = [game for game, prints in self._prints.items() if prints[1] == name]
        if firmware != self._prints[self._lobby.record.game][0]:
            console.notices.hold(common.OTHER_FIRMWARE)
        elif not games:
            console.notices.hold(common.NO_SUCH_GAME)
        elif code != self._prints[games[0]][2]:
            console.notices.hold(common.OTHER_EDITION)
        else:
            self._show(LinkedRecord(games[0], console.notices), hello, now)

    def _show(self, record: LinkedRecord, hello: bytearray, now: int) -> None:
        options = bytes(hello[frames.OPTIONS_AT : frames.OPTIONS_AT + OPTIONS])
        seed = bytes(hello[frames.SEED_AT : frames.OPTIONS_AT])
        already_joined = record.snapshot and record.seed == seed
        if record.allows(options) and options[GUESTS] == 1 and not already_joined:
            record.options, record.terms = bytearray(options), (options, seed, 1)
            self.console.notices.hold(0)
            self.console.standby.wake(now)
            self.console.show(Offer(self.console, record))

    def close(self) -> None:
        self.console.notices.hold(0)
        super().close()
