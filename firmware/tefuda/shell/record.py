"""One game's options, statistics and match, as they are stored.

They are one record, so a result and the move that decided it reach the flash together.
"""

import struct
from binascii import crc32

from micropython import const

from tefuda.hw import files
from tefuda.match import LEVELS, MATCH_OVER, OPPONENT, OPTIONS, PHASE_AT
from tefuda.pack import SLOTS
from tefuda.shell.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.notices import Notices

FROM_FORMAT_1 = const(0xFFFF)  # as a count of moves
LINKED = const("+link")  # after a game's name

_FORMAT = const(2)
_ANY_SHAPE = const(0)
_MOST_COUNTED = const(1_000_000_000)
_NUMBERS = const("<5I3HHH")  # statistics, wins by level, the count of moves, the rules' shape
_MORE_AT = const(OPTIONS + 30)
_FORMAT_1_SNAPSHOT_AT = const(OPTIONS + 20)


class Record:
    SUFFIX = ""
    MORE_BYTES = 0  # before the match, for a subclass

    def __init__(self, game: str, notices: "Notices") -> None:
        self.game, self.place = game, game + self.SUFFIX
        self._store = Store(self.place, notices, _FORMAT)
        listing = dict(line.split(":") for line in files.read_asset("games").decode().split())
        self._choices = bytes.fromhex(listing[game])  # how many values each option has
        self._take(self._store.load())

    def _take(self, stored: bytes) -> None:
        if stored and self._store.found_version == 1:
            added = struct.pack("<3HHH", 0, 0, 0, FROM_FORMAT_1, _ANY_SHAPE)
            stored = stored[:_FORMAT_1_SNAPSHOT_AT] + added + stored[_FORMAT_1_SNAPSHOT_AT:]
        snapshot_at = _MORE_AT + self.MORE_BYTES
        stored = stored or bytes(snapshot_at)
        if len(stored) < snapshot_at:
            self._take(self._store.fall_back())
            return
        self.options = bytearray(stored[:OPTIONS])  # for the next match
        *counts, self.moves, self._shape = struct.unpack_from(_NUMBERS, stored, OPTIONS)
        self.statistics, self.wins = counts[:-LEVELS], counts[-LEVELS:]
        self.take_more(stored[_MORE_AT:snapshot_at])
        self.snapshot = stored[snapshot_at:]
        options_exist = self.allows(self.options) and self.allows(self.match_options())
        if (
            not options_exist
            or 0 < len(self.snapshot) <= PHASE_AT
            or max(self.statistics) > _MOST_COUNTED
        ):
            self._reject()

    def take_more(self, stored: bytes) -> None:
        pass

    def more(self) -> bytes:
        return b""

    def allows(self, options: "bytes | bytearray") -> bool:
        return all(value < max(count, 1) for value, count in zip(options, self._choices))

    def match(self, rules: "type[Match]") -> "Match | None":
        """The stored match, if any. Only its rules can tell whether it is a possible one."""
        shape = 1 + crc32(" ".join(list(rules.FIELDS) + [rules.LAYOUT]).encode()) % 0xFFFF
        if self.snapshot and self._shape not in (shape, _ANY_SHAPE):
            self._store.set_aside()
            self.snapshot, self.moves = b"", 0
            self.save()
        match = self._possible_match(rules)
        self._shape = shape
        return match

    def _possible_match(self, rules: "type[Match]") -> "Match | None":
        from tefuda.chance import Chance

        while self.snapshot:
            match = rules(self.match_options(), Chance(b""))
            if len(self.snapshot) == len(match.snapshot()):
                match.restore(self.snapshot)
                if match.is_possible():
                    return match
            self._reject()
        return None

    def _reject(self) -> None:
        """Go back to the older copy. With none, keep the statistics if they can be true."""
        statistics, wins = self.statistics, self.wins
        older = self._store.fall_back()
        self._take(older)
        if not older and max(statistics) <= _MOST_COUNTED:
            self.statistics, self.wins = statistics, wins

    def forget_results(self) -> None:
        self.statistics, self.wins = [0] * len(self.statistics), [0] * LEVELS

    def levels(self) -> int:
        return self._choices[OPPONENT]

    def in_progress(self) -> bool:
        return len(self.snapshot) > PHASE_AT and self.snapshot[PHASE_AT] != MATCH_OVER

    def match_options(self) -> bytes:
        return self.snapshot[SLOTS : SLOTS + OPTIONS]

    def save(self) -> None:
        numbers = struct.pack(_NUMBERS, *self.statistics, *self.wins, self.moves, self._shape)
        self._store.save(bytes(self.options) + numbers + self.more() + self.snapshot)
