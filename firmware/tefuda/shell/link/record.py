"""A game's linked match and its statistics, in a record apart from its solo one."""

import struct

from micropython import const

from tefuda.shell.record import LINKED, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.notices import Notices

# The seed, the seat, how many moves were made here and taken from there, and the last one made
# here with the check of the state before it
_NUMBERS = const("<8sBBBII")
_SIZE = const(19)
_SETTLED = const(2)  # beside the seat: the match is over, and the other console has every move


class LinkedRecord(Record):
    """The counts are saved with the match, so a cut can neither lose a move nor repeat one."""

    SUFFIX = LINKED
    MORE_BYTES = _SIZE

    def __init__(self, game: str, notices: "Notices") -> None:
        super().__init__(game, notices)
        self.terms = b"", b"", 0  # of a match that is about to begin: options, seed and seat

    def take_more(self, stored: bytes) -> None:
        numbers = struct.unpack(_NUMBERS, stored)
        self.seed, seat, self.made, self.taken, self.move, self.check = numbers
        self.seat, self.settled = seat & 1, seat & _SETTLED > 0

    def is_unsettled(self) -> bool:
        """Whether the other console may still need this match's last move."""
        return len(self.snapshot) > 0 and not (self.settled or self.in_progress())

    def more(self) -> bytes:
        seat = self.seat | _SETTLED * self.settled
        numbers = self.seed, seat, self.made, self.taken, self.move, self.check
        return struct.pack(_NUMBERS, *numbers)
