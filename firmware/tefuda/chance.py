"""The seeded generator: the same numbers on every Python, and no heap."""

from micropython import const

from tefuda import pack
from tefuda.pack import NO_CARD, OWNER, SLOTS, STOCK

SEED_BYTES = const(8)
LARGEST = const(0x8000)  # limit of a draw

# Two multiply-with-carry generators in base 2**15, so that nothing outgrows the Pico's
# 30-bit small ints. Each multiplier makes a safe prime; the joint period is about 2**58.
_BASE = const(0x8000)
_FIRST = const(32760)
_SECOND = const(32325)
_RANDOM_TRIES = const(8)


class Chance:
    def __init__(self, seed: bytes) -> None:
        self.first = 1 + int.from_bytes(seed[:4], "little") % (_FIRST * _BASE - 2)
        self.second = 1 + int.from_bytes(seed[4:], "little") % (_SECOND * _BASE - 2)

    def is_sound(self) -> bool:
        """Other words stand still, or outgrow a small int."""
        return 0 < self.first < _FIRST * _BASE - 1 and 0 < self.second < _SECOND * _BASE - 1

    def restart(self, number: int) -> None:
        """Go on from a seed below LARGEST. The two primes spread it over each word."""
        self.first, self.second = 1 + number * 30011, 1 + number * 7919

    def branch(self, other: "Chance", salt: int) -> None:
        """Start `other` on a sequence that is not this one's: the two words change places."""
        other.first = 1 + (self.second ^ salt * 101) % (_FIRST * _BASE - 2)
        other.second = 1 + (self.first ^ salt * 103) % (_SECOND * _BASE - 2)
        other.below(LARGEST)  # near salts give near numbers at first

    def copy_to(self, other: "Chance") -> None:
        other.first, other.second = self.first, self.second

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, all equally likely; limit is at most LARGEST."""
        while True:
            self.first = _FIRST * (self.first & (_BASE - 1)) + (self.first >> 15)
            self.second = _SECOND * (self.second & (_BASE - 1)) + (self.second >> 15)
            number = (self.first ^ self.second) & (_BASE - 1)
            if number < _BASE - _BASE % limit:  # the remainder would favour low numbers
                return number % limit

    def card(self, slots: bytearray) -> int:
        """A random card of the stock, or NO_CARD when it is empty."""
        for _ in range(_RANDOM_TRIES):  # far cheaper than counting, until the stock runs low
            card = self.below(SLOTS)
            if slots[card] & OWNER == STOCK:
                return card
        left = pack.count(slots, STOCK)
        return pack.nth(slots, STOCK, self.below(left)) if left else NO_CARD
