"""The part of a save that only a solitaire has. docs/developing/save-format.md has the format."""

import struct

from micropython import const

VARIANTS = const(4)  # the most values that the option `Match.VARIANT` may have
NO_SEED = const(b"\0\0\0\0\0\0\0\0")

_LAYOUT = const("<B8sIHIHIHIH")


class Saved:
    """The contents of `SaveGame.solitaire`. Zeros at the end are not stored.

    variant     the option that `bests` and `next_deals` have a number for each value of
    seed        of the match's random generator, or NO_SEED if its deal cannot be restarted
    bests       1 more than each personal best, or 0 for none
    next_deals  each `Match.next_deal`, or 0 if no prepared deal has been played
    """

    def __init__(self, data: bytes) -> None:
        padded = data + bytes(struct.calcsize(_LAYOUT))
        self.variant, self.seed, *numbers = struct.unpack_from(_LAYOUT, padded)
        self.bests = [numbers[2 * value] for value in range(VARIANTS)]
        self.next_deals = [numbers[2 * value + 1] for value in range(VARIANTS)]

    def pack(self) -> bytes:
        numbers = [number for pair in zip(self.bests, self.next_deals) for number in pair]
        return struct.pack(_LAYOUT, self.variant, self.seed, *numbers).rstrip(b"\0")
