"""The 60 slots. A card is a slot number and never moves; only its owner changes.

bits 0-2  the owner
bits 3-6  the game's own
bit  7    dealt by the last move; in a screen's mirror, until it has been shown arriving
"""

from micropython import const

SLOTS = const(60)
NO_CARD = const(63)

OWNER = const(0x07)
FRESH = const(0x80)
LANDED = const(OWNER | FRESH)  # as a mask: only the cards that the screen has delivered

STOCK = const(0)
SEAT = const(1)  # seat n is owner SEAT + n
TABLE = const(5)
PLAYED = const(6)
ABSENT = const(7)

# A standard pack fills the slots suit by suit (spades, clubs, diamonds, hearts), ace to king.
RANKS = const(13)
STANDARD = const(52)
JOKER = const(52)


def gather(slots: bytearray, size: int) -> None:
    """Put the first `size` cards in the stock, and the rest out of the game."""
    for card in range(SLOTS):
        slots[card] = STOCK if card < size else ABSENT


def count(slots: bytearray, owner: int, mask: int = OWNER) -> int:
    total = 0
    for slot in slots:
        if slot & mask == owner:
            total += 1
    return total


def nth(slots: bytearray, owner: int, index: int, mask: int = OWNER) -> int:
    """The owner's card at `index` in slot order, or NO_CARD."""
    for card in range(SLOTS):
        if slots[card] & mask == owner:
            if not index:
                return card
            index -= 1
    return NO_CARD


def is_whole(slots: bytearray, size: int, seats: int) -> bool:
    """Whether just the first `size` cards are in the game, and none is with a missing seat."""
    for card in range(SLOTS):
        owner = slots[card] & OWNER
        if (owner == ABSENT) != (card >= size) or SEAT + seats <= owner < TABLE:
            return False
    return True
