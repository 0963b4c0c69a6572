"""The save of a game's linked match, which has statistics of its own."""

import struct

from micropython import const

from tefuda.shell.link.frames import ENDED, GAVE_UP, SENT_AT
from tefuda.shell.saves.save_game import LINK_SUFFIX, SaveGame

_NUMBERS = const("<8sBBBII")  # seed, seat, sent, received, move, state_crc
_SIZE = const(19)
_DELIVERED = const(2)  # flags in the seat's byte
_GAVE_UP = const(4)
_THEY_GAVE_UP = const(8)


class LinkedSaveGame(SaveGame):
    """Saves the protocol's counts with the match, so a power cut neither loses nor repeats a move.

    seed            the match's random seed, which also tells it from any other match
    seat            this console's: 0 if it offered the match, or else 1
    sent, received  how many moves were made here and on the other console, modulo 128
    move            the last move made here
    state_crc       the CRC of the match before that move
    delivered       whether the match is over and the other console has every move
    gave_up         whether the person here gave up. The match stays until that has been counted
    they_gave_up    whether the match was counted as a win, because the other person did
    options         those of a match that has been deleted, since its reports depend on them
    """

    SUFFIX = LINK_SUFFIX
    EXTRA_BYTES = _SIZE

    # These two are not saved.
    terms = b"", b"", 0  # the options, seed and seat of a match about to begin
    last_report = bytearray(1)  # from the other console; it starts with 0 if there is none

    def delete_match(self) -> None:
        self.options = bytearray(self.match_options() or self.options)
        super().delete_match()

    def is_behind(self) -> bool:
        """Return whether the last report has a move that has not been played here."""
        return self.last_report[0] > 0 and self.last_report[SENT_AT] != self.received

    def has_other_stopped(self) -> bool:
        """Return whether the last report says that the other person will make no more moves."""
        return self.last_report[0] & (ENDED | GAVE_UP) > 0

    def unpack_extra(self, data: bytes) -> None:
        numbers = struct.unpack(_NUMBERS, data)
        self.seed, seat, self.sent, self.received, self.move, self.state_crc = numbers
        self.seat, self.delivered = seat & 1, seat & _DELIVERED > 0
        self.gave_up, self.they_gave_up = seat & _GAVE_UP > 0, seat & _THEY_GAVE_UP > 0

    def pack_extra(self) -> bytes:
        seat = self.seat | _DELIVERED * self.delivered
        seat |= _GAVE_UP * self.gave_up | _THEY_GAVE_UP * self.they_gave_up
        numbers = self.seed, seat, self.sent, self.received, self.move, self.state_crc
        return struct.pack(_NUMBERS, *numbers)
