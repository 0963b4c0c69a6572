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

_STATISTICS = const("<5I")
_SNAPSHOT_AT = const(OPTIONS + 20)


class Record:
    def __init__(self, game: str, notices: "Notices") -> None:
        self.game = game
        self._store = Store(game, notices)
        stored = self._store.load()
        if len(stored) < _SNAPSHOT_AT:
            stored = bytes(_SNAPSHOT_AT)
        self.options = bytearray(stored[:OPTIONS])  # for the next match
        self.statistics = list(struct.unpack_from(_STATISTICS, stored, OPTIONS))
        self.snapshot = stored[_SNAPSHOT_AT:]

    def in_progress(self) -> bool:
        return len(self.snapshot) > PHASE_AT and self.snapshot[PHASE_AT] != MATCH_OVER

    def match_options(self) -> bytes:
        return self.snapshot[SLOTS : SLOTS + OPTIONS]

    def save(self) -> None:
        statistics = struct.pack(_STATISTICS, *self.statistics)
        self._store.save(bytes(self.options) + statistics + self.snapshot)
