"""A seeded random generator that gives the same numbers on CPython and MicroPython."""

from micropython import const

from tefuda import pack
from tefuda.pack import NO_CARD, OWNER, SLOTS, STOCK

SEED_BYTES = const(8)
LARGEST = const(0x8000)  # the largest limit that `below` accepts

# _FIRST and _SECOND are the multipliers. Each makes multiplier * _BASE - 1 a safe prime,
# which gives a joint period of about 2**58.
_BASE = const(0x8000)
_FIRST = const(32760)
_SECOND = const(32325)

_RANDOM_TRIES = const(8)  # slots that `card` tries at random before it counts the stock


class Chance:
    """A random generator whose state is saved with the match.

    It is two multiply-with-carry generators in base 2**15, combined by XOR. Its whole state is the
    two words `first` and `second`. They fit MicroPython's 30-bit small ints, so drawing a number
    allocates nothing.
    A game calls `below`, `card` and `reseed`; the other methods are for the console.
    """

    def __init__(self, seed: bytes) -> None:
        """Start from a seed of up to SEED_BYTES bytes."""
        self.first = 1 + int.from_bytes(seed[:4], "little") % (_FIRST * _BASE - 2)
        self.second = 1 + int.from_bytes(seed[4:], "little") % (_SECOND * _BASE - 2)

    def is_sound(self) -> bool:
        """Return whether the state is valid, after it was read from a save.

        A word outside its range would either never change or outgrow a small int.
        """
        return 0 < self.first < _FIRST * _BASE - 1 and 0 < self.second < _SECOND * _BASE - 1

    def reseed(self, number: int) -> None:
        """Restart the sequence from a number below 32,768. The same number gives the same deal."""
        # Multiplying by a prime spreads the small seed over the bits of each word.
        self.first, self.second = 1 + number * 30011, 1 + number * 7919

    def fork(self, other: "Chance", salt: int) -> None:
        """Seed `other` from this generator's state and `salt`, without advancing this one.

        The two words are swapped, so that `other` does not repeat this generator's sequence.
        """
        other.first = 1 + (self.second ^ salt * 101) % (_FIRST * _BASE - 2)
        other.second = 1 + (self.first ^ salt * 103) % (_SECOND * _BASE - 2)
        other.below(LARGEST)  # discard the first number, which is similar for similar salts

    def copy_to(self, other: "Chance") -> None:
        """Copy this generator's state to `other`."""
        other.first, other.second = self.first, self.second

    def below(self, limit: int) -> int:
        """Return a uniform random number from 0 to limit - 1. `limit` is at most 32,768."""
        while True:
            self.first = _FIRST * (self.first & (_BASE - 1)) + (self.first >> 15)
            self.second = _SECOND * (self.second & (_BASE - 1)) + (self.second >> 15)
            number = (self.first ^ self.second) & (_BASE - 1)
            if number < _BASE - _BASE % limit:  # reject the rest, to avoid modulo bias
                return number % limit

    def card(self, slots: bytearray) -> int:
        """Return a random stock card, which stays in the stock, or NO_CARD if there is none."""
        for _ in range(_RANDOM_TRIES):  # far cheaper than counting, until the stock runs low
            card = self.below(SLOTS)
            if slots[card] & OWNER == STOCK:
                return card
        left = pack.count(slots, STOCK)
        return pack.nth(slots, STOCK, self.below(left)) if left else NO_CARD
