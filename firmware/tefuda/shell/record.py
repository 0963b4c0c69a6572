"""One game's options, statistics and match, as they are stored.

They are one record, so a result and the move that decided it reach the flash together.
"""

import struct

from micropython import const

from tefuda.match import MATCH_OVER, OPTIONS, PHASE_AT
from tefuda.pack import SLOTS
from tefuda.shell.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.notices import Notices

FROM_FORMAT_1 = const(0xFFFF)  # as a count of moves

_FORMAT = const(2)
_NUMBERS = const("<5IH")  # the statistics, and the referee's count of moves
_SNAPSHOT_AT = const(OPTIONS + 22)
_FORMAT_1_SNAPSHOT_AT = const(OPTIONS + 20)


class Record:
    def __init__(self, game: str, notices: "Notices") -> None:
        self.game = game
        self._store = Store(game, notices, _FORMAT)
        stored = self._store.load()
        if self._store.found_version == 1:
            added = struct.pack("<H", FROM_FORMAT_1)
            stored = stored[:_FORMAT_1_SNAPSHOT_AT] + added + stored[_FORMAT_1_SNAPSHOT_AT:]
        if len(stored) < _SNAPSHOT_AT:
            stored = bytes(_SNAPSHOT_AT)
        self.options = bytearray(stored[:OPTIONS])  # for the next match
        *self.statistics, self.moves = struct.unpack_from(_NUMBERS, stored, OPTIONS)
        self.snapshot = stored[_SNAPSHOT_AT:]

    def in_progress(self) -> bool:
        return len(self.snapshot) > PHASE_AT and self.snapshot[PHASE_AT] != MATCH_OVER

    def match_options(self) -> bytes:
        return self.snapshot[SLOTS : SLOTS + OPTIONS]

    def save(self) -> None:
        numbers = struct.pack(_NUMBERS, *self.statistics, self.moves)
        self._store.save(bytes(self.options) + numbers + self.snapshot)
