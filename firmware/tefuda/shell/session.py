"""One game's options, statistics and match.

They are one record, so a result and the move that decided it reach the flash together.
"""

import os
import struct

from micropython import const

from tefuda import modules
from tefuda.chance import SEED_BYTES, Chance
from tefuda.games.opponent import Opponent
from tefuda.match import GUESTS, MATCH_OVER, OPPONENT, OPTIONS
from tefuda.pack import SLOTS
from tefuda.shell.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.shell.console import Console
    from tefuda.shell.notices import Notices
    from tefuda.ui.table import Table

# Statistics
PLAYED = const(0)
WON = const(1)
STREAK = const(2)
BEST_STREAK = const(3)
BEST_BANKROLL = const(4)
_SHARP = const(1)
_STATISTICS = const("<5I")
_SNAPSHOT_AT = const(OPTIONS + 20)
_PHASE_AT = const(SLOTS + OPTIONS + SEED_BYTES)


class Session:
    def __init__(self, name: str, notices: "Notices") -> None:
        self.name = name
        self._store = Store(name, notices)
        record = self._store.load()
        if len(record) < _SNAPSHOT_AT:
            record = bytes(_SNAPSHOT_AT)
        self.options = bytearray(record[:OPTIONS])  # for the next match
        self.statistics = list(struct.unpack_from(_STATISTICS, record, OPTIONS))
        self.snapshot = record[_SNAPSHOT_AT:]
        self.match: Any = None

    def in_progress(self) -> bool:
        return len(self.snapshot) > _PHASE_AT and self.snapshot[_PHASE_AT] != MATCH_OVER

    def save(self) -> None:
        if self.match:
            self.snapshot = self.match.snapshot()
        statistics = struct.pack(_STATISTICS, *self.statistics)
        self._store.save(bytes(self.options) + statistics + self.snapshot)

    def new_match(self) -> None:
        chance = Chance(os.urandom(SEED_BYTES))
        self.match = self._screen().RULES(bytes(self.options), chance)
        self.deal()

    def deal(self) -> None:
        self.match.deal()
        self.save()

    def play(self, move: int) -> None:
        """Opponents' moves need no saving: from the last save they come out the same."""
        match = self.match
        by_person = match.turn <= match.options[GUESTS]
        match.apply(move)
        if match.is_decided():
            self._count(match.winners() == 1)
        if by_person or match.is_decided():
            self.save()

    def _count(self, won: bool) -> None:
        counts = self.statistics
        counts[PLAYED] += 1
        counts[WON] += won
        counts[STREAK] = counts[STREAK] + 1 if won else 0
        counts[BEST_STREAK] = max(counts[BEST_STREAK], counts[STREAK])
        counts[BEST_BANKROLL] = max(counts[BEST_BANKROLL], self.match.bankroll())

    def start(self, console: "Console") -> None:
        self.new_match()
        self._sit(console)

    def resume(self, console: "Console") -> None:
        options = self.snapshot[SLOTS : SLOTS + OPTIONS]
        self.match = self._screen().RULES(options, Chance(b""))
        self.match.restore(self.snapshot)
        self._sit(console)

    def _sit(self, console: "Console") -> None:
        console.piezo.silence()
        console.settings.set_game(self.name)
        console.show(self._screen()(console, self))

    def pause(self, console: "Console", table: "Table") -> None:
        console.piezo.silence()
        console.show(modules.menu("pause").Pause(console, table))

    def opponent(self) -> Opponent:
        return self._seat(self.match.options[OPPONENT], self.match.chance)

    def adviser(self) -> Opponent:
        return self._seat(_SHARP, Chance(b""))  # a hint must not change the cards to come

    def _seat(self, strategy: int, chance: Chance) -> Opponent:
        return Opponent(self.match, self._screen().STRATEGIES[strategy], chance)

    def _screen(self) -> "Any":
        return modules.load("tefuda.games." + self.name.replace("-", "_") + ".screen").Screen
